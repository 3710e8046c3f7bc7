package io.qspace.internal.space;

import static io.qspace.internal.model.ChannelAttributes.DEFXMITQ;
import static io.qspace.internal.model.ChannelAttributes.XMITQ;
import static io.qspace.internal.model.ObjectAttributes.TOPICSTR;
import static io.qspace.internal.model.QueueAttributes.RNAME;
import static io.qspace.internal.model.QueueAttributes.RQMNAME;
import static io.qspace.internal.model.QueueAttributes.TARGET;
import static io.qspace.internal.model.QueueAttributes.TARGTYPE;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.QueueSettings.Defaults;
import io.qspace.internal.port.Cluster;
import io.qspace.internal.port.Transit;
import io.qspace.internal.state.Definitions;
import io.qspace.internal.state.QueueState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One walk from a name, through aliases and remote queue definitions, to where its messages go. Needs no lock. */
final class Resolution {
    private static final int MAX_STEPS = 5;

    private final Engine engine;
    private final Definitions definitions;
    private final Cluster cluster;
    private final Routes.Asker asker;
    private final Optional<Envelope> message;
    private final List<Definition> via = new ArrayList<>();

    Resolution(Engine engine, Cluster cluster, Routes.Asker asker, Optional<Envelope> message) {
        this.engine = engine;
        this.definitions = engine.state.definitions();
        this.cluster = cluster;
        this.asker = asker;
        this.message = message;
    }

    /** If a creator is given, an unknown queue of this space is made. */
    Route resolve(String space, String name, @Nullable String creator) {
        if (engine.routes.isThisSpace(space)) {
            // An alias with no RQMNAME is how a message that names a space gets to be shared out.
            String meant = engine.routes
                    .spaceAlias(space)
                    .map(found -> found.get(RQMNAME))
                    .orElse(space);
            return follow(meant.isEmpty() ? "" : engine.identity().name(), name, creator);
        }
        Optional<Definition> alias = engine.routes.spaceAlias(space);
        alias.ifPresent(this::pass);
        return abroad(
                alias.map(found -> found.get(RQMNAME)).orElse(space),
                name,
                alias.map(found -> found.get(XMITQ)).orElse(""));
    }

    private Route follow(String space, String name, @Nullable String creator) {
        Optional<Definition> object = named(ObjectKind.LOCAL_QUEUE, name);
        if (object.isEmpty() || (message.isPresent() && Routes.isClustered(object.get()))) {
            Optional<Route> elsewhere = inCluster(space, name, object.isPresent());
            if (elsewhere.isPresent()) {
                return elsewhere.get();
            }
        }
        if (object.isEmpty() && creator != null) {
            engine.catalog.declare(name, creator);
            object = named(ObjectKind.LOCAL_QUEUE, name);
        }
        return follow(object.orElseThrow(() -> unknown(name)));
    }

    private Route follow(Definition object) {
        boolean throughAlias = !via.isEmpty() && via.get(via.size() - 1).kind() == ObjectKind.ALIAS_QUEUE;
        if (throughAlias && (object.kind() == ObjectKind.ALIAS_QUEUE || object.kind() == ObjectKind.MODEL_QUEUE)) {
            throw leadsNowhere(object);
        }
        return switch (object.kind()) {
            case LOCAL_QUEUE ->
                new Route.ToQueue(engine.catalog.requireLocal(object.name()), defaultsOr(object), List.copyOf(via));
            case ALIAS_QUEUE -> {
                pass(object);
                yield object.get(TARGTYPE).equals("QUEUE")
                        ? follow("", object.get(TARGET), null)
                        : new Route.ToTopic(topicOf(object), defaultsOr(object), List.copyOf(via));
            }
            case REMOTE_QUEUE -> {
                if (object.get(RNAME).isEmpty()) {
                    throw new QSpaceException(
                            Reason.WRONG_OBJECT_TYPE,
                            "%s has no RNAME, so it names a space and no queue; use queue://%1$s/QUEUE"
                                    .formatted(object.name()));
                }
                pass(object);
                yield object.get(XMITQ).isEmpty() || engine.routes.isThisSpace(object.get(RQMNAME))
                        ? resolve(object.get(RQMNAME), object.get(RNAME), null)
                        : abroad(object.get(RQMNAME), object.get(RNAME), object.get(XMITQ));
            }
            default ->
                throw new QSpaceException(
                        Reason.WRONG_OBJECT_TYPE,
                        object.name() + " is a model queue; open it to get a dynamic queue, and use that");
        };
    }

