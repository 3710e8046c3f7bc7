package io.qspace.internal.space;

import static io.qspace.internal.model.ObjectAttributes.TOPIC_DEFPRTY;
import static io.qspace.internal.model.ObjectAttributes.TOPIC_DEFPSIST;
import static io.qspace.internal.model.QueueAttributes.RNAME;
import static io.qspace.internal.model.QueueAttributes.RQMNAME;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Reason;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.QueueSettings;
import io.qspace.internal.model.QueueSettings.Defaults;
import io.qspace.internal.port.Address;
import io.qspace.internal.port.Cluster;
import io.qspace.internal.port.Transit;
import io.qspace.internal.state.Definitions;
import io.qspace.internal.state.Definitions.Stored;
import io.qspace.internal.state.QueueState;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Resolves names to a local queue, a topic, or the transmission queue toward another space. Needs no lock. */
final class Routes {
    private final Engine engine;
    private final Definitions definitions;
    private final Asker checker = new Asker(this, true, false, "");
    private final Asker inquirer = new Asker(this, false, false, "");
    private volatile Cluster cluster = Cluster.NONE;

    /** Who wants a name resolved, as a {@link Cluster.Request} tells it. */
    record Asker(Object sender, boolean urgent, boolean arrived, String waitingFor) {}

    Routes(Engine engine) {
        this.engine = engine;
        this.definitions = engine.state.definitions();
    }

    void join(Cluster joined) {
        cluster = joined;
    }

    Cluster cluster() {
        return cluster;
    }

    /**
     * Resolves a name, for a message or just to check it. If a creator is given, an unknown queue is made, so the lock
     * must not then be held.
     */
    Route to(String address, @Nullable String creator, Asker asker, @Nullable Envelope message) {
        QueueState queue = address == null ? null : engine.catalog.find(address);
        if (queue != null && isOutsideClusters(queue)) {
            return new Route.ToQueue(queue, queue.settings().defaults(), List.of());
        }
        Address parsed = Address.parse(Objects.requireNonNullElse(address, ""));
        return parsed.isTopic()
                ? toTopic(parsed.name())
                : new Resolution(engine, cluster, asker, Optional.ofNullable(message))
                        .resolve(parsed.space(), checkedNameOf(parsed), creator);
    }

    /** Tells whether a name is that of a local queue, about which no cluster would be asked. */
    boolean isPlainQueue(String address) {
        QueueState queue = engine.catalog.find(address);
        return queue != null && isOutsideClusters(queue);
    }

    Route check(String address) {
        return to(address, null, checker, null);
    }

    /**
     * Resolves the name of a queue that is to be read or administered. A name is unknown, or made, only once the cluster
     * has been asked about it, so the lock must not be held.
     */
    Route.ToQueue toLocalQueue(String address, @Nullable String creator) {
        return requireLocal(address, to(address, creator, inquirer, null));
    }

    /** Resolves the name of a queue of this space that is to take messages as they are. */
    Route.ToQueue toQueue(String address, @Nullable String creator) {
        Route.ToQueue route = requireLocal(address, to(address, creator, checker, null));
        requireOrdinary(route.queue());
        return route;
    }

    Route.ToTopic toTopic(String topic) {
        Topics.requireName(topic);
        Topics topics = engine.topics;
        Defaults defaults = new Defaults(
                topics.inherited(topic, TOPIC_DEFPSIST).equals("YES"),
                QueueSettings.priorityOf(topics.inherited(topic, TOPIC_DEFPRTY).orElse(0L)));
        return new Route.ToTopic(topic, defaults, List.of());
    }

    private boolean isOutsideClusters(QueueState queue) {
        return cluster == Cluster.NONE || !isClustered(queue.definition());
    }

