package io.qspace.internal.server.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.internal.port.ChannelCommand;
import io.qspace.internal.port.ChannelStatus;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.server.channel.Saboteur.Handshake;
import io.qspace.testing.FaultyProxy;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Messages cross from A through B to C once each and in order, while the servers are killed and the links are cut. A's
 * sender calls B, and so does C's requester.
 */
class TwoHopsIT {
    private static final String EAGER = " BATCHSZ(20) SHORTRTY(999999999) SHORTTMR(0)";

    private final long seed = Long.getLong("channels.seed", System.nanoTime());
    private final Random random = new Random(seed);

    @TempDir
    Path temp;

    @Test
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    void tenThousandMessagesCross() throws IOException {
        cross(10_000, 2, Duration.ofMinutes(9));
    }

    @Test
    @Tag("soak")
    @Timeout(value = 30, unit = TimeUnit.MINUTES)
    void aHundredThousandMessagesCross() throws IOException {
        cross(100_000, 15, Duration.ofMinutes(29));
    }

    private void cross(int messages, int rounds, Duration patience) throws IOException {
        long start = System.nanoTime();
        try (Served a = new Served(temp, "A");
                Served b = new Served(temp, "B");
                Served c = new Served(temp, "C")) {
            FaultyProxy fromA = b.newProxy();
            FaultyProxy fromC = b.newProxy();
            Saboteur first = new Saboteur(fromA, Handshake.PUSHED, a, b, rounds, new Random(random.nextLong()));
            Saboteur second = new Saboteur(fromC, Handshake.PULLED, b, c, rounds, new Random(random.nextLong()));
            a.mqsc("""
                    DEFINE QLOCAL(B) USAGE(XMITQ) MAXDEPTH(999999999)
                    DEFINE QREMOTE(ORDERS) RNAME(Q) RQMNAME(C) XMITQ(B)
                    DEFINE CHANNEL(TO.B) CHLTYPE(SDR) XMITQ(B) CONNAME('%s') %s
                    START CHANNEL(TO.B)
                    """.formatted(fromA.endpoint().toConnectionName(), EAGER));
            b.mqsc("""
                    DEFINE QLOCAL(C) USAGE(XMITQ) MAXDEPTH(999999999)
                    DEFINE CHANNEL(TO.B) CHLTYPE(RCVR)
                    DEFINE CHANNEL(TO.C) CHLTYPE(SVR) XMITQ(C)
                    """);
            c.mqsc("""
                    DEFINE QLOCAL(Q) MAXDEPTH(999999999)
                    DEFINE CHANNEL(TO.C) CHLTYPE(RQSTR) CONNAME('%s') %s
                    START CHANNEL(TO.C)
                    """.formatted(fromC.endpoint().toConnectionName(), EAGER));
            List<String> sent = a.use(session -> send(session, messages));

            ConditionFactory patiently = await("the crossing of seed " + seed).atMost(patience);
            patiently.until(() -> areUp(a, b, c) ? first.faultsLeft() + second.faultsLeft() : -1, left -> left == 0);
            // Nothing more is killed, so the servers can be asked.
            patiently.until(() -> areUp(a, b, c)
                    && progressOf(a, "TO.B").equals(doneAt(messages, "B"))
                    && progressOf(b, "TO.C").equals(doneAt(messages, "C")));

            assertThat(c.<List<String>>use(TwoHopsIT::received).equals(sent))
                    .as("C has each message once and in order, with seed " + seed)
                    .isTrue();
            assertThat(Stream.of(a, b, c).map(TwoHopsIT::messagesIn)).containsExactly(0L, 0L, (long) messages);
            assertThat(Stream.of(a, b, c).map(Served::kills)).containsExactly(rounds, 2 * rounds, rounds);
            assertThat(a.output() + b.output() + c.output()).doesNotContain("unforeseen", "RESET CHANNEL");
            System.out.printf(
                    "%,d messages crossed in %d s, through %d kills and %d cuts%n",
                    messages,
                    TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start),
                    a.kills() + b.kills() + c.kills(),
                    fromA.cuts() + fromC.cuts());
        }
    }

    private static boolean areUp(Served... servers) throws IOException {
        boolean all = true;
        for (Served server : servers) {
            all &= server.keepUp();
        }
        return all;
    }

    private static List<String> send(SpaceSession session, int messages) {
        session.begin();
        List<String> sent = IntStream.range(0, messages)
                .mapToObj(i -> "order " + i)
                .map(text ->
                        session.put("ORDERS", Envelope.text(text), Scope.LOCAL).id() + " " + text)
                .toList();
        session.commit();
        return sent;
    }

    private static List<String> received(SpaceSession session) {
        try (QueueReader reader = session.openBrowser("Q", Match.any())) {
            return Stream.generate(reader::browse)
                    .takeWhile(Optional::isPresent)
                    .map(Optional::orElseThrow)
                    .map((Delivery message) -> message.id() + " " + message.text())
                    .toList();
        }
    }

    private static ChannelStatus.Progress progressOf(Served sender, String channel) {
        return sender.use(session -> session.administer(new ChannelCommand.InquireChannels(channel)))
                .channels()
                .get(0)
                .progress();
    }

    private static ChannelStatus.Progress doneAt(int messages, String transmissionQueue) {
        return new ChannelStatus.Progress(transmissionQueue, messages, 0, 0, Optional.empty());
    }

    private static long messagesIn(Served server) {
        return server.use(session -> session.administer(new Command.DescribeSpace()))
                .messages();
    }
}
