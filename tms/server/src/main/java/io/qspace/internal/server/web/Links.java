package io.qspace.internal.server.web;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.ChannelCommand;
import io.qspace.internal.port.ChannelStatus;
import io.qspace.internal.port.ClusterCommand;
import io.qspace.internal.port.ClusterCommand.ClusterMember;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ReplicaCommand;
import io.qspace.internal.port.ReplicaCommand.Members;
import io.qspace.internal.port.SpaceSession;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A space's ties to other spaces and to its replicas.
 *
 * @param withheld the refusal of each part that the user may not see
 */
record Links(List<ChannelStatus> channels, List<Member> cluster, Optional<Members> replicas, List<String> withheld) {
    /** A cluster's member, and the state of this space's channel to it. */
    record Member(
            String cluster,
            String space,
            boolean self,
            boolean fullRepository,
            boolean suspended,
            String channel,
            ChannelStatus.State state) {
        static Member of(ClusterMember member) {
            return new Member(
                    member.cluster(),
                    member.space(),
                    member.origin() == ClusterCommand.MemberOrigin.CLUSRCVR,
                    member.fullRepository(),
                    member.suspended(),
                    member.channel().name(),
                    member.state());
        }
    }

    static Links of(SpaceSession session) {
        List<String> withheld = new ArrayList<>();
        List<ChannelStatus> channels = ask(session, new ChannelCommand.InquireChannels("*"), withheld).stream()
                .flatMap(found -> found.channels().stream())
                .filter(channel -> !isUnusedTemplate(channel))
                .toList();
        List<Member> cluster = ask(session, new ClusterCommand.InquireClusterMembers("*"), withheld).stream()
                .flatMap(found -> found.members().stream())
                .map(Member::of)
                .toList();
        return new Links(channels, cluster, ask(session, new ReplicaCommand.DescribeMembers(), withheld), withheld);
    }

    private static boolean isUnusedTemplate(ChannelStatus channel) {
        return channel.channel().startsWith("SYSTEM.") && channel.state() == ChannelStatus.State.INACTIVE;
    }

    /** A space that is not replicated refuses the question about its members. */
    private static <R> Optional<R> ask(SpaceSession session, Command<R> question, List<String> withheld) {
        try {
            return Optional.of(session.administer(question));
        } catch (QSpaceException e) {
            if (e.reason() == Reason.NOT_AUTHORIZED) {
                withheld.add(String.valueOf(e.getMessage()));
            } else if (!(question instanceof ReplicaCommand && e.reason() == Reason.INVALID_ARGUMENT)) {
                throw e;
            }
            return Optional.empty();
        }
    }
}
