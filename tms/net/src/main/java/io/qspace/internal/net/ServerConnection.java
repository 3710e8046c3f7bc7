package io.qspace.internal.net;

import static java.lang.System.Logger.Level.DEBUG;
import static java.lang.System.Logger.Level.WARNING;

import io.netty.channel.Channel;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.codec.Codec;
import io.qspace.internal.codec.Codecs;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.wire.Frame;
import io.qspace.internal.wire.Greeting;
import io.qspace.internal.wire.Wire;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import javax.transaction.xa.XAException;
import org.jspecify.annotations.Nullable;

/**
 * The server's end of a connection. The event loop is this connection's alone, so it makes a call itself unless the
 * call {@linkplain Call#mayWait may wait}; that one gets a worker thread, and none waits behind it. When the link goes,
 * the workers are interrupted, and the session is closed after the last of them.
 */
final class ServerConnection implements Wire.Peer {
    static final int MAX_CALLS = 1024;

    private static final System.Logger LOG = System.getLogger(ServerConnection.class.getName());
    private static final Codec<Call<?>> CALLS = Codecs.of(Call.class);

    private final Channel channel;
    private final ServedSession served;
    private final Executor workers;
    private final Wire wire;
    private final CompletableFuture<Boolean> gone = new CompletableFuture<>();

    /** One for the link and one for each call that a worker has. */
    private final AtomicInteger users = new AtomicInteger(1);

    /** The event loop's. A call stays until its answer is written, which bounds what a deaf client can pile up. */
    private final Map<Long, Work> unanswered = new HashMap<>();

    private @Nullable Future<?> openDue;

    ServerConnection(Channel channel, Door door, Sessions sessions, Executor workers) {
        this.channel = channel;
        this.workers = workers;
        this.wire = new Wire(channel, Frame.MAX_PAYLOAD_BEFORE_OPEN, this);
        this.served = new ServedSession(open -> door.admit(open, channel), sessions, wire);
        // Not channelInactive, which a channel that never finished its TLS handshake may not get.
        channel.closeFuture().addListener(closed -> wire.later(this::abandon));
    }

    void drop() {
        wire.close();
    }

    /** Runs an action once the link is down and the session closed. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void whenGone(Runnable action) {
        gone.thenRun(action);
    }

    void awaitGone() {
        gone.join();
    }

    @Override
    public void connected() {
        openDue =
                channel.eventLoop().schedule(this::closeIfIdle, Greeting.TIME_LIMIT.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void greeted(Greeting greeting) {
        wire.greet();
        greeting.requireSharedVersion();
    }

    @Override
    public void received(Frame frame) {
        switch (frame.type()) {
            case Frame.CALL -> start(frame);
            case Frame.INTERRUPT -> {
                Work work = unanswered.get(frame.call());
                if (work != null) {
                    work.interrupt();
                }
            }
            default -> throw new IllegalArgumentException("a client sent a frame of type " + frame.type());
        }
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

    private void abandon() {
        if (openDue != null) {
            openDue.cancel(false);
        }
        unanswered.values().forEach(Work::interrupt);
        leave();
    }

    private void start(Frame frame) {
        long number = frame.call();
        Work work = new Work();
        if (unanswered.size() >= (served.isOpened() ? MAX_CALLS : 1)) {
            throw new IllegalArgumentException("a client has too many calls unanswered");
        }
        if (unanswered.putIfAbsent(number, work) != null) {
            throw new IllegalArgumentException("call " + number + " is in progress already");
        }
        Call<?> call;
        try {
            call = CALLS.decode(frame.payload());
        } catch (Codecs.UnknownKindException e) {
            send(refuse(number, Refusal.of(unknown(e))));
            return;
        }
        if (call.mayWait()) {
            handOver(number, call, work);
        } else {
            send(answer(number, call));
        }
    }

    private void handOver(long number, Call<?> call, Work work) {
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
            send(answer(number, call));
        } catch (RuntimeException | Error e) {
            wire.fail(e);
        } finally {
            work.end();
            leave();
        }
    }

    private Frame answer(long number, Call<?> call) {
        try {
            Object result = call.perform(served);
            return new Frame(Frame.RESULT, number, Codecs.of(call.resultType()).encode(result));
        } catch (Codecs.UnknownKindException e) {
            return refuse(number, Refusal.of(unknown(e)));
        } catch (QSpaceException e) {
            return refuse(number, Refusal.of(e));
        } catch (XAException e) {
            return refuse(number, Refusal.of(e));
        }
    }

    /** A client has one try at a session. */
    private void send(Frame answer) {
        long number = answer.call();
        wire.send(answer, () -> {
            unanswered.remove(number);
            if (!served.isOpened()) {
                wire.close();
            }
        });
    }

    private static QSpaceException unknown(Codecs.UnknownKindException kind) {
        return new QSpaceException(
                Reason.UNSUPPORTED_FORMAT,
                "The server does not know %s; use the same QSpace release on both sides".formatted(kind.getMessage()));
    }

    private static Frame refuse(long number, Refusal refusal) {
        return new Frame(Frame.REFUSAL, number, Refusal.CODEC.encode(refusal));
    }

    /** Opening may have to recover the space, and that is not the client's delay. */
    private void closeIfIdle() {
        if (!served.isOpened() && unanswered.isEmpty()) {
            wire.close();
        }
    }

    private void leave() {
        if (users.decrementAndGet() == 0) {
            try {
                served.close();
            } catch (RuntimeException e) {
                LOG.log(WARNING, "The session of a lost connection did not close cleanly", e);
            } finally {
                gone.complete(true);
            }
        }
    }
}