    /** The transmission queue is the one named, or the space's namesake, or the cluster's, or the default. */
    private Route abroad(String space, String name, String transmissionQueue) {
        Transit transit = Transit.to(space, name);
        if (!transmissionQueue.isEmpty()) {
            return through(transmissionQueue, transit);
        }
        QueueState namesake = engine.catalog.find(space);
        if (namesake != null && namesake.settings().transmits()) {
            return through(space, transit);
        }
        return inCluster(space, name, false).orElseGet(() -> {
            String fallback =
                    engine.catalog.require(ObjectKind.SPACE, "").definition().get(DEFXMITQ);
            if (fallback.isEmpty()) {
                throw Refusals.of(
                        Reason.UNKNOWN_SPACE,
                        Refusals.UNKNOWN_REMOTE_SPACE,
                        ("%s is in space %s, and this is %s, which has no way to reach it; define QLOCAL(%2$s)"
                                        + " USAGE(XMITQ) and a channel for it, or mend the name")
                                .formatted(
                                        via.isEmpty()
                                                ? transit.destination()
                                                : via.get(0).title(),
                                        space,
                                        engine.identity().name()));
            }
            return through(fallback, transit);
        });
    }

    private Route through(String transmissionQueue, Transit transit) {
        QueueState queue = engine.routes.transmissionQueue(transmissionQueue, transit.destination());
        if (transmissionQueue.equals(ChannelSettings.CLUSTER_QUEUE)) {
            throw Refusals.of(
                    Reason.WRONG_OBJECT_TYPE,
                    Refusals.NO_TRANSMISSION_QUEUE,
                    "%s needs a transmission queue, and only a cluster chooses %s; name another, or none"
                            .formatted(transit.destination(), transmissionQueue));
        }
        return new Route.ToSpace(queue, transit, defaultsOr(queue.definition()), List.copyOf(via));
    }

    private Optional<Route> inCluster(String space, String name, boolean local) {
        return cluster.choose(new Cluster.Request(
                        space,
                        name,
                        local,
                        asker.arrived(),
                        message,
                        asker.sender(),
                        asker.urgent(),
                        asker.waitingFor(),
                        via.stream().findFirst()))
                .map(choice -> {
                    Transit transit = new Transit(
                            choice.space(),
                            choice.queue(),
                            List.of(),
                            choice.channel(),
                            choice.cluster(),
                            choice.binding());
                    return new Route.ToSpace(
                            engine.routes.transmissionQueue(choice.transmissionQueue(), transit.destination()),
                            transit,
                            via.isEmpty() ? choice.defaults() : Defaults.of(via.get(0)),
                            List.copyOf(via));
                });
    }

    private void pass(Definition step) {
        if (via.size() >= MAX_STEPS) {
            throw leadsNowhere(step);
        }
        via.add(step);
    }

    private Defaults defaultsOr(Definition last) {
        return Defaults.of(via.isEmpty() ? last : via.get(0));
    }

    private String topicOf(Definition alias) {
        return named(ObjectKind.TOPIC, alias.get(TARGET))
                .map(topic -> topic.get(TOPICSTR))
                .filter(topic -> !topic.isEmpty())
                .orElseThrow(() -> unknown(alias.get(TARGET)));
    }

    private Optional<Definition> named(ObjectKind kind, String name) {
        return definitions.named(kind, name).map(Definitions.Stored::definition);
    }

    private QSpaceException leadsNowhere(Definition last) {
        return Refusals.of(
                Reason.WRONG_OBJECT_TYPE,
                Refusals.ALIAS_OF_WRONG_TYPE,
                "%s leads to %s, and so to no messages; point it at a local queue"
                        .formatted(via.get(0).name(), last.title()));
    }

    private QSpaceException unknown(String name) {
        return via.isEmpty()
                ? engine.catalog.unknown(name)
                : Refusals.of(
                        Reason.UNKNOWN_QUEUE,
                        Refusals.UNKNOWN_ALIAS_TARGET,
                        "%s leads to '%s', which does not exist; define that, or mend the name"
                                .formatted(via.get(0).name(), name));
    }
}
