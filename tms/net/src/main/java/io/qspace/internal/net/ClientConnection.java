package io.qspace.internal.net;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.socket.nio.NioDomainSocketChannel;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.codec.Codec;
import io.qspace.internal.codec.Codecs;
import io.qspace.internal.port.Arrival;
import io.qspace.internal.tls.SpaceTls;
import io.qspace.internal.wire.Frame;
import io.qspace.internal.wire.Greeting;
import io.qspace.internal.wire.Loop;
import io.qspace.internal.wire.Threads;
import io.qspace.internal.wire.Wire;
import java.io.IOException;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.transaction.xa.XAException;
import org.jspecify.annotations.Nullable;

/** The client's end of a connection, which matches answers to calls. Its monitor guards its state. Thread-safe. */
final class ClientConnection implements Wire.Peer, AutoCloseable {
    private static final Codec<Call<?>> CALLS = Codecs.of(Call.class);

    private final Threads thread;
    private final Loop loop;
    private final Channel channel;
    private final Wire wire;
    private final CountDownLatch greetedOrLost = new CountDownLatch(1);

    private final Map<Long, CompletableFuture<Frame>> unanswered = new HashMap<>();
    private long lastCall;
    private boolean ended;
    private @Nullable Throwable cause;

    private ClientConnection(Supplier<Channel> channels) {
        thread = new Threads("qspace-client");
        loop = new Loop(thread);
        channel = channels.get();
        wire = new Wire(channel, Frame.MAX_PAYLOAD, this);
    }

    /**
     * Connects and exchanges greetings. A server of another version is a {@link QSpaceException}.
     *
     * @param heartbeat if not zero, a server that does not greet is given no longer than a silent one would be
     */
    static ClientConnection to(
            Supplier<Channel> channels, Consumer<Channel> preparation, SocketAddress address, Duration heartbeat)
            throws IOException {
        ClientConnection connection = new ClientConnection(channels);
        try {
            connection.connect(preparation, address, Greeting.patienceWith(heartbeat));
            return connection;
        } catch (InterruptedException e) {
            connection.close();
            Thread.currentThread().interrupt();
            throw new QSpaceException(Reason.INTERRUPTED, "Interrupted while connecting to " + address, e);
        } catch (IOException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    static ClientConnection toOwner(SocketAddress socket) throws IOException {
        return to(NioDomainSocketChannel::new, channel -> {}, socket, Duration.ZERO);
    }

    void beatEvery(Duration interval) {
        wire.beatEvery(interval);
    }

    Optional<Arrival.Tls> tls() {
        return SpaceTls.factsOf(channel);
    }

    synchronized boolean isOpen() {
        return !ended;
    }

    /** Makes a call that XA has no part in. */
    <R> R callOutsideXa(Call<R> call) throws LinkLostException {
        try {
            return call(call);
        } catch (XAException e) {
            throw drop(e);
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
        abort();
    }

    /** Disconnects, and fails the calls in progress. */
    void abort() {
        closed(null);
        thread.join();
    }

    @Override
    public void connected() {
        wire.greet();
    }

    @Override
    public void greeted(Greeting greeting) {
        greeting.requireSharedVersion();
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

    private void connect(Consumer<Channel> preparation, SocketAddress address, Duration patience)
            throws IOException, InterruptedException {
        try {
            preparation.accept(channel);
        } finally {
            // Only a loop can close the channel.
            loop.register(channel);
        }
        ChannelFuture connected = channel.connect(address).await();
        if (!connected.isSuccess()) {
            // Netty's own exception only adds the address, which the caller knows.
            Throwable refusal = Objects.requireNonNullElse(connected.cause().getCause(), connected.cause());
            throw new IOException(refusal.getMessage(), refusal);
        }
        if (!greetedOrLost.await(patience.toMillis(), TimeUnit.MILLISECONDS)) {
            throw new IOException("no greeting came in " + patience.toMillis() + " ms");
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
