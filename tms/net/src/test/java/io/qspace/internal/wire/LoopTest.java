package io.qspace.internal.wire;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.qspace.testing.Background;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Each request and its answer is one byte, and an answer is noted with the thread that read it. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@SuppressWarnings("FutureReturnValueIgnored")
class LoopTest {
    private final Threads keeper = new Threads("keeper");
    private final Map<Integer, CompletableFuture<Thread>> answers = new ConcurrentHashMap<>();
    private Loop loop;
    private Channel channel;
    private Socket server;

    @BeforeEach
    void connect() throws IOException {
        loop = Loop.start(keeper);
        channel = new NioSocketChannel();
        channel.pipeline().addLast(new SimpleChannelInboundHandler<ByteBuf>() {
            @Override
            protected void channelRead0(ChannelHandlerContext context, ByteBuf bytes) {
                while (bytes.isReadable()) {
                    answers.remove((int) bytes.readByte()).complete(Thread.currentThread());
                }
            }
        });
        loop.register(channel);
        try (ServerSocket entrance = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            channel.connect(entrance.getLocalSocketAddress()).syncUninterruptibly();
            server = entrance.accept();
            server.setTcpNoDelay(true);
        }
    }

    @AfterEach
    void disconnect() throws IOException {
        loop.stop();
        keeper.join();
        server.close();
    }

    @Test
    void aBusyCallerReadsItsOwnAnswers() {
        eventually().until(this::readsItsOwnAnswer);
    }

    @Test
    void aCallerIsRelievedOfALongWait() {
        eventually().until(() -> {
            CompletableFuture<Thread> runner = new CompletableFuture<>();
            CompletableFuture<Thread> answer = expect(1);
            readsItsOwnAnswer();
            loop.pursue(() -> runner.complete(Thread.currentThread()), answer);
            answer(1);
            assertThat(answer.join().getName()).isEqualTo("keeper");
            return runner.join().equals(Thread.currentThread());
        });
    }

    @Test
    void anInterruptStaysWithTheCallerAndSparesTheChannel() {
        CompletableFuture<Thread> answer = expect(1);
        eventually().until(() -> {
            CompletableFuture<Thread> writer = new CompletableFuture<>();
            readsItsOwnAnswer();
            Thread.currentThread().interrupt();
            loop.pursue(
                    () -> {
                        send(9);
                        writer.complete(Thread.currentThread());
                    },
                    writer);
            assertThat(Thread.interrupted()).isTrue();
            return writer.join().equals(Thread.currentThread());
        });

        answer(1);

        assertThat(answer).succeedsWithin(Duration.ofMinutes(1));
        assertThat(channel.isActive()).isTrue();
    }

    @Test
    void aLoopThatItsBorrowerHasLeftRunsItsTimersAndNoticesTheEndOfTheLink() throws IOException {
        eventually().until(this::readsItsOwnAnswer);
        channel.eventLoop().schedule(() -> send(7), 1, MILLISECONDS);
        assertThat(server.getInputStream().read()).isEqualTo(7);

        eventually().until(this::readsItsOwnAnswer);
        server.close();

        channel.closeFuture().awaitUninterruptibly();
        assertThat(channel.isOpen()).isFalse();
    }

    @Test
    void callersOnManyThreadsAllGetTheirAnswers() {
        Background.run(() -> server.getInputStream().transferTo(server.getOutputStream()));
        int rounds = 500;

        var callers = IntStream.range(0, 4)
                .mapToObj(caller -> Background.run(() -> IntStream.range(0, rounds)
                        .mapToObj(round -> {
                            CompletableFuture<Thread> answer = expect(caller);
                            loop.pursue(() -> send(caller), answer);
                            return answer.join();
                        })
                        .toList()))
                .toList();

        assertThat(callers).allSatisfy(caller -> assertThat(caller.result()).hasSize(rounds));
    }

    @Test
    void aLoopThatItsBorrowerStopsClosesItsChannelAndEnds() {
        eventually().until(this::readsItsOwnAnswer);

        loop.pursue(loop::stop, new CompletableFuture<>());
        keeper.join();

        assertThat(channel.isOpen()).isFalse();
        assertThat(channel.eventLoop().isTerminated()).isTrue();
    }

    /** The keeper steps aside after one call, for a next that follows soon enough. */
    private boolean readsItsOwnAnswer() {
        Thread reader = null;
        for (int call = 0; call < 20 && !Thread.currentThread().equals(reader); call++) {
            CompletableFuture<Thread> answer = expect(0);
            loop.pursue(() -> answer(0), answer);
            reader = answer.join();
        }
        return Thread.currentThread().equals(reader);
    }

    private CompletableFuture<Thread> expect(int number) {
        return answers.computeIfAbsent(number, any -> new CompletableFuture<>());
    }

    private void send(int number) {
        channel.writeAndFlush(Unpooled.wrappedBuffer(new byte[] {(byte) number}));
    }

    private void answer(int number) {
        try {
            server.getOutputStream().write(number);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ConditionFactory eventually() {
        return await().atMost(Duration.ofMinutes(1)).pollInSameThread().pollInterval(Duration.ofMillis(1));
    }
}
