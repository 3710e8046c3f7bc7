package io.qspace.internal.state;

import static io.qspace.internal.model.ObjectAttributes.TOPICOBJ;
import static io.qspace.internal.model.ObjectAttributes.TOPICSTR;

import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.SpaceSettings;
import io.qspace.internal.record.Change;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The space's objects. Changed under the lock; those methods that go by name may be called without it. */
public final class Definitions {
    private final Map<Long, Stored> byId = new LinkedHashMap<>();
    private final Map<Name, Stored> byName = new ConcurrentHashMap<>();
    private final Map<Long, QueueState> queuesById = new HashMap<>();
    private final Map<String, QueueState> queuesByName = new ConcurrentHashMap<>();
    private final TopicTree topics = new TopicTree();
    private final Entries entries;
    private StateListener listener = StateListener.NONE;
    private volatile SpaceSettings space = SpaceSettings.of(BuiltIns.ALL.get(0));
    private long storedBytes;
    private final AtomicLong accessEdition = new AtomicLong();

    /** An object and its id. A temporary one is not persistent. */
    public record Stored(long id, Definition definition, boolean persistent) {}

    private record Name(ObjectKind namespace, String name) {
        static Name of(Definition definition) {
            return new Name(definition.kind().namespace(), definition.name());
        }
    }

    Definitions(Bodies bodies) {
        entries = new Entries(bodies, this::queue);
        for (int i = 0; i < BuiltIns.ALL.size(); i++) {
            define(new Change.Define(-(i + 1L), BuiltIns.ALL.get(i), true));
        }
    }

    public SpaceSettings space() {
        return space;
    }

    /** Counts the changes to the objects that govern access. Needs no lock. */
    public long accessEdition() {
        return accessEdition.get();
    }

    public TopicTree topics() {
        return topics;
    }

    /** Returns the object of this name in a kind's namespace, which for a queue may be of another kind. */
    public Optional<Stored> named(ObjectKind kind, String name) {
        return Optional.ofNullable(byName.get(new Name(kind.namespace(), name)));
    }

    public @Nullable QueueState queueNamed(String name) {
        return queuesByName.get(name);
    }

    public Optional<Stored> withId(long id) {
        return Optional.ofNullable(byId.get(id));
    }

    public Optional<QueueState> queue(long id) {
        return Optional.ofNullable(queuesById.get(id));
    }

    public Collection<QueueState> queues() {
        return Collections.unmodifiableCollection(queuesById.values());
    }

    public Stream<Stored> ofKind(ObjectKind kind) {
        return byId.values().stream().filter(each -> each.definition().kind() == kind);
    }

    /** Returns a subscription's whole topic: that of its topic object, and then its own. */
    public String topicOf(Definition subscription) {
        String prefix = named(ObjectKind.TOPIC, subscription.get(TOPICOBJ))
                .map(topic -> topic.definition().get(TOPICSTR))
                .orElse("");
        String own = subscription.get(TOPICSTR);
        return prefix.isEmpty() || own.isEmpty() ? prefix + own : prefix + "/" + own;
    }

    Entries entries() {
        return entries;
    }

    void listen(StateListener listener) {
        this.listener = listener;
    }

    /** Returns roughly the size of {@link #durable}. */
    long storedBytes() {
        return storedBytes;
    }

    /** Returns the changes that give a fresh state these objects. A topic comes before the subscriptions that name it. */
    List<Change.Define> durable() {
        return byId.values().stream()
                .filter(Definitions::isStored)
                .sorted(Comparator.comparing(each -> each.definition().kind() == ObjectKind.SUBSCRIPTION))
                .map(each -> new Change.Define(each.id(), each.definition(), true))
                .toList();
    }

    void define(Change.Define change) {
        Definition definition = change.definition();
        Stored stored = new Stored(change.object(), definition, change.persistent());
        Stored earlier = byId.put(stored.id(), stored);
        // Readers without the lock must never miss an object that is only being changed.
        if (earlier != null && !Name.of(earlier.definition()).equals(Name.of(definition))) {
            byName.remove(Name.of(earlier.definition()), earlier);
        }
        // Nor may they find a queue's definition before its state.
        if (definition.kind() == ObjectKind.LOCAL_QUEUE) {
            defineQueue(stored);
        }
        byName.put(Name.of(definition), stored);
        storedBytes += bytesOf(stored) - (earlier == null ? 0 : bytesOf(earlier));
        switch (definition.kind()) {
            case SPACE -> space = SpaceSettings.of(definition);
            case TOPIC -> topics.addNode(definition);
            case SUBSCRIPTION -> {
                // The default one is only a template.
                if (!BuiltIns.isBuiltIn(stored.id())) {
                    topics.put(new Subscription(stored.id(), definition, topicOf(definition)));
                }
            }
            default -> {}
        }
        noteChangeOf(definition);
        listener.defined(stored.id(), earlier == null ? null : earlier.definition());
    }

    void alter(Change.Alter change) {
        withId(change.object())
                .ifPresent(stored -> define(new Change.Define(
                        stored.id(), stored.definition().with(change.attributes()), stored.persistent())));
    }

    void delete(long id) {
        Stored stored = byId.remove(id);
        if (stored == null) {
            return;
        }
        byName.remove(Name.of(stored.definition()), stored);
        storedBytes -= bytesOf(stored);
        noteChangeOf(stored.definition());
        topics.remove(id);
        if (stored.definition().kind() == ObjectKind.TOPIC) {
            topics.removeNode(stored.definition());
        }
        QueueState queue = queuesById.remove(id);
        if (queue != null) {
            queuesByName.remove(queue.name(), queue);
            queue.markDeleted();
            entries.purge(queue);
            listener.deleted(queue);
        }
    }

    private void noteChangeOf(Definition definition) {
        if (definition.kind().governsAccess()) {
            accessEdition.incrementAndGet();
        }
    }

    private void defineQueue(Stored stored) {
        QueueState queue = queuesById.get(stored.id());
        if (queue == null) {
            queue = new QueueState(
                    stored.id(),
                    stored.definition(),
                    entries.rows,
                    (which, group) -> listener.groupFreed(which, group));
            queuesById.put(stored.id(), queue);
        } else {
            // Salvage names a queue before it has met its definition.
            if (!queue.name().equals(stored.definition().name())) {
                queuesByName.remove(queue.name(), queue);
            }
            queue.redefine(stored.definition());
        }
        queuesByName.put(queue.name(), queue);
    }

    private static boolean isStored(Stored object) {
        return object.persistent()
                && !(BuiltIns.isBuiltIn(object.id())
                        && object.definition().equals(BuiltIns.ALL.get((int) -object.id() - 1)));
    }

    private static long bytesOf(Stored object) {
        if (!isStored(object)) {
            return 0;
        }
        Definition definition = object.definition();
        return 32L
                + definition.name().length()
                + definition.attributes().entrySet().stream()
                        .mapToLong(each ->
                                6L + each.getKey().length() + each.getValue().length())
                        .sum();
    }
}
