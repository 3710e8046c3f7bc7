package io.qspace.internal.net;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.socket.nio.NioDomainSocketChannel;
import io.qspace.api.QSpaceException;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import javax.transaction.xa.XAException;
import org.jspecify.annotations.Nullable;

/** The client's end of a connection, which matches answers to calls. Its monitor guards its state. Thread-safe. */
final class ClientConnection implements Wire.Peer, AutoCloseable {
    private static final Codec<Call<?>> CALLS = Codecs.of(Call.class);

    /** There will be no answer. */
    static final class LinkLostException extends IOException {
        private static final long serialVersionUID = 1L;

        /** Whether the server may have got the call. */
        final boolean inFlight;

        LinkLostException(boolean inFlight, @Nullable Throwable cause) {
            super(cause == null ? "the other side closed the connection" : cause.getMessage(), cause);
            this.inFlight = inFlight;
        }
    }

    private final Loop loop = new Loop("qspace-client");
    private final Channel channel = new NioDomainSocketChannel();
    private final Wire wire = new Wire(channel, Frame.MAX_PAYLOAD, this);
    private final CountDownLatch greetedOrLost = new CountDownLatch(1);

    private final Map<Long, CompletableFuture<Frame>> unanswered = new HashMap<>();
    private long lastCall;
    private boolean ended;
    private @Nullable Throwable cause;

    private ClientConnection() {}

    /** Connects and exchanges greetings. A server of another version is a {@link QSpaceException}. */
    static ClientConnection to(Path socket) throws IOException, InterruptedException {
        ClientConnection connection = new ClientConnection();
        try {
            connection.connect(socket);
            return connection;
        } catch (IOException | InterruptedException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    /** Makes a call, and throws what it threw. An interrupt is passed on to it, and it decides whether to give up. */
    <R> R call(Call<R> call) throws LinkLostException, XAException {
        Frame request = new Frame(Frame.CALL, nextNumber(), CALLS.encode(call));
        CompletableFuture<Frame> promised = expect(request.call());
        wire.send(request, () -> {});
        Frame answer = await(request.call(), promised);
        Refusal refusal;
        try {
            if (answer.type() == Frame.RESULT) {
                return Codecs.<R>of(call.resultType()).decode(answer.payload());
            }
            refusal = Refusal.CODEC.decode(answer.payload());
        } catch (RuntimeException e) {
            throw drop(e);
        }
        if (refusal.isXa()) {
            throw refusal.toXaException();
        }
        throw refusal.toException();
    }

    /** Gives up on a server whose answer makes no sense. */
    LinkLostException drop(Throwable fault) {
        wire.fail(fault);
        closed(fault);
        return new LinkLostException(true, fault);
    }

    /** Takes no more calls, lets those in progress get their answers, and disconnects. */
    @Override
    public void close() {
        List<CompletableFuture<Frame>> inProgress;
        synchronized (this) {
            ended = true;
            inProgress = List.copyOf(unanswered.values());
        }
        inProgress.forEach(answer -> answer.handle((frame, lost) -> true).join());
        loop.close();
    }

    @Override
    public void greeted() {
        greetedOrLost.countDown();
    }

    @Override
    public void received(Frame frame) {
        if (frame.type() != Frame.RESULT && frame.type() != Frame.REFUSAL) {
            throw new IllegalArgumentException("the server sent a frame of type " + frame.type());
        }
        CompletableFuture<Frame> answer;
        synchronized (this) {
            answer = unanswered.remove(frame.call());
        }
        if (answer == null) {
            throw new IllegalArgumentException("the server answered call " + frame.call() + ", which nobody awaits");
        }
        answer.complete(frame);
    }

    @Override
    public void closed(@Nullable Throwable failure) {
        List<CompletableFuture<Frame>> orphans;
        synchronized (this) {
            ended = true;
            cause = cause == null ? failure : cause;
            orphans = List.copyOf(unanswered.values());
            unanswered.clear();
        }
        orphans.forEach(answer -> answer.cancel(false));
        greetedOrLost.countDown();
        loop.stop();
    }

    private void connect(Path socket) throws IOException, InterruptedException {
        loop.register(channel);
        ChannelFuture connected =
                channel.connect(UnixDomainSocketAddress.of(socket)).await();
        if (!connected.isSuccess()) {
            throw new IOException(connected.cause().getMessage(), connected.cause());
        }
        if (!greetedOrLost.await(Greeting.TIME_LIMIT.toMillis(), TimeUnit.MILLISECONDS)) {
            throw new IOException("no greeting came in " + Greeting.TIME_LIMIT.toSeconds() + " seconds");
        }
        requireLink();
    }

    private synchronized void requireLink() throws LinkLostException {
        if (cause instanceof QSpaceException version && lastCall == 0) {
            throw new QSpaceException(version.reason(), String.valueOf(version.getMessage()));
        }
        if (ended) {
            throw new LinkLostException(false, cause);
        }
    }

    private synchronized long nextNumber() {
        return ++lastCall;
    }

    private synchronized CompletableFuture<Frame> expect(long number) throws LinkLostException {
        requireLink();
        CompletableFuture<Frame> answer = new CompletableFuture<>();
        unanswered.put(number, answer);
        return answer;
    }

    private Frame await(long number, CompletableFuture<Frame> answer) throws LinkLostException {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return answer.get();
                } catch (InterruptedException e) {
                    interrupted = true;
                    wire.send(new Frame(Frame.INTERRUPT, number, new byte[0]), () -> {});
                } catch (ExecutionException | CancellationException e) {
                    throw lostInFlight();
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private synchronized LinkLostException lostInFlight() {
        return new LinkLostException(true, cause);
    }
}
