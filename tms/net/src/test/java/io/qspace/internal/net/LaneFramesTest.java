package io.qspace.internal.net;

import static io.qspace.internal.net.Fixtures.eventually;
import static io.qspace.internal.port.Scope.AUTO_COMMIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.internal.codec.Codec;
import io.qspace.internal.codec.Codecs;
import io.qspace.internal.port.Access;
import io.qspace.internal.port.Instance;
import io.qspace.internal.port.Outcome;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.UnitId;
import io.qspace.internal.wire.Frame;
import io.qspace.internal.wire.Greeting;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Begins and ends a connection's sessions frame by frame. The time-out is below the server's own. */
class LaneFramesTest extends ServedFixture {
    private static final Codec<Call<?>> CALLS = Codecs.of(Call.class);
    private static final Call.Open OPEN = new Call.Open(
            "", "tester", Optional.empty(), "", Optional.empty(), true, Duration.ZERO, Instance.current(), false);

    private final Socket socket = new Socket();
    private DataInputStream in;
    private long lastCall;

    @BeforeEach
    void greet() throws IOException {
        socket.setReceiveBufferSize(16 << 10);
        socket.setSoTimeout(20_000);
        socket.connect(served.listener.endpoint().resolve());
        in = new DataInputStream(socket.getInputStream());
        socket.getOutputStream().write(Greeting.OURS.toBytes());
        in.readNBytes(Greeting.BYTES);
    }

    @AfterEach
    void hangUp() throws IOException {
        socket.close();
    }

    static List<Frame> misnumbered() {
        return List.of(
                Frame.signal(Frame.BEGIN, 0),
                Frame.signal(Frame.BEGIN, -1),
                Frame.signal(Frame.END, 1),
                Frame.signal(Frame.INTERRUPT, -1),
                new Frame(Frame.CALL, 1, 1, CALLS.encode(OPEN)));
    }

    @ParameterizedTest
    @MethodSource("misnumbered")
    void aSessionOutOfTurnEndsTheConnection(Frame frame) throws IOException {
        send(frame);

        assertThat(in.read()).isEqualTo(-1);
    }

    @Test
    void aMalformedCallEndsItsSessionAndWhatFollowsItIsNotCarriedOut() throws IOException {
        openTwo();
        UnitId unit = call(1, new Call.Begin());

        send(new Frame(Frame.CALL, 1, 99, new byte[] {1}), frameOf(1, new Call.Commit()));

        expect(Frame.END, 1);
        eventually().until(() -> served.direct.outcome(unit) == Outcome.ROLLED_BACK);
        assertThat(call(0, new Call.Check())).isTrue();
    }

    @Test
    void aSessionThatItsClientEndsIsRolledBack() throws IOException {
        openTwo();
        UnitId unit = call(0, new Call.Begin());

        send(Frame.signal(Frame.END, 0));

        eventually().until(() -> served.direct.outcome(unit) == Outcome.ROLLED_BACK);
        assertThat(call(1, new Call.Check())).isTrue();
    }

    @Test
    void aStrangerGetsFewPlacesAndNoneInExchange() throws IOException {
        int most = ServerConnection.MAX_UNOPENED;
        for (int session = 1; session <= most; session++) {
            send(Frame.signal(Frame.BEGIN, session));
            expect(session < most ? Frame.BEGIN : Frame.END, session);
        }

        send(Frame.signal(Frame.END, 0), Frame.signal(Frame.BEGIN, most + 1));

        expect(Frame.END, most + 1);
    }

    @Test
    void aClientThatAsksForSessionsAndReadsNothingIsDropped() throws IOException {
        openTwo();
        send(getsOfLargeMessages(1, 1));

        assertThatIOException().isThrownBy(() -> {
            for (int session = 2; session < 2_000_000; session++) {
                send(Frame.signal(Frame.BEGIN, session));
            }
        });
    }

    @Test
    void sessionsTakeTurnsAtAConnectionThatIsBehind() throws IOException {
        openTwo();
        int messages = 4;
        List<Frame> calls = new ArrayList<>(List.of(getsOfLargeMessages(0, messages)));
        calls.add(frameOf(1, new Call.Check()));

        send(calls.toArray(Frame[]::new));

        List<Integer> answered = new ArrayList<>();
        while (answered.size() < calls.size()) {
            answered.add(read().session());
        }
        assertThat(answered).contains(1).endsWith(0);
    }

    /** Each answer is more than the sockets hold. */
    private Frame[] getsOfLargeMessages(int session, int count) throws IOException {
        Fixtures.mqsc(served.owner, "ALTER QMGR MAXMSGL(8388608)\nDEFINE QLOCAL(Q) MAXMSGL(8388608)");
        long reader = call(session, new Call.OpenReader("Q", Match.any(), Access.INPUT));
        call(session, new Call.Begin());
        Frame[] gets = new Frame[count];
        for (int i = 0; i < count; i++) {
            served.direct.put("Q", Envelope.bytes(new byte[7 << 20]).nonPersistent(), AUTO_COMMIT);
            gets[i] = frameOf(session, new Call.Get(reader, Scope.LOCAL, Duration.ZERO));
        }
        return gets;
    }

    private void openTwo() throws IOException {
        call(0, OPEN);
        send(Frame.signal(Frame.BEGIN, 1));
        expect(Frame.BEGIN, 1);
        call(1, OPEN);
    }

    private <R> R call(int session, Call<R> call) throws IOException {
        send(frameOf(session, call));
        return Codecs.<R>of(call.resultType())
                .decode(expect(Frame.RESULT, session).payload());
    }

    private Frame frameOf(int session, Call<?> call) {
        return new Frame(Frame.CALL, session, ++lastCall, CALLS.encode(call));
    }

    private void send(Frame... frames) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (Frame frame : frames) {
            bytes.write(frame.header());
            bytes.write(frame.payload());
        }
        bytes.writeTo(socket.getOutputStream());
    }

    private Frame expect(byte type, int session) throws IOException {
        Frame frame = read();
        assertThat(frame.type()).isEqualTo(type);
        assertThat(frame.session()).isEqualTo(session);
        return frame;
    }

    private Frame read() throws IOException {
        int length = in.readInt();
        return new Frame(in.readByte(), in.readInt(), in.readLong(), in.readNBytes(length));
    }
}
