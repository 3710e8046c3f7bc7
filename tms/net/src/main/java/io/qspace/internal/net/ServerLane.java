package io.qspace.internal.net;

import static java.lang.System.Logger.Level.WARNING;

import io.qspace.internal.codec.Codec;
import io.qspace.internal.codec.Codecs;
import io.qspace.internal.wire.Frame;
import io.qspace.internal.wire.Greeting;
import io.qspace.internal.wire.Wire;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Makes one session's calls, in order. Its state belongs to the connection's event loop, which makes most calls itself.
 *
 * <ul>
 *   <li>A call that {@linkplain Call#mayWait has to wait} gets a worker thread, and none waits behind it.
 *   <li>An XA prepare or commit is staged on the loop, and its wait for the disk is an <em>errand</em> for the
 *       {@link Finisher}. So is that of a plain send on a shared connection. The next call waits for an errand.
 *   <li>On a shared connection, any other call that is not {@linkplain BriefCalls brief} is an errand for a worker.
 * </ul>
 */
@SuppressWarnings("FutureReturnValueIgnored") // What follows an errand reports its own failure.
final class ServerLane {
    static final int MAX_CALLS = 1024;

    /** Another session may be the one that finishes this one's branch. */
    private static final Duration TRANSACTION_POLL = Duration.ofMillis(20);

    private static final System.Logger LOG = System.getLogger(ServerLane.class.getName());
    private static final Codec<Call<?>> CALLS = Codecs.of(Call.class);

    private enum Stage {
        SERVING,
        /** It serves until the client is outside a transaction. */
        FINISHING,
        /** It starts no call, and awaits those in progress. */
        LEAVING,
        /** It has said farewell, or has dropped the client. */
        LEFT,
        /** The client went, or was cut off for a fault. */
        LOST
    }

    /** Completed once the session is closed. */
    final CompletableFuture<Boolean> closed = new CompletableFuture<>();

    private final ServerConnection connection;
    private final int number;
    private final ServedSession served;
    private final Answers answers;
    private final Wire wire;
    private final Premises premises;

    /** One for the lane and one for each waiting call that a worker has. */
    private final AtomicInteger users = new AtomicInteger(1);

    /** A call stays until its answer is posted, or left to an errand. */
    private final Map<Long, Work> unanswered = new HashMap<>();

    /** Calls wait here for an errand, and while the client is not taking its answers, so that those cannot pile up. */
    private final Deque<Frame> held = new ArrayDeque<>();

    /** Whether the last errand has posted its answer. It flushes after that. */
    private CompletableFuture<Boolean> errand = CompletableFuture.completedFuture(true);

    /** Cancelled with the lane, which it would otherwise keep in memory. */
    private Future<?> openingLimit = CompletableFuture.completedFuture(true);

    private int beatsOfErrand;
    private boolean resumesAfterErrand;
    private boolean flushDue;
    private volatile Stage stage = Stage.SERVING;

    ServerLane(ServerConnection connection, int number, ServedSession served, Wire wire, Premises premises) {
        this.connection = connection;
        this.number = number;
        this.served = served;
        this.answers = new Answers(number, served);
        this.wire = wire;
        this.premises = premises;
    }

    boolean isOpened() {
        return served.isOpened();
    }

    /** Opening may have to recover the space, and that is not the client's delay. */
    void awaitOpen() {
        openingLimit = wire.after(Greeting.TIME_LIMIT, () -> {
            if (!served.isOpened() && unanswered.size() == held.size()) {
                connection.end(number, null);
            }
        });
    }

    void received(Frame frame) {
        if (frame.type() == Frame.INTERRUPT) {
            Work work = unanswered.get(frame.call());
            if (work != null) {
                work.interrupt();
            }
        } else if (stage == Stage.SERVING || stage == Stage.FINISHING) {
            endingOnFailure(() -> take(frame));
        }
    }

    void startHeld() {
        endingOnFailure(() -> {
            for (leaveIfFinished(); !held.isEmpty() && mayStart(); leaveIfFinished()) {
                Frame call = held.remove();
                connection.countHeld(-call.payload().length);
                start(call.call(), call.payload());
            }
        });
    }

    /** Tells, once, whether answers have been posted that no errand will flush. */
    boolean takeFlushDue() {
        boolean due = flushDue;
        flushDue = false;
        return due;
    }

    /** A disk that hangs should send the client elsewhere, as the silence of an event loop that waits for it does. */
    void noteBeat() {
        if (!errand.isDone() && beatsOfErrand++ >= Wire.SILENT_BEATS) {
            connection.end(number, new TimeoutException("a call has outlasted " + Wire.SILENT_BEATS + " heartbeats"));
        }
    }

    void takeLeave() {
        if (!served.isClient()) {
            dismiss();
            connection.end(number, null);
        } else if (stage == Stage.SERVING) {
            stage = Stage.FINISHING;
            pollTransaction();
        }
    }

    /** Notes that the session's end is the server's choice, so its client has not crashed. */
    void dismiss() {
        stage = Stage.LEFT;
    }

    /** Interrupts the calls that wait, and has the session closed after the last call. */
    void abandon() {
        if (stage != Stage.LEFT) {
            stage = Stage.LOST;
        }
        openingLimit.cancel(false);
        forgetHeld();
        unanswered.values().forEach(Work::interrupt);
        // Closing may wait for the disk, which neither the event loop nor the finisher should.
        errand.thenRun(() -> {
            try {
                premises.workers.execute(this::release);
            } catch (RejectedExecutionException | OutOfMemoryError e) {
                release();
            }
        });
    }

    private void take(Frame call) {
        if (unanswered.size() >= (served.isOpened() ? MAX_CALLS : 1)) {
            throw new IllegalArgumentException("a client has too many calls unanswered");
        }
        if (unanswered.putIfAbsent(call.call(), new Work()) != null) {
            throw new IllegalArgumentException("call " + call.call() + " is in progress already");
        }
        held.add(call);
        connection.countHeld(call.payload().length);
        startHeld();
    }

    /** An errand with no answer is ending the session. */
    private boolean mayStart() {
        if (errand.isDone()) {
            return errand.join() && connection.takesAnswersOf(this);
        }
        if (!resumesAfterErrand) {
            resumesAfterErrand = true;
            errand.thenRun(() -> wire.later(this::resume));
        }
        return false;
    }

    private void resume() {
        resumesAfterErrand = false;
        startHeld();
        connection.caughtUp();
    }

    private void start(long id, byte[] payload) {
        Call<?> call;
        try {
            call = CALLS.decode(payload);
        } catch (Codecs.UnknownKindException e) {
            if (served.maySendAhead()) {
                // It could be a send, whose transaction must not commit without it.
                throw e;
            }
            post(answers.toUnknown(id, e));
            return;
        }
        if (call instanceof Call.Staging<?> staging) {
            finish(id, answers.staging(id, staging));
        } else if (!connection.isShared() || BriefCalls.include(call, served)) {
            answers.atOnce(id, call).ifPresentOrElse(this::post, () -> handOver(id, call));
        } else if (call instanceof Call.Put put && BriefCalls.includeStagingOf(put, served)) {
            finish(id, answers.staging(id, put));
        } else if (call.mayWait()) {
            handOver(id, call);
        } else {
            sendErrand(
                    id,
                    posted -> premises.workers.execute(() -> {
                        runErrand(() -> answers.to(id, call), posted);
                        flush();
                    }));
        }
    }

    private void finish(long id, Answers.Awaited awaited) {
        if (!awaited.needsDisk()) {
            post(awaited.answer().get());
        } else if (connection.isShared()) {
            sendErrand(id, posted -> premises.finisher.leave(() -> runErrand(awaited.answer(), posted), this::flush));
        } else {
            sendErrand(
                    id,
                    posted -> premises.finisher.run(() -> {
                        runErrand(awaited.answer(), posted);
                        flush();
                    }));
        }
    }

    private void sendErrand(long id, Consumer<CompletableFuture<Boolean>> dispatch) {
        CompletableFuture<Boolean> posted = new CompletableFuture<>();
        dispatch.accept(posted);
        errand = posted;
        beatsOfErrand = 0;
        flushDue = false;
        unanswered.remove(id);
    }

    /** Ends before the flush, or the client's next call could find the errand unfinished and be held. */
    private void runErrand(Supplier<Frame> answer, CompletableFuture<Boolean> posted) {
        try {
            wire.post(answer.get());
            posted.complete(true);
        } catch (RuntimeException | Error e) {
            posted.complete(false);
            fail(e);
        }
    }

    private void flush() {
        endingOnFailure(wire::flush);
    }

    private void handOver(long id, Call<?> call) {
        Work work = Objects.requireNonNull(unanswered.get(id));
        work.isCommand = call instanceof Call.Administer;
        users.incrementAndGet();
        try {
            premises.workers.execute(() -> serve(id, call, work));
        } catch (RuntimeException | Error e) {
            users.decrementAndGet();
            throw e;
        }
    }

    private void serve(long id, Call<?> call, Work work) {
        work.begin();
        try {
            Frame answer = answers.to(id, call);
            if (stage == Stage.LEAVING && Answers.isInterruption(answer)) {
                wire.onLoop(() -> answered(id));
            } else {
                wire.onLoop(() -> {
                    post(answer);
                    wire.flush();
                });
            }
        } catch (RuntimeException | Error e) {
            fail(e);
        } finally {
            work.end();
            release();
        }
    }

    private void post(Frame answer) {
        wire.post(answer);
        flushDue = true;
        answered(answer.call());
    }

    private void answered(long id) {
        unanswered.remove(id);
        if (!served.isOpened()) {
            // A client has one try at a session.
            connection.end(number, null);
        }
        sayFarewellIfDone();
    }

    private void pollTransaction() {
        endingOnFailure(this::leaveIfFinished);
        if (stage == Stage.FINISHING) {
            wire.after(TRANSACTION_POLL, this::pollTransaction);
        }
    }

    private void leaveIfFinished() {
        if (stage == Stage.FINISHING && errand.getNow(false) && !served.isInTransaction()) {
            stage = Stage.LEAVING;
            forgetHeld();
            unanswered.values().stream().filter(work -> !work.isCommand).forEach(Work::interrupt);
            sayFarewellIfDone();
        }
    }

    private void forgetHeld() {
        for (Frame call : held) {
            unanswered.remove(call.call());
            connection.countHeld(-call.payload().length);
        }
        held.clear();
    }

    /** The client is the one to close, since a close with its calls unread could reset the link and lose the farewell. */
    private void sayFarewellIfDone() {
        if (stage == Stage.LEAVING && unanswered.isEmpty()) {
            stage = Stage.LEFT;
            wire.send(Frame.signal(Frame.FAREWELL, number));
        }
    }

    private void endingOnFailure(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | Error e) {
            fail(e);
        }
    }

    /** After an unforeseen failure nothing is known of a call's effect, which is just what a lost link says. */
    private void fail(Throwable cause) {
        wire.onLoop(() -> connection.end(number, cause));
    }

    private void release() {
        if (users.decrementAndGet() == 0) {
            try {
                served.close(stage != Stage.LEFT);
            } catch (RuntimeException e) {
                LOG.log(WARNING, "The session of a lost connection did not close cleanly", e);
            } finally {
                closed.complete(true);
            }
        }
    }
}
