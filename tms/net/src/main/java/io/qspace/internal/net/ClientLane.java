package io.qspace.internal.net;

import io.qspace.api.QSpaceException;
import io.qspace.internal.codec.Codec;
import io.qspace.internal.codec.Codecs;
import io.qspace.internal.wire.Frame;
import io.qspace.internal.wire.Loop;
import io.qspace.internal.wire.Wire;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import javax.transaction.xa.XAException;
import org.jspecify.annotations.Nullable;

/** One session's share of a connection, which matches answers to calls. Its monitor guards its state. Thread-safe. */
final class ClientLane implements AutoCloseable {
    private static final Codec<Call<?>> CALLS = Codecs.of(Call.class);
    private static final Duration LINGER = Duration.ofMillis(20);

    /** The JDK keeps a copy's buffers with the thread that wrote, so an application's thread writes only this much. */
    private static final int MAX_BORROWER_BYTES = 64 << 10;

    private final ClientConnection connection;
    private final int number;
    private final Loop loop;
    private final Wire wire;
    private final CompletableFuture<Boolean> admission = new CompletableFuture<>();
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

    ClientLane(ClientConnection connection, int number, Loop loop, Wire wire) {
        this.connection = connection;
        this.number = number;
        this.loop = loop;
        this.wire = wire;
    }

    ClientConnection connection() {
        return connection;
    }

    /** Returns what is done once the server has taken an added lane, or the lane has ended. */
    Future<?> admission() {
        return admission;
    }

    /** Gives an added lane up unless the server takes it in time. */
    boolean awaitAdmission(Duration patience) throws InterruptedException {
        boolean admitted = false;
        try {
            admitted = admission.get(patience.toNanos(), TimeUnit.NANOSECONDS);
            return admitted;
        } catch (ExecutionException | TimeoutException e) {
            return false;
        } finally {
            if (!admitted) {
                abort();
            }
        }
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
            loop.entrustToKeeper(this::flush, answer);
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
            unsent.add(new Frame(Frame.INTERRUPT, number, call, new byte[0]));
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
        ended(fault);
        return new LinkLostException(true, fault);
    }

    /** Takes no more calls, lets those in progress get their answers, and leaves the connection. */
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

    /** Leaves the connection, and fails the calls in progress. */
    void abort() {
        synchronized (this) {
            ended = true;
        }
        ended(null);
        connection.joinIfDeserted();
    }

    void received(Frame frame) {
        switch (frame.type()) {
            case Frame.RESULT, Frame.REFUSAL ->
                takeUnanswered(frame.call()).ifPresent(answer -> answer.complete(frame));
            case Frame.BEGIN -> admission.complete(true);
            case Frame.END -> ended(new IOException("the server ended the session"));
            case Frame.FAREWELL -> {
                synchronized (this) {
                    dismissed = true;
                }
                ended(new IOException("the server is shutting down"));
            }
            default -> throw new IllegalArgumentException("the server sent a frame of type " + frame.type());
        }
    }

    void ended(@Nullable Throwable failure) {
        List<CompletableFuture<Frame>> orphans;
        boolean unexpected;
        synchronized (this) {
            unexpected = !ended;
            ended = true;
            cause = cause == null ? failure : cause;
            orphans = List.copyOf(unanswered.values());
            unanswered.clear();
            unsent.clear();
        }
        if (unexpected) {
            loss.complete(new LinkLostException(false, failure));
        }
        orphans.forEach(answer -> answer.cancel(false));
        admission.complete(false);
        connection.remove(number);
    }

    synchronized void requireLink() throws LinkLostException {
        if (cause instanceof QSpaceException version && lastCall == 0) {
            throw new QSpaceException(version.reason(), String.valueOf(version.getMessage()));
        }
        if (ended) {
            throw new LinkLostException(false, cause);
        }
    }

    private synchronized Optional<CompletableFuture<Frame>> takeUnanswered(long call) {
        CompletableFuture<Frame> answer = unanswered.remove(call);
        if (answer == null && !ended) {
            throw new IllegalArgumentException("the server answered call " + call + ", which nobody awaits");
        }
        return Optional.ofNullable(answer);
    }

    private synchronized boolean hasMuchUnsent() {
        return unsentBytes > MAX_BORROWER_BYTES;
    }

    /** On the event loop, which keeps the calls in order. */
    private void flush() {
        try {
            takeUnsent().forEach(wire::post);
            wire.flushSoon();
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

    @SuppressWarnings("FutureReturnValueIgnored") // A failure closes the channel.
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
        unsent.add(new Frame(Frame.CALL, number, pending.number(), payload));
        unsentBytes += payload.length;
        unanswered.put(pending.number(), pending.answer());
        return pending;
    }
}
