package io.qspace.internal.net;

import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.SendsAhead.Allowance;
import io.qspace.internal.port.UnitId;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import javax.transaction.xa.XAException;
import org.jspecify.annotations.Nullable;

/**
 * The branch that a session last began, whose start, sends and end may still be waiting for a call to go along with. A
 * transaction manager may turn to that branch through any session, so all of this process's can find it. Thread-safe.
 */
final class Enlistment {
    private static final Map<BranchId, Enlistment> ALL = new ConcurrentHashMap<>();

    final BranchId branch;
    final PendingCall<UnitId> start;

    private final long begunNanos = System.nanoTime();
    private final Duration timeout;
    private @Nullable PendingCall<?> end;
    private PendingCall<?> latest;

    /** Nothing has happened to the branch but its own session's work, so ending it cannot fail unless it times out. */
    private boolean undisturbed;

    Enlistment(BranchId branch, Duration timeout, PendingCall<UnitId> start) {
        this.branch = branch;
        this.timeout = timeout;
        this.start = start;
        this.latest = start;
    }

    static Optional<Enlistment> of(BranchId branch) {
        return Optional.ofNullable(ALL.get(branch));
    }

    synchronized void publish() {
        undisturbed = ALL.putIfAbsent(branch, this) == null;
    }

    void withdraw() {
        catchUp();
        ALL.remove(branch, this);
    }

    /** Leaves the end to go along with a later call, unless the caller may need to hear its answer. */
    synchronized boolean endLater(Call.XaEnd call) throws LinkLostException {
        boolean safe = isSound();
        undisturbed = false;
        if (safe) {
            end = start.lane().defer(call);
            latest = end;
        }
        return safe;
    }

    /** Leaves a send to go along with a later call, unless the branch may have ended. */
    synchronized Optional<PendingCall<Optional<Allowance>>> sendAhead(Call.PutAhead call, int maxBytes)
            throws LinkLostException {
        Optional<PendingCall<Optional<Allowance>>> sent =
                isSound() ? start.lane().deferIfWithin(maxBytes, call) : Optional.empty();
        sent.ifPresent(pending -> latest = pending);
        return sent;
    }

    /** Tells whether a refusal is only for want of a start or an end that was lost with its link. */
    synchronized boolean explains(XAException refusal) {
        return refusal.errorCode == XAException.XAER_NOTA
                ? start.answer().isCancelled()
                : refusal.errorCode == XAException.XAER_PROTO
                        && end != null
                        && end.answer().isCancelled();
    }

    synchronized void disturb() {
        undisturbed = false;
    }

    /** Returns once the server has heard all that has been said of the branch, so that another connection may go on. */
    void catchUp() {
        PendingCall<?> last;
        synchronized (this) {
            undisturbed = false;
            last = latest;
        }
        last.settle();
    }

    private boolean isSound() {
        return undisturbed && System.nanoTime() - begunNanos < TimeUnit.NANOSECONDS.convert(timeout);
    }
}