    private static Route.ToQueue requireLocal(String address, Route route) {
        if (route instanceof Route.ToQueue toQueue) {
            return toQueue;
        }
        if (route instanceof Route.ToSpace remote) {
            Transit transit = remote.transit();
            String where = transit.cluster().isEmpty()
                    ? transit.destination() + ", in another space"
                    : transit.queue() + ", in another space of cluster " + transit.cluster();
            throw new QSpaceException(
                    Reason.WRONG_OBJECT_TYPE,
                    address + " leads to " + where + "; it can be sent to from here, and read only there");
        }
        throw new QSpaceException(
                Reason.WRONG_OBJECT_TYPE, address + " leads to a topic and no queue; read it through a subscription");
    }

    /** Finds the transmission queue that something, named for an error message, needs. */
    QueueState transmissionQueue(String name, String user) {
        QueueState queue = engine.catalog.find(name);
        if (queue == null) {
            throw Refusals.of(
                    Reason.UNKNOWN_QUEUE,
                    Refusals.UNKNOWN_TRANSMISSION_QUEUE,
                    "%s needs transmission queue %s, which space %s lacks; define QLOCAL(%2$s) USAGE(XMITQ)"
                            .formatted(user, name, engine.identity().name()));
        }
        if (!queue.settings().transmits()) {
            throw Refusals.of(
                    Reason.WRONG_OBJECT_TYPE,
                    Refusals.NO_TRANSMISSION_QUEUE,
                    "%s needs a transmission queue, and %s is an ordinary one; give it USAGE(XMITQ)"
                            .formatted(user, name));
        }
        return queue;
    }

    static void requireOrdinary(QueueState queue) {
        if (BuiltIns.isBuiltIn(queue.id())) {
            ClusterQueues.requireOther(queue.name());
        }
        if (queue.settings().transmits()) {
            throw Refusals.of(
                    Reason.WRONG_OBJECT_TYPE,
                    Refusals.NO_TRANSMISSION_HEADER,
                    "%s is a transmission queue, and its messages need a destination; use a remote queue, or queue://SPACE/QUEUE"
                            .formatted(queue.name()));
        }
    }

    /** Makes the queue that an address names, if it is an unknown one of this space. */
    void declare(String address, String creator) {
        Address parsed = Address.parse(address);
        if (!parsed.isTopic() && isThisSpace(parsed.space())) {
            engine.catalog.declare(checkedNameOf(parsed), creator);
        }
    }

    /** Returns a reply address in the form that means the same in another space. A remote queue is an alias for one. */
    String returnAddress(String address) {
        Address parsed = Address.parse(address);
        if (parsed.isTopic() || !parsed.space().isEmpty()) {
            return address;
        }
        String name = parsed.name();
        Optional<Definition> alias =
                remoteQueue(name).filter(found -> !found.get(RNAME).isEmpty());
        String space = alias.map(found -> found.get(RQMNAME)).orElse("");
        return Address.ofQueue(
                        space.isEmpty() ? engine.identity().name() : space,
                        alias.map(found -> found.get(RNAME)).orElse(name))
                .uri();
    }

    boolean isThisSpace(String space) {
        String meant = spaceAlias(space).map(alias -> alias.get(RQMNAME)).orElse(space);
        return meant.isEmpty()
                || meant.equals(engine.identity().name())
                || space.equals(engine.identity().name());
    }

    /** A remote queue with no RNAME is another name for a space. */
    Optional<Definition> spaceAlias(String space) {
        return remoteQueue(space).filter(alias -> alias.get(RNAME).isEmpty());
    }

    static boolean isClustered(Definition queue) {
        return !queue.attributes().getOrDefault("CLUSTER", "").isEmpty()
                || !queue.attributes().getOrDefault("CLUSNL", "").isEmpty();
    }

    private Optional<Definition> remoteQueue(String name) {
        return definitions
                .named(ObjectKind.REMOTE_QUEUE, name)
                .map(Stored::definition)
                .filter(found -> found.kind() == ObjectKind.REMOTE_QUEUE);
    }

    private static String checkedNameOf(Address queue) {
        return QueueDefinition.named(queue.name()).name();
    }
}
