package io.qspace.internal.net;

import io.netty.channel.Channel;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelFuture;
import io.netty.channel.socket.nio.NioDomainSocketChannel;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.codec.Codec;
import io.qspace.internal.codec.Codecs;
import io.qspace.internal.port.Arrival;
import io.qspace.internal.tls.SpaceTls;
import io.qspace.internal.wire.Footprints;
import io.qspace.internal.wire.Frame;
import io.qspace.internal.wire.Greeting;
import io.qspace.internal.wire.Loop;
import io.qspace.internal.wire.Threads;
import io.qspace.internal.wire.Wire;
import java.io.IOException;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.transaction.xa.XAException;
import org.jspecify.annotations.Nullable;

/** The client's end of a connection, which matches answers to calls. Its monitor guards its state. Thread-safe. */
final class ClientConnection implements Wire.Peer, AutoCloseable {
    private static final Codec<Call<?>> CALLS = Codecs.of(Call.class);
    private static final Duration LINGER = Duration.ofMillis(20);

    /** The JDK keeps a copy's buffers with the thread that wrote, so an application's thread writes only this much. */
    private static final int MAX_BORROWER_BYTES = 64 << 10;

    private final Threads thread = new Threads("qspace-client");
    private final Loop loop;
    private final Channel channel;
    private final Wire wire;
    private final CountDownLatch greetedOrLost = new CountDownLatch(1);
    private final CompletableFuture<LinkLostException> loss = new CompletableFuture<>();
    private final AtomicBoolean lingering = new AtomicBoolean();

    private final Map<Long, CompletableFuture<Frame>> unanswered = new HashMap<>();
    private final List<Frame> unsent = new ArrayList<>();
    private long unsentBytes;
    private long lastCall;
    private boolean ended;

    /** The server has said farewell. */
    private boolean dismissed;

    private @Nullable Throwable cause;

    private ClientConnection(Supplier<Channel> channels) throws IOException {
        loop = Loop.start(thread);
        try {
            channel = channels.get();
        } catch (ChannelException e) {
            loop.stop();
            throw new IOException(Objects.requireNonNullElse(e.getCause(), e).getMessage(), e);
        }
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
        Footprints footprints = Footprints.fromHere();
        try {
            ClientConnection connection = new ClientConnection(channels);
            connection.connectOrClose(preparation, address, Greeting.patienceWith(heartbeat));
            return connection;
        } finally {
            footprints.erase();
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

    /** Makes a call, and throws what it threw. */
    <R> R call(Call<R> call) throws LinkLostException, XAException {
        return enqueue(call, CALLS.encode(call)).result();
    }

    /** Makes a call that is sent with the next one, or by itself if none comes soon. */
    <R> PendingCall<R> defer(Call<R> call) throws LinkLostException {
        return defer(call, CALLS.encode(call));
    }

    /** Defers a call, unless it has more than so many bytes. */
    <R> Optional<PendingCall<R>> deferIfWithin(int maxBytes, Call<R> call) throws LinkLostException {
        byte[] payload = CALLS.encode(call);
        return payload.length <= maxBytes ? Optional.of(defer(call, payload)) : Optional.empty();
    }

    /** Sends what is unsent, and sees to it that an answer is read when it comes. */
    void pursue(CompletableFuture<Frame> answer) {
        if (hasMuchUnsent()) {
            loop.entrust(this::flush, answer);
        } else {
            loop.pursue(this::flush, answer);
        }
    }

    /** Returns once an answer has come, or the link has gone. */
    void settle(CompletableFuture<Frame> answer) {
        if (!answer.isDone()) {
            pursue(answer);
            answer.handle((frame, lost) -> true).join();
        }
    }

    void interrupt(long call) {
        synchronized (this) {
            unsent.add(new Frame(Frame.INTERRUPT, call, new byte[0]));
        }
        wire.later(this::flush);
    }

    synchronized LinkLostException lossOfUnanswered() {
        return new LinkLostException(!dismissed, cause);
    }

    /** Runs an action, perhaps on the event loop, if the link ends before this side closes it. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void whenLost(Consumer<LinkLostException> action) {
        loss.thenAccept(action);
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
        inProgress.forEach(this::settle);
        abort();
    }

    /** Disconnects, and fails the calls in progress. */
    void abort() {
        synchronized (this) {
            ended = true;
        }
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
        if (frame.type() == Frame.FAREWELL) {
            synchronized (this) {
                dismissed = true;
            }
            closed(new IOException("the server is shutting down"));
            return;
        }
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
        boolean unexpected;
        synchronized (this) {
            unexpected = !ended;
            ended = true;
            cause = cause == null ? failure : cause;
            orphans = List.copyOf(unanswered.values());
            unanswered.clear();
        }
        if (unexpected) {
            loss.complete(new LinkLostException(false, failure));
        }
        orphans.forEach(answer -> answer.cancel(false));
        greetedOrLost.countDown();
        loop.stop();
    }

    private void connectOrClose(Consumer<Channel> preparation, SocketAddress address, Duration patience)
            throws IOException {
        try {
            connect(preparation, address, patience);
        } catch (InterruptedException e) {
            close();
            Thread.currentThread().interrupt();
            throw new QSpaceException(Reason.INTERRUPTED, "Interrupted while connecting to " + address, e);
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private void connect(Consumer<Channel> preparation, SocketAddress address, Duration patience)
            throws IOException, InterruptedException {
        try {
            preparation.accept(channel);
        } finally {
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

    private synchronized boolean hasMuchUnsent() {
        return unsentBytes > MAX_BORROWER_BYTES;
    }

    /** On the event loop, which keeps the calls in order. */
    private void flush() {
        try {
            takeUnsent().forEach(wire::post);
            wire.flush();
        } catch (RuntimeException | Error e) {
            // A commit must not follow a send that was dropped.
            wire.fail(e);
        }
    }

    private synchronized List<Frame> takeUnsent() {
        List<Frame> frames = List.copyOf(unsent);
        unsent.clear();
        unsentBytes = 0;
        return frames;
    }

    private synchronized void requireLink() throws LinkLostException {
        if (cause instanceof QSpaceException version && lastCall == 0) {
            throw new QSpaceException(version.reason(), String.valueOf(version.getMessage()));
        }
        if (ended) {
            throw new LinkLostException(false, cause);
        }
    }

    private <R> PendingCall<R> defer(Call<R> call, byte[] payload) throws LinkLostException {
        PendingCall<R> pending = enqueue(call, payload);
        if (lingering.compareAndSet(false, true)) {
            wire.after(LINGER, () -> {
                lingering.set(false);
                flush();
            });
        }
        return pending;
    }

    private synchronized <R> PendingCall<R> enqueue(Call<R> call, byte[] payload) throws LinkLostException {
        requireLink();
        PendingCall<R> pending = new PendingCall<>(this, ++lastCall, call, new CompletableFuture<>());
        unsent.add(new Frame(Frame.CALL, pending.number(), payload));
        unsentBytes += payload.length;
        unanswered.put(pending.number(), pending.answer());
        return pending;
    }
}
