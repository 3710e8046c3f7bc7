package io.qspace.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.repository.Bulletin;
import io.qspace.internal.repository.Membership;
import io.qspace.internal.repository.Offer;
import io.qspace.internal.repository.Profile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The repositories' rules, over links that each keep their order and are otherwise as slow as a seed makes them. */
class ExchangeTest {
    private static final List<String> QUEUES = List.of("Q1", "Q2", "Q3", "Q4");

    private final Map<String, Member> members = new TreeMap<>();
    private final Map<String, Queue<byte[]>> links = new TreeMap<>();
    private final List<String> remarks = new ArrayList<>();
    private Random random = new Random(0);
    private long now = 1_000_000;

    private final class Member {
        final String name;
        final boolean full;
        final String seed;
        final Set<UUID> outbid = new HashSet<>();
        SpaceIdentity identity;
        Membership membership;
        List<String> queues = List.of();
        long clockError;

        Member(String name, boolean full, String seed) {
            this.name = name;
            this.full = full;
            this.seed = seed;
            identity = new SpaceIdentity(name, uuid(), uuid());
            membership = Revision.outside("C", identity);
            members.put(name, this);
        }

        void host(String... names) {
            queues = List.of(names);
            revise(revision -> revision.offer(identity, offer()));
        }

        Offer offer() {
            return new Offer(
                    full,
                    false,
                    List.of(Definition.of(ObjectKind.CHANNEL, "TO." + name)),
                    queues.stream()
                            .map(queue -> Definition.of(ObjectKind.LOCAL_QUEUE, queue))
                            .toList());
        }

        void restore(Membership backup) {
            identity = new SpaceIdentity(name, identity.id(), uuid());
            membership = backup;
            host(queues.toArray(String[]::new));
        }

        void revise(Consumer<Revision> change) {
            Membership before = membership;
            Revision revision = new Revision(before, ++now + clockError);
            change.accept(revision);
            membership = revision.result();
            remarks.addAll(revision.remarks());
            Mail.between(before, membership, revision.announced())
                    .forEach(letter -> send(letter.to().space(), letter.about()));
            if (!membership.others().containsKey(seed) && !membership.self().equals(before.self())) {
                send(seed, membership.self());
            }
        }

        void send(String to, Profile profile) {
            links.computeIfAbsent(to + " " + name, any -> new ArrayDeque<>())
                    .add(new Bulletin("C", name, profile, Set.of()).encode());
        }

        List<String> hostsOf(String queue) {
            return membership
                    .members()
                    .filter(member -> member.offer().queues().stream()
                            .anyMatch(each -> each.name().equals(queue)))
                    .map(Profile::space)
                    .sorted()
                    .toList();
        }
    }

    @Test
    void afterAnyHistoryEveryMemberKnowsTheTruthAboutWhatItUses() {
        for (long seed = 0; seed < 300; seed++) {
            random = new Random(seed);
            List<Member> all = cluster();
            Map<String, Membership> backups = new TreeMap<>();
            for (int step = 0; step < 60; step++) {
                act(all.get(random.nextInt(all.size())), backups);
                IntStream.range(0, random.nextInt(8)).forEach(any -> deliverSome());
            }
            settle();

            for (Member member : all) {
                for (String queue : QUEUES) {
                    if (member.full || member.membership.self().wants().contains(queue)) {
                        assertThat(member.membership.knowsAllAbout(queue))
                                .as("seed %d: %s has its answer about %s", seed, member.name, queue)
                                .isTrue();
                        assertThat(member.hostsOf(queue))
                                .as("seed %d: the hosts of %s, says %s", seed, queue, member.name)
                                .isEqualTo(all.stream()
                                        .filter(host -> host.queues.contains(queue))
                                        .map(host -> host.name)
                                        .sorted()
                                        .toList());
                    }
                }
            }
        }
    }

    @Test
    void aPartialRepositoryHearsOnlyOfWhatItUses() {
        cluster();
        member("A").host("Q1");
        member("B").host("Q2");
        member("C").revise(revision -> revision.want(Set.of("Q1")));
        settle();

        assertThat(member("C").membership.others()).containsOnlyKeys("F1", "F2", "A");
        assertThat(member("B").membership.others()).containsOnlyKeys("F1", "F2");
        assertThat(member("F2").membership.others()).containsOnlyKeys("F1", "A", "B", "C");
    }

