package io.qspace.internal.replica;

import static io.qspace.internal.port.Scope.AUTO_COMMIT;
import static io.qspace.internal.port.Scope.LOCAL;
import static io.qspace.internal.replica.Group.A;
import static io.qspace.internal.replica.Group.B;
import static io.qspace.internal.replica.Group.C;
import static io.qspace.internal.replica.Group.eventually;
import static io.qspace.internal.replica.Work.get;
import static io.qspace.internal.replica.Work.mqsc;
import static io.qspace.internal.replica.Work.put;
import static io.qspace.internal.replica.Work.texts;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.Reports;
import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.net.TcpListener;
import io.qspace.internal.port.ChannelCommand;
import io.qspace.internal.port.ChannelPosition;
import io.qspace.internal.port.ChannelStatus;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.ReplicaCommand;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.testing.Background;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a space does by itself is done once, by whichever member leads. */
class LeaderDutiesTest {
    private static Group group;

    @BeforeAll
    static void found(@TempDir Path root) {
        group = new Group(root, A, B, C).startAll();
    }

    @AfterAll
    static void stop() throws IOException {
        group.close();
    }

    @Test
    void aMessageExpiresAndTriggersOnceWhoeverLeads() {
        try (SpaceSession session = group.session()) {
            mqsc(session, """
                    DEFINE QLOCAL(EXPIRED)
                    DEFINE QLOCAL(STARTS)
                    DEFINE PROCESS(WORKER) APPLICID('worker')
                    DEFINE QLOCAL(TRIGGERED) TRIGGER TRIGTYPE(DEPTH) TRIGDPTH(2) INITQ(STARTS) PROCESS(WORKER)
                    """);
            put(session, "TRIGGERED", "first");
            Reports onExpiry = Reports.none().on(Reports.Event.EXPIRY, Reports.Data.ALL);
            Envelope brief = Envelope.text("brief").expiresAfter(Duration.ofMillis(500));
            session.put("BRIEF", brief.replyTo("EXPIRED").reports(onExpiry), AUTO_COMMIT);
        }

        try (SpaceSession session = group.lead(group.follower())) {
            assertThat(get(session, "EXPIRED", AUTO_COMMIT).text()).isEqualTo("brief");
            var monitor = Background.run(() -> get(session, "STARTS", AUTO_COMMIT));
            put(session, "TRIGGERED", "second");
            monitor.result();
        }

        try (SpaceSession session = group.lead(group.follower())) {
            assertThat(texts(session, "EXPIRED")).isEmpty();
            assertThat(session.administer(new Command.DescribeQueue("BRIEF")).depth())
                    .isZero();
            assertThat(texts(session, "STARTS")).isEmpty();
            assertThat(mqsc(session, "DISPLAY QLOCAL(TRIGGERED) TRIGGER")).contains("NOTRIGGER");
        }
    }

    @Test
    void channelsBothWaysGoOnFromTheirPositionsUnderEachLeader(@TempDir Path directory) {
        try (Space space = Space.open(SpaceUrl.parse("qspace:file:" + directory + "?name=FAR"));
                TcpListener port =
                        TcpListener.start(new Endpoint(Endpoint.LOOPBACK, 0), FileSpaceProvider.guestsOf(space));
                SpaceSession far = space.openSession()) {
            String name;
            try (SpaceSession session = group.session()) {
                name = session.identity().name();
                link(far, "BACK", "OUT", group.connectionName());
                link(session, "OUT", "BACK", port.endpoint().toConnectionName());
            }
            List<String> sent = new ArrayList<>();

            for (int round = 0; round < 3; round++) {
                String leader = group.leader();
                String[] batch = IntStream.range(sent.size(), sent.size() + 40)
                        .mapToObj(String::valueOf)
                        .toArray(String[]::new);
                try (SpaceSession session = group.session()) {
                    put(session, "queue://FAR/LANDED", batch);
                    put(far, "queue://" + name + "/LANDED", batch);
                    sent.addAll(List.of(batch));
                    eventually().until(() -> texts(far, "LANDED").contains(batch[0]));
                    eventually().until(() -> texts(session, "LANDED").contains(batch[0]));
                }
                if (round == 1) {
                    group.depose(leader);
                } else {
                    group.lead(group.follower()).close();
                }
            }

            try (SpaceSession session = group.session()) {
                eventually().untilAsserted(() -> {
                    assertThat(texts(far, "LANDED")).isEqualTo(sent);
                    assertThat(texts(session, "LANDED")).isEqualTo(sent);
                    assertThat(session.administer(new ChannelCommand.InquireChannels("OUT"))
                                    .channels())
                            .extracting(ChannelStatus::progress)
                            .singleElement()
                            .satisfies(
                                    progress -> assertThat(progress.sequence()).isEqualTo(sent.size()));
                });
            }
        }
    }

