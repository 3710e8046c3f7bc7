package io.qspace.internal.repository;

import static io.qspace.internal.model.ClusterAttributes.DEFBIND;

import io.qspace.api.Envelope;
import io.qspace.internal.model.ClusterAttributes.Bind;
import io.qspace.internal.port.Cluster.Request;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.Predicate;

/** Remembers the choices that are to hold: a session's for DEFBIND(OPEN), and a message group's. Thread-safe. */
final class Bindings {
    private static final int MOST_GROUPS = 100_000;

    private final Map<Object, Map<String, Bound>> bySender = new WeakHashMap<>();

    /** A group is kept past its last message, which may be rolled back and sent again. Least recently used first. */
    private final Map<Group, Bound> byGroup = new LinkedHashMap<>(16, 0.75f, true);

    private record Group(String name, String id) {}

    private record Bound(String space, String channel) {}

    /** Returns the instance to which a request is bound, unless that is no longer among those that take messages. */
    synchronized Optional<Destination> find(Request request, String name, List<Destination> instances) {
        Optional<Bound> bound = groupOf(request, name)
                .map(byGroup::get)
                .or(() -> Optional.ofNullable(bySender.get(request.sender())).map(byName -> byName.get(name)));
        return bound.flatMap(to -> instances.stream()
                        .filter(each -> each.takesPuts() && to.equals(boundTo(each)))
                        .findFirst())
                .filter(found -> holds(request, bindOf(request, found)));
    }

    /** Ends a sender's binding if its channel passes a test. */
    synchronized void releaseIf(Request request, String name, Predicate<String> test) {
        Map<String, Bound> byName = bySender.get(request.sender());
        if (byName != null) {
            byName.computeIfPresent(name, (same, bound) -> test.test(bound.channel()) ? null : bound);
        }
    }

    /** Makes a fresh choice hold if it is to, and returns it; or the choice that another thread has made meanwhile. */
    synchronized Destination keep(Request request, String name, List<Destination> instances, Destination chosen) {
        Bind bind = bindOf(request, chosen);
        if (!holds(request, bind)) {
            return chosen;
        }
        Optional<Destination> earlier = find(request, name, instances);
        if (earlier.isPresent()) {
            return earlier.get();
        }
        if (bind == Bind.OPEN) {
            bySender.computeIfAbsent(request.sender(), any -> new HashMap<>()).put(name, boundTo(chosen));
        } else {
            byGroup.put(groupOf(request, name).orElseThrow(), boundTo(chosen));
            if (byGroup.size() > MOST_GROUPS) {
                byGroup.remove(byGroup.keySet().iterator().next());
            }
        }
        return chosen;
    }

    /** Tells whether a message may still be sent to another instance while it waits. */
    static boolean isLoose(Request request, Destination chosen) {
        return !holds(request, bindOf(request, chosen))
                && request.message().filter(Envelope::isSegmentable).isEmpty();
    }

    /** The segments of one message are of no use apart. */
    private static boolean holds(Request request, Bind bind) {
        Optional<Envelope> grouped =
                request.message().filter(message -> message.groupId().isPresent());
        return switch (bind) {
            case OPEN -> true;
            case GROUP -> grouped.isPresent();
            case NOTFIXED ->
                grouped.filter(message -> message.segmentOffset().isPresent()).isPresent();
        };
    }

    /** An alias decides for those who name it. A message that is rerouted has no session to be bound. */
    private static Bind bindOf(Request request, Destination instance) {
        if (instance.isAnyQueue()) {
            return Bind.OPEN;
        }
        Bind bind = request.opened().map(alias -> alias.get(DEFBIND)).orElse(instance.bind());
        return bind == Bind.OPEN && !request.waitingFor().isEmpty() ? Bind.GROUP : bind;
    }

    private static Optional<Group> groupOf(Request request, String name) {
        return request.message().flatMap(Envelope::groupId).map(id -> new Group(name, id));
    }

    private static Bound boundTo(Destination instance) {
        return new Bound(instance.way().space(), instance.channel());
    }
}
