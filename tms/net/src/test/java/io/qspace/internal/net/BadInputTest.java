package io.qspace.internal.net;

import static io.qspace.internal.net.Fixtures.url;
import static io.qspace.testing.Refusals.assertRefused;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.Reason;
import io.qspace.internal.codec.Codec;
import io.qspace.internal.codec.Codecs;
import io.qspace.internal.port.Access;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Instance;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.record.FieldCounts;
import io.qspace.internal.record.FieldWriter;
import io.qspace.internal.wire.Frame;
import io.qspace.internal.wire.Greeting;
import io.qspace.testing.Background;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.SocketException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Speaks to a server byte by byte. The time-out is below the server's own, which would hide a missing check. */
@Timeout(25)
class BadInputTest {
    private static final Codec<Call<?>> CALLS = Codecs.of(Call.class);

    @TempDir
    Path directory;

    private Space owner;
    private SpaceSession bystander;
    private SocketChannel client;
    private DataInputStream answers;

    @BeforeEach
    void connect() throws IOException {
        owner = Space.open(url(directory));
        try (Space space = Attach.open(url(directory))) {
            bystander = space.openSession();
        }
        client = dial();
        answers = new DataInputStream(Channels.newInputStream(client));
    }

    @AfterEach
    void otherConnectionsAreUnharmed() throws IOException {
        boolean unharmed = bystander.isUsable();
        client.close();
        bystander.close();
        owner.close();
        assertThat(unharmed).isTrue();
    }

    static List<byte[]> malformedFrames() {
        byte[] put = CALLS.encode(new Call.Put("Q", Envelope.text("a"), Scope.AUTO_COMMIT));
        return List.of(
                header(Frame.MAX_PAYLOAD + 1, Frame.CALL),
                header(-1, Frame.CALL),
                header(0, 99),
                header(0, Frame.RESULT),
                header(0, Frame.CALL),
                bytes(new Frame(Frame.CALL, 0, 2, Arrays.copyOf(put, put.length - 1))),
                bytes(new Frame(Frame.CALL, 0, 2, named("Put"))),
                call(2, open("/")));
    }

    @ParameterizedTest
    @MethodSource("malformedFrames")
    void aMalformedFrameEndsItsConnection(byte[] frame) throws IOException {
        openSession();

        send(frame);

        assertDropped();
    }

    /** Each is two bytes long, and unknown fields are otherwise skipped. */
    @Test
    void aCallWithTooManyFieldsEndsItsConnection() throws IOException {
        openSession();
        send(bytes(new Frame(Frame.CALL, 0, 2, checkWithFields(FieldCounts.MOST_IN_CALL - 3))));
        answer(Frame.RESULT);

        send(bytes(new Frame(Frame.CALL, 0, 3, checkWithFields(FieldCounts.MOST_IN_CALL - 2))));

        assertDropped();
    }

    @Test
    void aClientThatTakesNoAnswersIsServedNoFurtherUntilItDoes() throws IOException {
        openSession();
        send(call(2, new Call.OpenReader("Q", Match.any(), Access.INPUT)));
        long reader = Codecs.<Long>of(Long.class).decode(answer(Frame.RESULT));
        int messages = 8;
        ByteArrayOutputStream gets = new ByteArrayOutputStream();
        for (int i = 0; i < messages; i++) {
            bystander.put("Q", Envelope.bytes(new byte[2 << 20]).nonPersistent(), Scope.AUTO_COMMIT);
            gets.write(call(10 + i, new Call.Get(reader, Scope.AUTO_COMMIT, Duration.ZERO)));
        }

        send(gets.toByteArray());

        for (int left = messages - 1; left >= 0; left--) {
            long expected = left;
            Fixtures.eventually()
                    .until(() ->
                            bystander.administer(new Command.DescribeQueue("Q")).depth() == expected);
            answer(Frame.RESULT);
        }
    }

    @Test
    void anotherProtocolIsDropped() throws IOException {
        send("GET / HTTP/1.1\r\n\r\n".getBytes(US_ASCII));

        assertDropped();
    }

    @Test
    void aClientOfAnotherVersionIsDroppedAfterLearningOurs() throws IOException {
        greet(new Greeting(2, 3));

        assertDropped();
    }

    @Test
    void aLargeFrameBeforeASessionIsDroppedOnItsHeader() throws IOException {
        greet(Greeting.OURS);

        send(header(Frame.MAX_PAYLOAD_BEFORE_OPEN + 1, Frame.CALL));

        assertDropped();
    }

    @Test
    void workBeforeASessionIsDropped() throws IOException {
        greet(Greeting.OURS);

        send(call(1, new Call.Begin()));

        assertDropped();
    }

    @Test
    void aLaterVersionsCallIsRefusedByNameAndTheConnectionGoesOn() throws IOException {
        openSession();

        send(bytes(new Frame(Frame.CALL, 0, 2, named("Subscribe"))));

        Refusal refusal = Refusal.CODEC.decode(answer(Frame.REFUSAL));
        assertThat(refusal.toException().reason()).isEqualTo(Reason.UNSUPPORTED_FORMAT);
        assertThat(refusal.message()).contains("Subscribe");
        for (byte each : call(3, new Call.Check())) {
            send(new byte[] {each});
        }
        assertThat(Codecs.<Boolean>of(Boolean.class).decode(answer(Frame.RESULT)))
                .isTrue();
    }

