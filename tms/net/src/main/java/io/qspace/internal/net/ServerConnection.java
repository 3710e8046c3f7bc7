package io.qspace.internal.net;

import static java.lang.System.Logger.Level.DEBUG;
import static java.lang.System.Logger.Level.WARNING;

import io.netty.channel.Channel;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import javax.transaction.xa.XAException;
import org.jspecify.annotations.Nullable;

/**
 * The server's end of a connection. Each call gets a worker thread, so none waits behind another. When the link goes,
 * the calls are interrupted, and the session is closed after the last of them.
 */
final class ServerConnection implements Wire.Peer {
    static final int MAX_CALLS = 1024;

    private static final System.Logger LOG = System.getLogger(ServerConnection.class.getName());
    private static final Codec<Call<?>> CALLS = Codecs.of(Call.class);

    private final ServedSession served;
    private final Executor workers;
    private final Wire wire;

    /** One for the link and one for each call that is running. */
    private final AtomicInteger users = new AtomicInteger(1);

    /** The event loop's. A call stays until its answer is written, which bounds what a deaf client can pile up. */
    private final Map<Long, Work> unanswered = new HashMap<>();

    private @Nullable Future<?> openDue;

    ServerConnection(Channel channel, ServedSession served, Executor workers) {
        this.served = served;
        this.workers = workers;
        this.wire = new Wire(channel, Frame.MAX_PAYLOAD_BEFORE_OPEN, this);
    }

    @Override
    public void connected(Channel channel) {
        openDue =
                channel.eventLoop().schedule(this::closeIfIdle, Greeting.TIME_LIMIT.toMillis(), TimeUnit.MILLISECONDS);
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
        if (openDue != null) {
            openDue.cancel(false);
        }
        unanswered.values().forEach(Work::interrupt);
        workers.execute(this::leave);
        if (cause != null) {
            LOG.log(cause instanceof IOException ? DEBUG : WARNING, "Dropped a connection to " + served, cause);
        }
    }

    private void start(Frame frame) {
        Work work = new Work();
        if (unanswered.size() >= (served.isOpened() ? MAX_CALLS : 1)) {
            throw new IllegalArgumentException("a client has too many calls unanswered");
        }
        if (unanswered.putIfAbsent(frame.call(), work) != null) {
            throw new IllegalArgumentException("call " + frame.call() + " is in progress already");
        }
        users.incrementAndGet();
        try {
            workers.execute(() -> serve(frame, work));
        } catch (RuntimeException | Error e) {
            users.decrementAndGet();
            throw e;
        }
    }

    /** After an unforeseen failure nothing is known of the call's effect, which is just what a lost link says. */
    private void serve(Frame request, Work work) {
        work.begin();
        try {
            long number = request.call();
            wire.send(answer(request), () -> unanswered.remove(number));
        } catch (RuntimeException | Error e) {
            wire.fail(e);
        } finally {
            work.end();
            leave();
        }
    }

    private Frame answer(Frame request) {
        Call<?> call;
        try {
            call = CALLS.decode(request.payload());
        } catch (Codecs.UnknownKindException e) {
            String message = "The owner of %s does not know %s; use the same QSpace release on both sides"
                    .formatted(served, e.getMessage());
            return refuse(request, Refusal.of(new QSpaceException(Reason.UNSUPPORTED_FORMAT, message)));
        }
        try {
            Object result = call.perform(served);
            if (served.isOpened()) {
                wire.acceptPayloadsOf(Frame.MAX_PAYLOAD);
            }
            return new Frame(
                    Frame.RESULT, request.call(), Codecs.of(call.resultType()).encode(result));
        } catch (QSpaceException e) {
            return refuse(request, Refusal.of(e));
        } catch (XAException e) {
            return refuse(request, Refusal.of(e));
        }
    }

    private static Frame refuse(Frame request, Refusal refusal) {
        return new Frame(Frame.REFUSAL, request.call(), Refusal.CODEC.encode(refusal));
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
            } catch (QSpaceException e) {
                LOG.log(WARNING, "A lost session of " + served + " did not close cleanly", e);
            }
        }
    }

    /** Passes an interrupt to a call's thread, whether it comes before, while or after the call runs. */
    private static final class Work {
        private @Nullable Thread thread;
        private boolean interrupted;

        synchronized void begin() {
            thread = Thread.currentThread();
            if (interrupted) {
                thread.interrupt();
            }
        }

        synchronized void interrupt() {
            interrupted = true;
            if (thread != null) {
                thread.interrupt();
            }
        }

        synchronized void end() {
            thread = null;
            Thread.interrupted();
        }
    }
}
