package io.qspace.internal.net;

import static java.lang.System.Logger.Level.DEBUG;
import static java.lang.System.Logger.Level.WARNING;

import io.netty.channel.Channel;
import io.qspace.internal.codec.Codec;
import io.qspace.internal.codec.Codecs;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.wire.Frame;
import io.qspace.internal.wire.Greeting;
import io.qspace.internal.wire.Wire;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The server's end of a connection. The event loop is this connection's alone and owns its state, so it makes calls
 * itself, in order. One that {@linkplain Call#mayWait has to wait} gets a worker thread, and none waits behind it. An XA
 * call's wait for the disk is left to the {@link Finisher}, and the next call does wait for that. When the link goes, the
 * workers are interrupted, and the session is closed after the last of them.
 */
final class ServerConnection implements Wire.Peer {
    static final int MAX_CALLS = 1024;

    /** Calls are read up to this much while they are held back, since the client's heartbeats come among them. */
    private static final int MAX_HELD_BYTES = 1 << 20;

    /** Another session may be the one that finishes this one's branch. */
    private static final Duration TRANSACTION_POLL = Duration.ofMillis(20);

    private static final System.Logger LOG = System.getLogger(ServerConnection.class.getName());
    private static final Codec<Call<?>> CALLS = Codecs.of(Call.class);

    private enum Stage {
        SERVING,
        /** It serves until the client is outside a transaction. */
        FINISHING,
        /** It starts no call, and awaits those in progress. */
        LEAVING,
        /** It has said farewell, or has dropped the link. */
        LEFT
    }

    private final Channel channel;
    private final ServedSession served;
    private final Executor workers;
    private final Finisher finisher;
    private final Wire wire;
    private final CompletableFuture<Boolean> gone = new CompletableFuture<>();

    /** One for the link and one for each call that a worker has. */
    private final AtomicInteger users = new AtomicInteger(1);

    /** A call stays until its answer is posted, or left to the finisher. */
    private final Map<Long, Work> unanswered = new HashMap<>();

    /** Calls wait here while the client is not taking its answers, so that those cannot pile up. */
    private final Deque<Frame> held = new ArrayDeque<>();

    /** Whether the finisher has posted the answer to the last call that it was left. It flushes after that. */
    private CompletableFuture<Boolean> lastPosted = CompletableFuture.completedFuture(true);

    private long heldBytes;
    private volatile Stage stage = Stage.SERVING;

    ServerConnection(Channel channel, Door door, Sessions sessions, Executor workers, Finisher finisher) {
        this.channel = channel;
        this.workers = workers;
        this.finisher = finisher;
        this.wire = new Wire(channel, Frame.MAX_PAYLOAD_BEFORE_OPEN, this);
        this.served = new ServedSession(open -> door.admit(open, channel), sessions, wire);
        // Not channelInactive, which a channel that never finished its TLS handshake may not get.
        channel.closeFuture().addListener(closed -> wire.later(this::abandon));
    }

    void drop() {
        wire.onLoop(() -> {
            stage = Stage.LEFT;
            wire.close();
        });
    }

    /** Has a client disconnect once it is outside a transaction, knowing what became of each call. Drops anyone else. */
    void takeLeave() {
        wire.onLoop(() -> {
            if (!served.isClient()) {
                drop();
            } else if (stage == Stage.SERVING) {
                stage = Stage.FINISHING;
                pollTransaction();
            }
        });
    }

    /** Runs an action once the link is down and the session closed. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void whenGone(Runnable action) {
        gone.thenRun(action);
    }

    void awaitGone() {
        gone.join();
    }

    void awaitGone(Duration limit) {
        try {
            gone.get(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException e) {
            LOG.log(DEBUG, "The client at {0} did not leave in time", channel.remoteAddress());
        }
    }

    @Override
    public void connected() {
        wire.after(Greeting.TIME_LIMIT, this::closeIfIdle);
    }

    @Override
    public void greeted(Greeting greeting) {
        wire.greet();
        greeting.requireSharedVersion();
    }

    @Override
    public void received(Frame frame) {
        switch (frame.type()) {
            case Frame.CALL -> take(frame);
            case Frame.INTERRUPT -> {
                Work work = unanswered.get(frame.call());
                if (work != null) {
                    work.interrupt();
                }
            }
            default -> throw new IllegalArgumentException("a client sent a frame of type " + frame.type());
        }
    }

    /** The answers to calls that came together leave together. */
    @Override
    public void caughtUp() {
        if (!isHeldUp()) {
            wire.flush();
        }
    }

    /** A disk that hangs should send the client elsewhere, as it does when the event loop is the one that waits. */
    @Override
    public boolean isHeldUp() {
        return !lastPosted.isDone();
    }

    @Override
    public void unclogged() {
        startHeld();
        caughtUp();
    }

    @Override
    public void closed(@Nullable Throwable cause) {
        if (cause != null) {
            LOG.log(
                    cause instanceof IOException ? DEBUG : WARNING,
                    "Dropped the connection from " + channel.remoteAddress(),
                    cause);
        }
    }

    private void take(Frame call) {
        if (!takesCalls()) {
            return;
        }
        if (unanswered.size() >= (served.isOpened() ? MAX_CALLS : 1)) {
            throw new IllegalArgumentException("a client has too many calls unanswered");
        }
        if (unanswered.putIfAbsent(call.call(), new Work()) != null) {
            throw new IllegalArgumentException("call " + call.call() + " is in progress already");
        }
        held.add(call);
        heldBytes += call.payload().length;
        startHeld();
    }

    private boolean takesCalls() {
        return stage == Stage.SERVING || stage == Stage.FINISHING;
    }

    private void startHeld() {
        try {
            while (!held.isEmpty() && awaitFinisher() && channel.isWritable() && channel.isActive()) {
                Frame call = held.remove();
                heldBytes -= call.payload().length;
                start(call.call(), call.payload());
                leaveIfFinished();
            }
            channel.config().setAutoRead(heldBytes < MAX_HELD_BYTES);
        } catch (RuntimeException | Error e) {
            wire.fail(e);
        }
    }

    private void start(long number, byte[] payload) {
        Call<?> call;
        try {
            call = CALLS.decode(payload);
        } catch (Codecs.UnknownKindException e) {
            if (served.maySendAhead()) {
                // It could be a send, whose transaction must not commit without it.
                throw e;
            }
            post(Answers.toUnknown(number, e));
            return;
        }
        if (call instanceof Call.Staging<?> staging) {
            finish(number, Answers.staging(number, staging, served));
        } else {
            Answers.atOnce(number, call, served).ifPresentOrElse(this::post, () -> handOver(number, call));
        }
    }

    private void finish(long number, Answers.Awaited awaited) {
        if (!awaited.needsDisk()) {
            post(awaited.answer().get());
            return;
        }
        CompletableFuture<Boolean> posted = new CompletableFuture<>();
        finisher.run(() -> {
            try {
                wire.post(awaited.answer().get());
                // Before the flush, or the client's next call could find it unfinished and have to sleep.
                posted.complete(true);
                wire.flush();
            } catch (RuntimeException | Error e) {
                posted.complete(false);
                wire.fail(e);
            }
        });
        lastPosted = posted;
        unanswered.remove(number);
    }

    /** Returns false if the finisher has no answer, and is ending the link. */
    private boolean awaitFinisher() {
        return lastPosted.join();
    }

    private void handOver(long number, Call<?> call) {
        Work work = Objects.requireNonNull(unanswered.get(number));
        work.isCommand = call instanceof Call.Administer;
        users.incrementAndGet();
        try {
            workers.execute(() -> serve(number, call, work));
        } catch (RuntimeException | Error e) {
            users.decrementAndGet();
            throw e;
        }
    }

    /** After an unforeseen failure nothing is known of the call's effect, which is just what a lost link says. */
    private void serve(long number, Call<?> call, Work work) {
        work.begin();
        try {
            Frame answer = Answers.to(number, call, served);
            if (stage == Stage.LEAVING && Answers.isInterruption(answer)) {
                wire.onLoop(() -> answered(number));
            } else {
                wire.onLoop(() -> {
                    post(answer);
                    wire.flush();
                });
            }
        } catch (RuntimeException | Error e) {
            wire.fail(e);
        } finally {
            work.end();
            release();
        }
    }

    private void post(Frame answer) {
        wire.post(answer);
        answered(answer.call());
    }

    private void answered(long number) {
        unanswered.remove(number);
        if (!served.isOpened()) {
            // A client has one try at a session.
            wire.flush();
            wire.close();
        }
        sayFarewellIfDone();
    }

    private void pollTransaction() {
        leaveIfFinished();
        if (stage == Stage.FINISHING) {
            wire.after(TRANSACTION_POLL, this::pollTransaction);
        }
    }

    private void leaveIfFinished() {
        if (stage == Stage.FINISHING && awaitFinisher() && !served.isInTransaction()) {
            stage = Stage.LEAVING;
            held.forEach(call -> unanswered.remove(call.call()));
            held.clear();
            heldBytes = 0;
            channel.config().setAutoRead(true);
            unanswered.values().stream().filter(work -> !work.isCommand).forEach(Work::interrupt);
            sayFarewellIfDone();
        }
    }

    /** The client is the one to close, since a close with its calls unread could reset the link and lose the farewell. */
    private void sayFarewellIfDone() {
        if (stage == Stage.LEAVING && unanswered.isEmpty()) {
            stage = Stage.LEFT;
            wire.send(new Frame(Frame.FAREWELL, 0, new byte[0]));
        }
    }

    /** Opening may have to recover the space, and that is not the client's delay. */
    private void closeIfIdle() {
        if (!served.isOpened() && unanswered.isEmpty()) {
            wire.close();
        }
    }

    private void abandon() {
        unanswered.values().forEach(Work::interrupt);
        awaitFinisher();
        release();
    }

    private void release() {
        if (users.decrementAndGet() == 0) {
            try {
                served.close(stage != Stage.LEFT);
            } catch (RuntimeException e) {
                LOG.log(WARNING, "The session of a lost connection did not close cleanly", e);
            } finally {
                gone.complete(true);
            }
        }
    }
}
