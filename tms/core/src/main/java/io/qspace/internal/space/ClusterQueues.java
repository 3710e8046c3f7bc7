package io.qspace.internal.space;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.model.ChannelType;
import io.qspace.internal.model.ClusterAttributes;
import io.qspace.internal.model.ObjectAttributes;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.Cargo;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.repository.Bulletin;
import io.qspace.internal.repository.Chooser;
import io.qspace.internal.repository.RepositoryQueue;
import io.qspace.internal.state.Definitions;
import java.util.List;
import java.util.Optional;

/**
 * The queues that hold and feed a space's cluster repository. Whoever writes there decides where everyone's messages go,
 * so no address leads to them: only the repository manager and the peers of cluster receivers have a way in.
 */
final class ClusterQueues {
    private ClusterQueues() {}

    static void requireOther(String queue) {
        if (queue.equals(Bulletin.QUEUE) || queue.equals(RepositoryQueue.NAME)) {
            throw new QSpaceException(
                    Reason.NOT_AUTHORIZED,
                    "Only repository managers write to " + queue + ", each for its own clusters; use another queue");
        }
    }

    /** Tells whether a message is news of a cluster, and has come over a receiver of that cluster. */
    static boolean isBulletin(Cargo cargo, String channel, Definitions definitions) {
        Optional<String> cluster = cargo.message().envelope().type().filter(name -> !name.isEmpty());
        if (!cargo.transit().queue().equals(Bulletin.QUEUE) || cluster.isEmpty()) {
            return false;
        }
        return definitions
                .named(ObjectKind.CHANNEL, channel)
                .flatMap(stored -> ChannelSettings.of(stored.definition()))
                .filter(settings -> settings.type() == ChannelType.CLUSRCVR)
                .map(ChannelSettings::definition)
                .filter(receiver -> receiver.get(ClusterAttributes.CLUSTER).equals(cluster.get())
                        || namesIn(receiver.get(ClusterAttributes.CLUSNL), definitions)
                                .contains(cluster.get()))
                .isPresent();
    }

    /** Lets name resolution use what the space knew when it stopped, if it knew anything. */
    static void rejoin(Engine engine) {
        if (engine.guard.call(
                        () -> engine.state.builtInQueue(RepositoryQueue.NAME).depth())
                == 0) {
            return;
        }
        try (SpaceSession session = engine.openSession(Caller.ofSpace("repository"), false, () -> {})) {
            engine.routes.join(Chooser.atRest(session));
        } catch (QSpaceException e) {
            engine.guard.requireWorking();
            System.getLogger(ClusterQueues.class.getName())
                    .log(
                            System.Logger.Level.WARNING,
                            "Space " + engine.identity().name() + " cannot read " + RepositoryQueue.NAME,
                            e);
        }
    }

    private static List<String> namesIn(String namelist, Definitions definitions) {
        return definitions
                .named(ObjectKind.NAMELIST, namelist)
                .map(stored -> stored.definition().get(ObjectAttributes.NAMES))
                .orElse(List.of());
    }
}
