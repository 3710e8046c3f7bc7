package io.qspace.internal.cluster;

import static java.util.Comparator.comparing;

import io.qspace.internal.model.ChannelType;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.Schema;
import io.qspace.internal.port.ChannelStatus;
import io.qspace.internal.port.ClusterCommand.ClusterMember;
import io.qspace.internal.port.ClusterCommand.ClusterMembers;
import io.qspace.internal.port.ClusterCommand.ClusterQueue;
import io.qspace.internal.port.ClusterCommand.ClusterQueues;
import io.qspace.internal.port.ClusterCommand.MemberOrigin;
import io.qspace.internal.repository.Declarations;
import io.qspace.internal.repository.Membership;
import io.qspace.internal.repository.Offer;
import io.qspace.internal.repository.Profile;
import io.qspace.internal.repository.Repository;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Describes a repository for an operator. */
record Survey(Repository repository, Declarations declarations, List<ChannelStatus> channels) {
    /** MQ's name for a member that is not yet known, before its address. */
    private static final String UNKNOWN_MEMBER = "SYSTEM.TEMPQMGR.";

    ClusterMembers members(String pattern) {
        List<ClusterMember> all = new ArrayList<>();
        for (Membership membership : repository.joined()) {
            List<Definition> byHand = new ArrayList<>(declarations.sendersIn(membership.cluster()));
            membership.members().forEach(member -> {
                for (Definition receiver : member.offer().receivers()) {
                    boolean own = member.space().equals(membership.self().space());
                    boolean defined = byHand.removeIf(sender -> Declarations.leadsTo(sender, member, receiver));
                    MemberOrigin origin =
                            own ? MemberOrigin.CLUSRCVR : defined ? MemberOrigin.CLUSSDRB : MemberOrigin.CLUSSDRA;
                    all.add(known(membership.cluster(), member, origin, receiver));
                }
            });
            byHand.forEach(sender -> all.add(unknown(membership.cluster(), sender)));
        }
        return new ClusterMembers(all.stream()
                .filter(member -> Schema.matches(pattern, member.space()))
                .sorted(comparing(ClusterMember::space).thenComparing(ClusterMember::cluster))
                .toList());
    }

    /** A member's other queues come with the one that was asked about, and are left out: more instances may exist. */
    static ClusterQueues queues(Repository repository, String pattern) {
        List<ClusterQueue> all = new ArrayList<>();
        for (Membership membership : repository.joined()) {
            membership
                    .members()
                    .forEach(member -> member.offer().queues().stream()
                            .filter(queue -> Schema.matches(pattern, queue.name())
                                    && (member.equals(membership.self()) || membership.knowsAllAbout(queue.name())))
                            .forEach(queue -> all.add(new ClusterQueue(
                                    membership.cluster(),
                                    member.space(),
                                    member.owner().id(),
                                    Instant.ofEpochMilli(member.version()),
                                    displayed(queue)))));
        }
        all.sort(comparing((ClusterQueue each) -> each.queue().name())
                .thenComparing(ClusterQueue::cluster)
                .thenComparing(ClusterQueue::space));
        return new ClusterQueues(all);
    }

    private ClusterMember known(String cluster, Profile member, MemberOrigin origin, Definition receiver) {
        return new ClusterMember(
                cluster,
                member.space(),
                Optional.of(member.owner().id()),
                member.offer().full(),
                member.offer().suspended(),
                Optional.of(Instant.ofEpochMilli(member.version())),
                origin,
                displayed(receiver),
                stateOf(receiver));
    }

    private ClusterMember unknown(String cluster, Definition sender) {
        return new ClusterMember(
                cluster,
                UNKNOWN_MEMBER + sender.attributes().getOrDefault("CONNAME", ""),
                Optional.empty(),
                true,
                false,
                Optional.empty(),
                MemberOrigin.CLUSSDR,
                displayed(sender),
                stateOf(sender));
    }

    /** A receiver has a state for each peer. */
    private ChannelStatus.State stateOf(Definition channel) {
        return channels.stream()
                .filter(status -> status.channel().equals(channel.name())
                        && ChannelType.named(status.type())
                                .filter(ChannelType::isClustered)
                                .isPresent())
                .map(ChannelStatus::state)
                .filter(state -> state != ChannelStatus.State.INACTIVE)
                .findFirst()
                .orElse(ChannelStatus.State.INACTIVE);
    }

    private static Definition displayed(Definition object) {
        return Offer.published(Schema.displayed(object));
    }
}
