package io.qspace.internal.port;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.ObjectKind;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The commands on the members of a replicated space. A member is added by starting it. */
public sealed interface ReplicaCommand
        extends Command<ReplicaCommand.Members>, AttendantCommand<ReplicaCommand.Members> {
    @Override
    default Members result(Object value) {
        return (Members) value;
    }

    @Override
    default QSpaceException unattended() {
        return new QSpaceException(
                Reason.INVALID_ARGUMENT, "The space is not replicated; serve it with --replica and --peers");
    }

    /** A follower answers this too, in its own directory. */
    record DescribeMembers() implements ReplicaCommand {
        @Override
        public Optional<Right> right() {
            return Right.toDisplay(ObjectKind.SPACE, "");
        }
    }

    /** Has a follower take the lead: the one named, or the one that is least behind. */
    record HandOver(Optional<String> member) implements ReplicaCommand {}

    /** Removes a follower, which no longer counts toward a majority and stops if it is running. */
    record RemoveMember(String member) implements ReplicaCommand {}

    /**
     * The members, as one of them sees them.
     *
     * @param committed the index of the last entry of the shared log that is known to be committed
     */
    record Members(String seenBy, long term, long committed, List<MemberStatus> members) {}

    /**
     * One member.
     *
     * @param lag how many committed entries it has yet to learn of, if it has been heard from
     * @param silence how long ago it was last heard from. A follower hears only from the leader
     */
    record MemberStatus(String id, String address, MemberRole role, Optional<Long> lag, Optional<Duration> silence) {}

    enum MemberRole {
        LEADER,
        FOLLOWER,
        /** It has missed several heartbeats. */
        SILENT,
        /** Only the leader knows. */
        UNKNOWN
    }
}