    @Test
    void aRestoredMemberWinsThoughItsClockIsBehind() {
        cluster();
        settle();
        Member restored = member("A");
        Membership backup = restored.membership;
        now += 1000;
        restored.revise(revision -> revision.refresh(false));
        restored.host("Q1");
        settle();

        restored.clockError = -100_000;
        restored.queues = List.of("Q2");
        restored.restore(backup);
        settle();

        assertThat(member("F2").hostsOf("Q1")).isEmpty();
        assertThat(member("F2").hostsOf("Q2")).containsExactly("A");
        assertThat(remarks).anyMatch(remark -> remark.startsWith("Member A of cluster C was restored"));
    }

    @Test
    void anEvictedMemberStaysOutUntilItRefreshes() {
        cluster();
        member("A").host("Q1");
        member("C").revise(revision -> revision.want(Set.of("Q1")));
        settle();

        member("F2").revise(revision -> revision.evict("A"));
        member("A").host("Q1", "Q2");
        settle();
        assertThat(Stream.of("F1", "F2", "C"))
                .allMatch(name -> member(name).hostsOf("Q1").isEmpty());

        member("A").revise(revision -> revision.refresh(true));
        settle();
        assertThat(member("C").hostsOf("Q1")).containsExactly("A");
    }

    @Test
    void namesThatLeadNowhereAreNotFollowedWithoutEnd() {
        cluster();
        member("A").host("Q1");
        List<String> typos = IntStream.rangeClosed(0, Revision.MOST_UNKNOWN_NAMES)
                .mapToObj(i -> "TYPO" + i)
                .toList();
        member("C").revise(revision -> revision.want(Set.of("Q1")));
        member("C").revise(revision -> revision.want(typos));
        settle();
        member("C").revise(revision -> revision.want(Set.of("LAST")));
        settle();

        assertThat(member("C").membership.self().wants()).containsOnly("Q1", "LAST", "A", "F1", "F2");
    }

    private void act(Member member, Map<String, Membership> backups) {
        switch (random.nextInt(12)) {
            case 0 -> member.revise(revision -> revision.refresh(random.nextBoolean()));
            case 1 -> backups.put(member.name, member.membership);
            case 2 -> member.restore(backups.getOrDefault(member.name, member.membership));
            case 3, 4, 5, 6 -> member.revise(revision -> revision.want(Set.of(QUEUES.get(random.nextInt(4)))));
            case 7 -> member.revise(Revision::renew);
            default ->
                member.host(
                        QUEUES.stream().filter(any -> random.nextInt(3) == 0).toArray(String[]::new));
        }
    }

    private List<Member> cluster() {
        members.clear();
        List<Member> all = List.of(
                new Member("F1", true, "F2"),
                new Member("F2", true, "F1"),
                new Member("A", false, "F1"),
                new Member("B", false, "F2"),
                new Member("C", false, "F1"));
        all.forEach(Member::host);
        return all;
    }

    private Member member(String name) {
        return Objects.requireNonNull(members.get(name));
    }

    private void settle() {
        for (int deliveries = 0; !links.isEmpty(); deliveries++) {
            assertThat(deliveries).as("deliveries before the cluster is quiet").isLessThan(10_000);
            deliverSome();
        }
    }

    private void deliverSome() {
        if (links.isEmpty()) {
            return;
        }
        Map.Entry<String, Queue<byte[]>> link = List.copyOf(links.entrySet()).get(random.nextInt(links.size()));
        List<Bulletin> batch = Stream.generate(link.getValue()::remove)
                .limit(1 + random.nextInt(link.getValue().size()))
                .map(Bulletin::decode)
                .toList();
        Member to = member(link.getKey().substring(0, link.getKey().indexOf(' ')));
        links.values().removeIf(Queue::isEmpty);
        to.revise(revision -> batch.forEach(bulletin -> revision.hear(bulletin.from(), bulletin.profile(), to.outbid)));
    }

    private UUID uuid() {
        return new UUID(random.nextLong(), random.nextLong());
    }
}
