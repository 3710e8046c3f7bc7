package io.qspace.internal.net;

import static io.qspace.internal.net.Fixtures.drain;
import static io.qspace.internal.net.Fixtures.eventually;
import static io.qspace.internal.port.Scope.AUTO_COMMIT;
import static io.qspace.internal.port.Scope.LOCAL;
import static io.qspace.testing.Refusals.assertRefused;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.Reason;
import io.qspace.internal.channel.ChannelCall;
import io.qspace.internal.channel.Request;
import io.qspace.internal.codec.Codec;
import io.qspace.internal.codec.Codecs;
import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.port.Cargo;
import io.qspace.internal.port.Gather;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.record.FieldCounts;
import io.qspace.internal.tls.SpaceTls;
import io.qspace.internal.wire.Greeting;
import io.qspace.testing.Messages;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of a TCP client that passes one of the protocol's limits. */
class LimitsTest extends ServedFixture {
    @Test
    void aGroupTooLargeForOneAnswerStaysInItsQueue() {
        int messages = 36;
        Envelope member = Envelope.bytes(new byte[3 << 20]).groupId("G");
        for (int sequence = 1; sequence < messages; sequence++) {
            served.direct.put("Q", member.groupSequence(sequence), AUTO_COMMIT);
        }
        served.direct.put("Q", member.groupSequence(messages).lastInGroup(), AUTO_COMMIT);
        QueueReader remote = served.client("heartbeat=0").openReader("Q", Match.any());

        assertRefused(Reason.MESSAGE_TOO_LARGE, () -> remote.getAll(Gather.GROUP, AUTO_COMMIT, Duration.ZERO));

        assertThat(served.direct.openReader("Q", Match.any()).getAll(Gather.GROUP, AUTO_COMMIT, Duration.ZERO))
                .hasSize(messages);
    }

    @Test
    void aGroupWithTooManyFieldsForOneAnswerIsRefused() {
        Delivery member =
                ((Delivery) VocabularyTest.sample(Delivery.class)).withEnvelope(Messages.withManyProperties());

        assertRefused(Reason.MESSAGE_TOO_LARGE, () -> Answers.requireOneFrameFor(Collections.nCopies(850, member)))
                .hasMessageContaining("fields");
    }

    @Test
    void aMessageWithTooManyFieldsForOneCallIsRefusedAndItsTransactionGoesOn() {
        Envelope crowded = Messages.withProperties(300_000);
        SpaceSession client = served.client("heartbeat=0");
        client.begin();
        client.put("Q", Envelope.text("kept"), LOCAL);

        assertRefused(Reason.MESSAGE_TOO_LARGE, () -> client.put("Q", crowded, LOCAL));

        client.commit();
        assertThat(drain(served.direct)).containsExactly("kept");
    }

    @Test
    void theCountOfAMessagesFieldsCoversItsWholeCall() {
        Cargo cargo = (Cargo) VocabularyTest.sample(Cargo.class);
        Codec<ChannelCall<?>> calls = Codecs.of(ChannelCall.class);
        byte[] push = calls.encode(new ChannelCall.Push(new Request.Batch(1, 2, List.of(cargo))));

        long counted = FieldCounts.of(cargo.message(), cargo.transit().hops().size());

        assertThat(calls.encode(calls.decode(push, (int) counted))).isEqualTo(push);
    }

    @Test
    void aConnectionBeyondTheLimitIsRefusedUntilAnotherCloses() {
        try (TcpListener forTwo = TcpListener.start(Served.ANY_PORT, FileSpaceProvider.guestsOf(served.owner), 2)) {
            String address = forTwo.endpoint().toString();
            SpaceSession staying = served.clientAt(address);
            SpaceSession leaving = served.clientAt(address);

            assertRefused(Reason.UNAVAILABLE, () -> served.clientAt(address));

            leaving.close();
            eventually().until(() -> forTwo.sessions() == 1);
            served.clientAt(address).put("Q", Envelope.text("let in"), AUTO_COMMIT);
            assertRefused(Reason.UNAVAILABLE, () -> served.clientAt(address));
            assertThat(drain(staying)).containsExactly("let in");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, Greeting.BYTES})
    void aCallerThatAsksForNoSessionIsDroppedAfterThirtySeconds(int bytesOfGreeting) throws Exception {
        Sessions sessions = FileSpaceProvider.guestsOf(served.owner);
        EmbeddedChannel channel = new EmbeddedChannel(false, false);
        SpaceTls.of(sessions).accept(channel);
        Premises premises = new Premises(new TcpDoor(sessions), sessions, Runnable::run, 1, () -> true);
        ServerConnection connection =
                new ServerConnection(channel, premises, premises.takePlace().orElseThrow());
        channel.register();
        channel.freezeTime();
        channel.writeInbound(Unpooled.wrappedBuffer(Arrays.copyOf(Greeting.OURS.toBytes(), bytesOfGreeting)));
        assertThat(channel.isOpen()).isTrue();

        channel.advanceTimeBy(30, SECONDS);
        channel.runPendingTasks();

        assertThat(channel.isOpen()).isFalse();
        connection.awaitGone();
    }
}
