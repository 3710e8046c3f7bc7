package io.qspace.internal.net;

import static javax.transaction.xa.XAException.XAER_NOTA;
import static javax.transaction.xa.XAException.XAER_RMFAIL;
import static javax.transaction.xa.XAException.XA_RBCOMMFAIL;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Outcome;
import io.qspace.internal.port.SendsAhead.Allowance;
import io.qspace.internal.port.UnitId;
import io.qspace.internal.port.XaErrors;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import javax.transaction.xa.XAException;
import org.jspecify.annotations.Nullable;

/**
 * A remote session's XA calls. A branch's start goes along with its first work, and its end with its prepare or commit,
 * whenever this side can tell that the server will accept them. Thread-safe.
 */
final class RemoteBranches {
    private final Circuit circuit;
    private volatile @Nullable Enlistment last;

    /** The session has ended the branch that it last began, and entered no transaction since. */
    private volatile boolean free;

    RemoteBranches(Circuit circuit) {
        this.circuit = circuit;
    }

    Supplier<UnitId> begin(BranchId branch, Duration timeout) throws XAException {
        Optional<Enlistment> namesake = Enlistment.of(branch);
        namesake.ifPresent(Enlistment::catchUp);
        boolean certain = free && namesake.isEmpty();
        free = false;
        retire();
        PendingCall<UnitId> start =
                circuit.xa(() -> circuit.lane().defer(new Call.XaStart(branch, TMNOFLAGS, timeout)));
        Enlistment next = new Enlistment(branch, timeout, start);
        if (!certain) {
            circuit.xa(start::result);
        }
        next.publish();
        last = next;
        return () -> unitOf(next);
    }

    UnitId start(BranchId branch, int flags, Duration timeout) throws XAException {
        enteringAnother();
        return call(branch, new Call.XaStart(branch, flags, timeout));
    }

    void end(BranchId branch, int flags) throws XAException {
        Call.XaEnd call = new Call.XaEnd(branch, flags);
        Enlistment own = started(branch);
        if (own != null && flags == TMSUCCESS && circuit.xa(() -> own.endLater(call))) {
            free = true;
        } else {
            call(branch, call);
        }
    }

    Optional<PendingCall<Optional<Allowance>>> sendAhead(Call.PutAhead call, int maxBytes) throws LinkLostException {
        Enlistment own = last;
        return own == null ? Optional.empty() : own.sendAhead(call, maxBytes);
    }

    void commit(BranchId branch, boolean onePhase) throws XAException {
        try {
            call(branch, new Call.XaCommit(branch, onePhase));
            LostCommits.settle(circuit.identity(), branch);
        } catch (XAException e) {
            if (e.errorCode == XAER_RMFAIL && onePhase) {
                findOutcome(branch, e);
            } else if (e.errorCode == XAER_RMFAIL) {
                LostCommits.add(circuit.identity(), branch);
                throw e;
            } else if (onePhase || e.errorCode != XAER_NOTA || !LostCommits.settle(circuit.identity(), branch)) {
                throw e;
            }
        }
    }

    <R> R call(BranchId branch, Call<R> call) throws XAException {
        Enlistment own = started(branch);
        if (own != null) {
            own.disturb();
        }
        Optional<Enlistment> other = Enlistment.of(branch).filter(found -> !found.equals(own));
        other.ifPresent(Enlistment::catchUp);
        try {
            return circuit.xa(() -> circuit.lane().call(call));
        } catch (XAException e) {
            if (other.isPresent() && other.get().explains(e)) {
                throw XaErrors.of(XA_RBCOMMFAIL, "Branch " + branch + " lost its link, and is rolled back");
            }
            throw e;
        }
    }

    /** Notes that the session is entering a transaction by another way than {@link #begin}. */
    void enteringAnother() {
        free = false;
        disturb();
    }

    /** Notes that the last branch may have been rolled back. */
    void disturb() {
        Enlistment own = last;
        if (own != null) {
            own.disturb();
        }
    }

    void retire() {
        Enlistment own = last;
        last = null;
        if (own != null) {
            own.withdraw();
        }
    }

    /** Throws what the start threw. A branch of this Xid is then someone else's, and no call may be sent for it. */
    private @Nullable Enlistment started(BranchId branch) throws XAException {
        Enlistment own = last;
        if (own == null || !own.branch.equals(branch)) {
            return null;
        }
        circuit.xa(own.start::result);
        return own;
    }

    /** No coordinator sends a one-phase commit again, or could tell from the answer what had happened. */
    private void findOutcome(BranchId branch, XAException failure) throws XAException {
        Outcome outcome = Outcome.UNKNOWN;
        Enlistment own = last;
        if (own != null && own.branch.equals(branch)) {
            outcome = circuit.outcomeOf(circuit.xa(own.start::result));
        }
        if (outcome == Outcome.ROLLED_BACK) {
            throw XaErrors.of(XA_RBCOMMFAIL, "Branch %s was rolled back. %s".formatted(branch, failure.getMessage()));
        }
        if (outcome != Outcome.COMMITTED) {
            throw failure;
        }
    }

    private UnitId unitOf(Enlistment enlistment) {
        try {
            return circuit.xa(enlistment.start::result);
        } catch (XAException e) {
            throw new QSpaceException(Reason.ROLLED_BACK, "The branch did not start: " + e.getMessage(), e);
        }
    }
}