    @Test
    void aLaterVersionsCallEndsAConnectionOnWhichItCouldBeASendThatWentAhead() throws IOException {
        openSession();
        send(call(2, new Call.PutAndAsk("Q", Envelope.text("a"), Scope.AUTO_COMMIT)));
        answer(Frame.RESULT);

        send(bytes(new Frame(Frame.CALL, 0, 3, named("Subscribe"))));

        assertDropped();
    }

    @Test
    void aCallNumberThatIsInUseEndsTheConnection() throws IOException {
        byte[] wait = call(7, endlessWait());

        send(wait);
        send(wait);

        assertDropped();
    }

    @Test
    void oneCallTooManyEndsTheConnection() throws IOException {
        Call<?> wait = endlessWait();
        for (int i = 1; i < ServerLane.MAX_CALLS; i++) {
            send(call(i, wait));
        }
        send(call(0, new Call.Check()));
        answer(Frame.RESULT);

        send(call(-1, wait));
        send(call(-2, wait));

        assertDropped();
    }

    @Test
    void connectionsBeyondTheLimitAreTurnedAwayUntilOneEnds() throws IOException {
        List<SocketChannel> crowd = new ArrayList<>();
        try {
            for (int i = 2; i < LocalListener.MAX_CONNECTIONS; i++) {
                crowd.add(dial());
            }
            assertThatIOException().isThrownBy(() -> RemoteSpace.reach(url(directory)));
        } finally {
            for (SocketChannel each : crowd) {
                each.close();
            }
        }

        Fixtures.eventually()
                .ignoreExceptions()
                .untilAsserted(() -> RemoteSpace.reach(url(directory)).close());
    }

    @Test
    void aToolSaysAtOnceThatAnOwnerSpeaksAnotherVersion(@TempDir Path newer) throws IOException {
        try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            SocketFile file = new SocketFile(newer);
            Path socket = file.publish(server);
            Background<Space> tool = Background.run(() -> Attach.open(url(newer)));
            try (SocketChannel accepted = server.accept()) {
                accepted.write(ByteBuffer.wrap(new Greeting(2, 3).toBytes()));

                assertRefused(Reason.UNSUPPORTED_FORMAT, tool::result).hasMessageContainingAll("2 to 3", "1 to 1");
            } finally {
                file.withdraw(socket);
            }
        }
    }

    private SocketChannel dial() throws IOException {
        return SocketChannel.open(UnixDomainSocketAddress.of(new SocketFile(directory).read()));
    }

    /** Offers a range of versions, as a later client will. */
    private void openSession() throws IOException {
        greet(new Greeting(1, 9));
        send(call(1, open(directory.toString())));
        answer(Frame.RESULT);
    }

    private void greet(Greeting greeting) throws IOException {
        send(greeting.toBytes());
        assertThat(answers.readNBytes(8)).containsExactly('Q', 'S', 'P', 'C', 0, 1, 0, 1);
    }

    private static Call.Open open(String directory) {
        return new Call.Open(
                directory,
                "tester",
                Optional.empty(),
                "",
                Optional.empty(),
                true,
                Duration.ZERO,
                Instance.current(),
                false);
    }

    private Call<?> endlessWait() throws IOException {
        openSession();
        send(call(2, new Call.OpenReader("Q", Match.any(), Access.INPUT)));
        return new Call.ClaimNext(Codecs.<Long>of(Long.class).decode(answer(Frame.RESULT)), Duration.ofDays(1));
    }

    private void send(byte[] bytes) throws IOException {
        client.write(ByteBuffer.wrap(bytes));
    }

    private byte[] answer(byte type) throws IOException {
        int length = answers.readInt();
        assertThat(answers.readByte()).isEqualTo(type);
        answers.readInt();
        answers.readLong();
        return answers.readNBytes(length);
    }

    private void assertDropped() throws IOException {
        try {
            assertThat(answers.read()).isEqualTo(-1);
        } catch (SocketException e) {
            assertThat(e).hasMessageContaining("reset");
        }
    }

    private static byte[] checkWithFields(int count) {
        return new FieldWriter()
                .nested(
                        1,
                        call -> call.text(1, "Check")
                                .nested(2, fields -> IntStream.range(0, count).forEach(any -> fields.number(9, 1))))
                .finish();
    }

    private static byte[] named(String kind) {
        return new FieldWriter()
                .nested(1, call -> call.text(1, kind).nested(2, noFields -> {}))
                .finish();
    }

    private static byte[] call(long number, Call<?> call) {
        return bytes(new Frame(Frame.CALL, 0, number, CALLS.encode(call)));
    }

    private static byte[] bytes(Frame frame) {
        return ByteBuffer.allocate(Frame.HEADER_BYTES + frame.payload().length)
                .put(frame.header())
                .put(frame.payload())
                .array();
    }

    private static byte[] header(int length, int type) {
        return ByteBuffer.allocate(17)
                .putInt(length)
                .put((byte) type)
                .putInt(0)
                .putLong(2)
                .array();
    }
}
