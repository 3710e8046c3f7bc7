package io.qspace.internal.replica;

import static java.lang.System.Logger.Level.INFO;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.Attendant;
import io.qspace.internal.port.AttendantCommand;
import io.qspace.internal.port.ReplicaCommand;
import io.qspace.internal.port.ReplicaCommand.MemberRole;
import io.qspace.internal.port.ReplicaCommand.MemberStatus;
import io.qspace.internal.port.ReplicaCommand.Members;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Carries out the {@link ReplicaCommand}s. */
record Membership(MemberSettings settings, Consensus consensus) implements Attendant {
    private static final System.Logger LOG = System.getLogger(Membership.class.getName());

    /** Several heartbeats. */
    private static final Duration LONGEST_SILENCE = Duration.ofMillis(1500);

    @Override
    public boolean carriesOut(AttendantCommand<?> command) {
        return command instanceof ReplicaCommand;
    }

    @Override
    public Members perform(AttendantCommand<?> command, String principal) {
        try {
            if (command instanceof ReplicaCommand.HandOver handOver) {
                String next = handOver.member().map(this::eligible).orElseGet(this::successor);
                consensus.handOver(next);
                LOG.log(INFO, "The lead was handed to member %s for %s".formatted(next, principal));
            } else if (command instanceof ReplicaCommand.RemoveMember remove) {
                consensus.remove(removable(remove.member()));
                LOG.log(INFO, "Member %s was removed for %s".formatted(remove.member(), principal));
            }
        } catch (IOException e) {
            throw new QSpaceException(
                    Reason.UNAVAILABLE,
                    "The members did not agree to that: %s; see qspace replica status, and try again"
                            .formatted(Notices.cause(e)),
                    e);
        }
        return status();
    }

    /** Tells whether another member has taken the lead. */
    boolean tryHandOver() {
        try {
            consensus.handOver(successor());
            return true;
        } catch (IOException | QSpaceException e) {
            return false;
        }
    }

    Members status() {
        Optional<String> leader = consensus.leader();
        Map<String, Long> committed = consensus.committedByMember();
        Map<String, Duration> silence = consensus.silenceByMember();
        long furthest = Collections.max(committed.values());
        List<MemberStatus> members = new ArrayList<>();
        for (Peer peer : consensus.members()) {
            members.add(new MemberStatus(
                    peer.id(),
                    peer.address().toString(),
                    roleOf(peer.id(), leader, silence),
                    Optional.ofNullable(committed.get(peer.id()))
                            .filter(index -> index > 0)
                            .map(index -> furthest - index),
                    Optional.ofNullable(silence.get(peer.id()))));
        }
        return new Members(settings.id(), consensus.term(), furthest, members);
    }

    private MemberRole roleOf(String member, Optional<String> leader, Map<String, Duration> silence) {
        if (silence.getOrDefault(member, Duration.ZERO).compareTo(LONGEST_SILENCE) > 0) {
            return MemberRole.SILENT;
        }
        if (leader.equals(Optional.of(member))) {
            return MemberRole.LEADER;
        }
        return member.equals(settings.id()) || silence.containsKey(member) ? MemberRole.FOLLOWER : MemberRole.UNKNOWN;
    }

    private String successor() {
        return status().members().stream()
                .filter(member -> member.role() == MemberRole.FOLLOWER)
                .min(Comparator.comparing((MemberStatus member) -> member.lag().orElse(Long.MAX_VALUE))
                        .thenComparing(member -> member.silence().orElse(Duration.ZERO)))
                .map(MemberStatus::id)
                .orElseThrow(() -> new QSpaceException(
                        Reason.UNAVAILABLE, "No follower is there to take the lead; start one first"));
    }

    /** The space takes no work during a handover, so one that cannot succeed is not begun. */
    private String eligible(String member) {
        known(member);
        if (status().members().stream()
                .anyMatch(each -> each.id().equals(member) && each.role() == MemberRole.SILENT)) {
            throw new QSpaceException(
                    Reason.UNAVAILABLE, "Member %s does not answer; start it, or name another".formatted(member));
        }
        return member;
    }

    private String known(String member) {
        List<String> ids = consensus.members().stream().map(Peer::id).toList();
        if (!ids.contains(member)) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT, "There is no member %s; name one of %s".formatted(member, ids));
        }
        return member;
    }

    /** A change that leaves no majority among the living could never be undone. */
    private String removable(String member) {
        if (known(member).equals(settings.id())) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT, "Member %s is the leader; hand over the lead first".formatted(member));
        }
        List<MemberStatus> rest = status().members().stream()
                .filter(each -> !each.id().equals(member))
                .toList();
        if (rest.stream().filter(each -> each.role() != MemberRole.SILENT).count() <= rest.size() / 2) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "Without member %s, no majority would be running; start or remove the silent ones first"
                            .formatted(member));
        }
        return member;
    }
}
