package io.qspace.internal.port;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * The commands on the clusters that a space is in. The answers are what this space knows: all of a cluster in a full
 * repository, and what it uses in a partial one.
 *
 * @param <R> the result
 */
public sealed interface ClusterCommand<R> extends AttendantCommand<R> {
    /** A command that answers with members. One that changes something answers with all that are then known. */
    sealed interface OnMembers extends Command<ClusterMembers>, ClusterCommand<ClusterMembers> {
        @Override
        default ClusterMembers result(Object value) {
            return (ClusterMembers) value;
        }
    }

    /** Lists the members whose names fit a pattern, this space among them, once for each cluster and receiver. */
    record InquireClusterMembers(String pattern) implements OnMembers {
        @Override
        public Optional<Right> right() {
            return Right.toDisplay(ObjectKind.SPACE, "");
        }
    }

    /**
     * Asks the other members to avoid this one.
     *
     * @param force its receivers for these clusters stop too
     */
    record SuspendMembership(List<String> clusters, boolean force) implements OnMembers {}

    /** Ends a suspension, and starts the receivers for these clusters that are stopped. */
    record ResumeMembership(List<String> clusters) implements OnMembers {}

    /**
     * Has a running space forget what it has learned, and introduce itself again.
     *
     * @param cluster or {@code *} for all
     * @param repositories it forgets the full repositories too, which one of those refuses
     */
    record RefreshCluster(String cluster, boolean repositories) implements OnMembers {}

    /** Has a running full repository evict the member that has this name or id, with its queues. */
    record EvictMember(String cluster, String member) implements OnMembers {}

    /** Lists the instances of the cluster queues whose names fit a pattern, once for each cluster. */
    record InquireClusterQueues(String pattern) implements Command<ClusterQueues>, ClusterCommand<ClusterQueues> {
        @Override
        public ClusterQueues result(Object value) {
            return (ClusterQueues) value;
        }

        @Override
        public Optional<Right> right() {
            return Right.toDisplay(ObjectKind.SPACE, "");
        }
    }

    /** Where this space's channel to a member came from: MQ's DEFTYPE. */
    enum MemberOrigin {
        /** The member is this space. */
        CLUSRCVR,
        /** Defined by hand; nothing is known yet of who is at its other end. */
        CLUSSDR,
        /** Defined automatically. */
        CLUSSDRA,
        /** Both. */
        CLUSSDRB
    }

    /**
     * One member of one cluster, and one channel to it.
     *
     * @param id empty, as {@code changed} is, for the unknown other end of a channel that was defined by hand
     * @param channel with the attributes that the member publishes
     * @param state of this space's end of the channel
     */
    record ClusterMember(
            String cluster,
            String space,
            Optional<UUID> id,
            boolean fullRepository,
            boolean suspended,
            Optional<Instant> changed,
            MemberOrigin origin,
            Definition channel,
            ChannelStatus.State state) {}

    record ClusterMembers(List<ClusterMember> members) {}

    /**
     * One instance of a cluster queue.
     *
     * @param queue with the attributes that its host publishes; a remote queue with no RNAME is an alias for a space
     */
    record ClusterQueue(String cluster, String space, UUID id, Instant changed, Definition queue) {}

    record ClusterQueues(List<ClusterQueue> queues) {}
}
