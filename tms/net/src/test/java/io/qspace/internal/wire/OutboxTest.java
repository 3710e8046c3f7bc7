package io.qspace.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.MessageToByteEncoder;
import io.qspace.testing.Background;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Random;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The test's thread sends, and is never the event loop's. The socket's buffer is small, so that writes fall short. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@SuppressWarnings("FutureReturnValueIgnored")
class OutboxTest {
    private final Threads keeper = new Threads("keeper");
    private Loop loop;
    private Channel channel;
    private Outbox outbox;
    private Socket far;

    @BeforeEach
    void connect() throws IOException {
        loop = Loop.start(keeper);
        channel = new NioSocketChannel();
        channel.config().setOption(ChannelOption.SO_SNDBUF, 16 << 10);
        channel.config().setOption(ChannelOption.TCP_NODELAY, true);
        loop.register(channel);
        outbox = new Outbox(channel, channel.eventLoop(), () -> {});
        try (ServerSocket entrance = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            channel.connect(entrance.getLocalSocketAddress()).syncUninterruptibly();
            far = entrance.accept();
        }
    }

    @AfterEach
    void disconnect() throws IOException {
        loop.stop();
        keeper.join();
        far.close();
    }

    @Test
    void aSmallFrameLeavesWithoutTheEventLoop() throws IOException {
        outbox.open();
        Semaphore busy = new Semaphore(0);
        channel.eventLoop().execute(busy::acquireUninterruptibly);
        try {
            send(frame(1, 100));

            assertArrives(frame(1, 100));
        } finally {
            busy.release();
        }
    }

    @Test
    void framesOfAllSizesArriveWholeAndInOrderAtAReaderThatLags() {
        outbox.open();
        int[] sizes =
                new Random(1).ints(600, 0, 18).map(bits -> (1 << bits) - 1).toArray();
        Semaphore lead = new Semaphore(8);
        Background<Boolean> reader = Background.run(() -> {
            try {
                for (int number = 0; number < sizes.length; number++, lead.release()) {
                    assertArrives(frame(number, sizes[number]));
                }
                return true;
            } finally {
                lead.release(sizes.length);
            }
        });

        for (int number = 0; number < sizes.length; number++) {
            lead.acquireUninterruptibly();
            send(frame(number, sizes[number]));
        }

        assertThat(reader.result()).isTrue();
    }

    @Test
    void nothingPassesByAHandlerSuchAsTls() throws IOException {
        channel.pipeline().addFirst(new MessageToByteEncoder<ByteBuf>() {
            @Override
            protected void encode(ChannelHandlerContext context, ByteBuf clear, ByteBuf inverted) {
                while (clear.isReadable()) {
                    inverted.writeByte(~clear.readByte());
                }
            }
        });
        outbox.open();

        outbox.add(ByteBuffer.wrap(new byte[] {1, 2}));
        outbox.flush();

        assertThat(far.getInputStream().readNBytes(2)).containsExactly(~1, ~2);
    }

    @Test
    void aWriteThatFailsClosesTheChannel() throws IOException {
        outbox.open();
        ((NioSocketChannel) channel).shutdownOutput().syncUninterruptibly();

        send(frame(1, 100));

        assertThat(channel.closeFuture().awaitUninterruptibly(60_000)).isTrue();
        assertThat(far.getInputStream().read()).isEqualTo(-1);
    }

    private void send(Frame frame) {
        outbox.add(frame);
        outbox.flush();
    }

    private void assertArrives(Frame frame) throws IOException {
        byte[] expected = frame.headerAnd(frame.payload().length);
        assertThat(far.getInputStream().readNBytes(expected.length)).isEqualTo(expected);
    }

    private static Frame frame(int number, int bytes) {
        byte[] payload = new byte[bytes];
        new Random(number).nextBytes(payload);
        return new Frame(Frame.RESULT, 0, number, payload);
    }
}