    /** The batch may have landed under the next leader, and a sender that was told otherwise would send it again. */
    @Test
    void aLeaderThatIsCutOffSettlesNoSendersBatch(@TempDir Path directory) {
        try (Space space = Space.open(SpaceUrl.parse("qspace:file:" + directory + "?name=UNSURE"));
                SpaceSession far = space.openSession();
                SpaceSession old = group.session()) {
            String leader = group.leader();
            mqsc(old, "DEFINE CHANNEL(ASK) CHLTYPE(RCVR)");
            mqsc(far, """
                    DEFINE QLOCAL(OUTBOUND) USAGE(XMITQ)
                    DEFINE CHANNEL(ASK) CHLTYPE(SDR) XMITQ(OUTBOUND) CONNAME('%s')
                    """.formatted(group.clientAddressOf(leader).toConnectionName()));
            ChannelPosition inDoubt = new ChannelPosition("ASK", old.identity(), 1, 42);
            far.dock().prepare(inDoubt);

            group.network.isolate(leader);
            try {
                far.administer(new ChannelCommand.StartChannel("ASK"));
                eventually()
                        .until(() -> far.administer(new ChannelCommand.InquireChannels("ASK")).channels().stream()
                                .anyMatch(status -> status.state() == ChannelStatus.State.RETRYING));

                assertThat(far.dock().ledger("ASK").inDoubt()).contains(inDoubt);
            } finally {
                group.depose(leader);
            }
        }
    }

    @Test
    void aMessageThatAnApplicationWasProcessingComesBackAsARedelivery() {
        String leader = group.leader();
        try (SpaceSession old = group.session();
                QueueReader reader = old.openReader("IN.HAND", Match.any())) {
            put(old, "IN.HAND", "seen once");
            old.begin();
            assertThat(reader.get(LOCAL, Duration.ofSeconds(30))).isPresent();
            reader.attempt(false);

            group.depose(leader);
        }

        try (SpaceSession successor = group.session()) {
            assertThat(get(successor, "IN.HAND", AUTO_COMMIT).deliveryCount()).isEqualTo(2);
        }
    }

    @Test
    void commitsThatComeTogetherShareAnEntry() {
        int commits = 16 * 25;
        try (SpaceSession session = group.session()) {
            put(session, "BATCHED", "defines the queue");
            long before = committed(session);

            IntStream.range(0, 16)
                    .mapToObj(thread -> Background.run(() -> {
                        try (SpaceSession own = group.session()) {
                            IntStream.range(0, commits / 16).forEach(i -> put(own, "BATCHED", "text"));
                            return thread;
                        }
                    }))
                    .toList()
                    .forEach(Background::result);

            assertThat(committed(session) - before).isLessThan(commits / 2);
            assertThat(texts(session, "BATCHED")).hasSize(commits + 1);
        }
    }

    private static long committed(SpaceSession session) {
        return session.administer(new ReplicaCommand.DescribeMembers()).committed();
    }

    private static void link(SpaceSession session, String sender, String receiver, String address) {
        mqsc(session, """
                DEFINE QLOCAL(LANDED)
                DEFINE QLOCAL(OUTBOUND) USAGE(XMITQ)
                ALTER QMGR DEFXMITQ(OUTBOUND)
                DEFINE CHANNEL(%2$s) CHLTYPE(RCVR)
                DEFINE CHANNEL(%1$s) CHLTYPE(SDR) XMITQ(OUTBOUND) CONNAME('%3$s') BATCHSZ(2) SHORTTMR(0) SHORTRTY(999999)
                START CHANNEL(%1$s)
                """.formatted(sender, receiver, address));
    }
}
