package io.qspace.internal.space;

import static io.qspace.internal.model.ObjectAttributes.TOPICSTR;
import static io.qspace.internal.model.ObjectAttributes.TOPIC_DEFPRTY;
import static io.qspace.internal.model.ObjectAttributes.TOPIC_DEFPSIST;
import static io.qspace.internal.model.QueueAttributes.RNAME;
import static io.qspace.internal.model.QueueAttributes.RQMNAME;
import static io.qspace.internal.model.QueueAttributes.TARGET;
import static io.qspace.internal.model.QueueAttributes.TARGTYPE;

import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Reason;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.QueueSettings;
import io.qspace.internal.model.QueueSettings.Defaults;
import io.qspace.internal.state.Definitions;
import io.qspace.internal.state.Definitions.Stored;
import io.qspace.internal.state.QueueState;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves names, through aliases and this space's own name, to a local queue or a topic. Needs no lock. */
final class Routes {
    private static final String TOPIC = "topic://";
    private static final String QUEUE = "queue://";
    private static final int MAX_HOPS = 4;

    private final Engine engine;
    private final Definitions definitions;

    Routes(Engine engine) {
        this.engine = engine;
        this.definitions = engine.state.definitions();
    }

    /** Resolves a name. If a creator is given, an unknown queue is made, so the lock must not then be held. */
    Route to(String address, @Nullable String creator) {
        QueueState queue = address == null ? null : engine.catalog.find(address);
        if (queue != null) {
            return new Route.ToQueue(queue, queue.settings().defaults(), List.of());
        }
        if (address != null && address.startsWith(TOPIC)) {
            return toTopic(address.substring(TOPIC.length()));
        }
        String name = localNameIn(address);
        if (creator != null) {
            engine.catalog.declare(name, creator);
        }
        return follow(name, List.of());
    }

    Route.ToQueue toQueue(String address, @Nullable String creator) {
        if (to(address, creator) instanceof Route.ToQueue route) {
            return route;
        }
        throw new QSpaceException(
                Reason.WRONG_OBJECT_TYPE, address + " leads to a topic and no queue; read it through a subscription");
    }

    Route.ToTopic toTopic(String topic) {
        Topics.requireName(topic);
        Topics topics = engine.topics;
        Defaults defaults = new Defaults(
                topics.inherited(topic, TOPIC_DEFPSIST).equals("YES"),
                QueueSettings.priorityOf(topics.inherited(topic, TOPIC_DEFPRTY).orElse(0L)));
        return new Route.ToTopic(topic, defaults, List.of());
    }

    /** Makes the queue that an address names, if it is an unknown one of this space. */
    void declare(String address, String creator) {
        if (!address.startsWith(TOPIC) && isThisSpace(spaceIn(address))) {
            engine.catalog.declare(localNameIn(address), creator);
        }
    }

    private String localNameIn(String address) {
        if (address == null || !address.startsWith(QUEUE) || address.indexOf('/', QUEUE.length()) < 0) {
            return QueueDefinition.named(address).name();
        }
        requireThisSpace(spaceIn(address), address);
        return QueueDefinition.named(address.substring(address.indexOf('/', QUEUE.length()) + 1))
                .name();
    }

    private static String spaceIn(String address) {
        int end = address.startsWith(QUEUE) ? address.indexOf('/', QUEUE.length()) : -1;
        return end < 0 ? "" : address.substring(QUEUE.length(), end);
    }

    private Route follow(String name, List<Definition> via) {
        Definition object = definitions
                .named(ObjectKind.LOCAL_QUEUE, name)
                .map(Stored::definition)
                .orElseThrow(() -> unknown(name, via));
        boolean throughAlias = !via.isEmpty() && via.get(via.size() - 1).kind() == ObjectKind.ALIAS_QUEUE;
        if (via.size() > MAX_HOPS
                || (throughAlias
                        && (object.kind() == ObjectKind.ALIAS_QUEUE || object.kind() == ObjectKind.MODEL_QUEUE))) {
            throw Refusals.of(
                    Reason.WRONG_OBJECT_TYPE,
                    Refusals.ALIAS_OF_WRONG_TYPE,
                    "%s leads to %s, and so to no messages; point it at a local queue"
                            .formatted(via.get(0).name(), object.title()));
        }
        List<Definition> further =
                Stream.concat(via.stream(), Stream.of(object)).toList();
        Defaults defaults = Defaults.of(further.get(0));
        return switch (object.kind()) {
            case LOCAL_QUEUE -> new Route.ToQueue(engine.catalog.requireLocal(name), defaults, via);
            case ALIAS_QUEUE ->
                object.get(TARGTYPE).equals("QUEUE")
                        ? follow(object.get(TARGET), further)
                        : new Route.ToTopic(topicOf(further), defaults, further);
            case REMOTE_QUEUE -> {
                requireThisSpace(object.get(RQMNAME), object.title());
                yield follow(object.get(RNAME), further);
            }
            default ->
                throw new QSpaceException(
                        Reason.WRONG_OBJECT_TYPE,
                        name + " is a model queue; open it to get a dynamic queue, and use that");
        };
    }

    private String topicOf(List<Definition> via) {
        String target = via.get(via.size() - 1).get(TARGET);
        return definitions
                .named(ObjectKind.TOPIC, target)
                .map(topic -> topic.definition().get(TOPICSTR))
                .filter(topic -> !topic.isEmpty())
                .orElseThrow(() -> unknown(target, via));
    }

    private QSpaceException unknown(String name, List<Definition> via) {
        return via.isEmpty()
                ? engine.catalog.unknown(name)
                : Refusals.of(
                        Reason.UNKNOWN_QUEUE,
                        Refusals.UNKNOWN_ALIAS_TARGET,
                        "%s leads to '%s', which does not exist; define that, or mend the name"
                                .formatted(via.get(0).name(), name));
    }

    /** A remote queue with no RNAME is another name for a space. */
    private boolean isThisSpace(String space) {
        String meant = definitions
                .named(ObjectKind.REMOTE_QUEUE, space)
                .map(Stored::definition)
                .filter(alias -> alias.kind() == ObjectKind.REMOTE_QUEUE
                        && alias.get(RNAME).isEmpty())
                .map(alias -> alias.get(RQMNAME))
                .orElse(space);
        return meant.isEmpty()
                || meant.equals(engine.identity().name())
                || space.equals(engine.identity().name());
    }

    private void requireThisSpace(String space, String what) {
        if (!isThisSpace(space)) {
            throw Refusals.of(
                    Reason.UNKNOWN_SPACE,
                    Refusals.UNKNOWN_REMOTE_SPACE,
                    "%s is in space %s, and this is %s, which has no way to reach it; name a queue of this space"
                            .formatted(what, space, engine.identity().name()));
        }
    }
}
