package io.qspace.internal.space;

import static java.lang.System.Logger.Level.WARNING;
import static javax.transaction.xa.XAException.XAER_DUPID;
import static javax.transaction.xa.XAException.XAER_INVAL;
import static javax.transaction.xa.XAException.XAER_NOTA;
import static javax.transaction.xa.XAException.XAER_RMFAIL;
import static javax.transaction.xa.XAException.XA_RBCOMMFAIL;
import static javax.transaction.xa.XAException.XA_RBTIMEOUT;
import static javax.transaction.xa.XAResource.TMFAIL;
import static javax.transaction.xa.XAResource.TMJOIN;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMRESUME;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static javax.transaction.xa.XAResource.TMSUSPEND;
import static javax.transaction.xa.XAResource.XA_OK;
import static javax.transaction.xa.XAResource.XA_RDONLY;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Outcome;
import io.qspace.internal.port.Staged;
import io.qspace.internal.port.XaErrors;
import io.qspace.internal.record.LogRecord.Forgotten;
import io.qspace.internal.record.LogRecord.Prepared;
import io.qspace.internal.space.Coordinators.Coordinator;
import io.qspace.internal.state.InDoubtBranch;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.Condition;
import java.util.function.LongSupplier;
import javax.transaction.xa.XAException;
import org.jspecify.annotations.Nullable;

/**
 * The space's table of XA branches, keyed by Xid value and apart from any connection.
 *
 * <p>A call that needs the disk first <em>seizes</em> its branch. Other calls on that branch wait, and then find its new
 * state, so a repeated commit applies once and a rollback cannot overtake a prepare.
 */
final class Branches {
    private static final System.Logger LOG = System.getLogger(Branches.class.getName());

    /** How long a branch that timed out still says so, before it is unknown. */
    private static final Duration REMEMBER_UNDONE = Duration.ofHours(1);

    private final Engine engine;
    private final Guard guard;
    private final Condition released;
    private final Map<BranchId, Branch> table = new LinkedHashMap<>();

    private interface Check {
        void on(Branch branch) throws XAException;
    }

    Branches(Engine engine) {
        this.engine = engine;
        this.guard = engine.guard;
        this.released = guard.newCondition();
    }

    /** Takes over what recovery found. Under the lock. */
    void restore() {
        for (InDoubtBranch found : engine.state.inDoubt()) {
            Prepared prepared = found.prepared();
            if (Shipments.bear(prepared.branch())) {
                continue;
            }
            boolean pending = found.outcome() == Outcome.PENDING;
            Unit unit = pending
                    ? engine.units.restore(prepared)
                    : new Unit(prepared.unit(), prepared.owner(), prepared.time());
            Branch branch = new Branch(prepared.branch(), unit, Branch.State.PREPARED, prepared.time(), Times.NEVER);
            if (!pending) {
                branch.forced(found.outcome() == Outcome.COMMITTED);
            }
            branch.preparer = prepared.client()
                    .map(id -> engine.coordinators.recall(id, prepared.time()))
                    .orElse(null);
            table.put(branch.id, branch);
        }
    }

    /** Under the lock. */
    Branch start(LocalSession session, BranchId id, int flags, Duration timeout) throws XAException {
        switch (flags) {
            case TMNOFLAGS -> {
                return begin(session, id, timeout);
            }
            case TMJOIN -> {
                Branch branch = require(id);
                branch.checkJoin();
                session.requireFreeForBranch();
                branch.associate(session);
                return branch;
            }
            case TMRESUME -> {
                Branch branch = require(id);
                branch.checkResume();
                session.requireFreeForBranch();
                branch.resume(session);
                return branch;
            }
            default -> throw XaErrors.of(XAER_INVAL, "start takes one of TMNOFLAGS, TMJOIN and TMRESUME");
        }
    }

    /** Under the lock. */
    void end(LocalSession session, BranchId id, int flags) throws XAException {
        if (flags != TMSUCCESS && flags != TMFAIL && flags != TMSUSPEND) {
            throw XaErrors.of(XAER_INVAL, "end takes one of TMSUCCESS, TMFAIL and TMSUSPEND");
        }
        Branch branch = require(id);
        if (branch.endedInPlaceOf(session).orElse(null) instanceof LocalSession sender
                && sender.sendsAhead().mayBeUnderWay()) {
            // Only that session's own end is sure to come after all that it has sent.
            branch.doom("may lack messages that another connection sent ahead; end a branch where it was started");
        }
        branch.end(session, flags);
    }

    Staged prepare(BranchId id, Coordinator caller) throws XAException {
        Branch branch = seize(id, Branch::checkPrepare);
        if (!branch.canCommit() || branch.unit.isReadOnly()) {
            return commitOrRefuse(branch, "prepare", XA_RDONLY);
        }
        LongSupplier append = () -> {
            branch.preparer = caller;
            engine.coordinators.heardFrom(caller);
            return engine.units.prepare(branch.unit, id, caller.remote ? Optional.of(caller.id) : Optional.empty());
        };
        Runnable conclusion = () ->
                branch.prepared(engine.state.inDoubt(branch.unit.id).prepared().time());
        return stage(branch, append, conclusion, XA_OK);
    }

    Staged commit(BranchId id, boolean onePhase, Coordinator caller) throws XAException {
        Branch seized = seize(id, branch -> {
            branch.checkCommit(onePhase);
            engine.coordinators.requireMayCommit(caller, branch);
        });
        return commitOrRefuse(seized, "commit", XA_OK);
    }

    void rollBack(BranchId id, Coordinator caller) throws XAException {
        Branch branch = seize(id, found -> {
            found.checkRollback();
            engine.coordinators.requireMayRollBack(caller, found);
        });
        dissolveAfter(branch, () -> undo(branch));
    }

    void forget(BranchId id, String who) throws XAException {
        Branch branch = seize(id, Branch::checkForget);
        Audit.Deed deed = new Audit.Deed(who, "Forgot branch " + id + ", which was " + branch.state());
        dissolveAfter(branch, () -> engine.audit.commit(new Forgotten(branch.unit.id), deed));
    }

    /** Makes an operator's decision on a prepared branch, and returns the branch as it was. */
    Prepared force(BranchId id, boolean commit, String who) {
        Branch branch = guard.call(() -> {
            Branch found = find(id);
            if (found == null || !found.isPrepared()) {
                throw new QSpaceException(
                        Reason.TRANSACTION_STATE, "Branch " + id + " is not prepared; list the branches in doubt");
            }
            return seize(found);
        });
        try {
            Prepared prepared =
                    guard.call(() -> engine.state.inDoubt(branch.unit.id).prepared());
            Audit.Deed deed = new Audit.Deed(
                    who,
                    "Forced branch %s to %s: %s"
                            .formatted(id, commit ? "commit" : "roll back", guard.call(branch.unit::contents)));
            if (commit) {
                engine.journal.await(
                        guard.call(() -> engine.units.forceCommit(branch.unit, engine.audit.put(branch.unit, deed))));
            } else {
                engine.rollbacks.rollBack(branch.unit, deed);
            }
            guard.run(() -> branch.forced(commit));
            return prepared;
        } finally {
            release(branch);
        }
    }

    /** Under the lock. */
    List<Branch> all() {
        return List.copyOf(table.values());
    }

    /** Returns those of the branches in doubt that may be a caller's own. Under the lock. */
    List<BranchId> recover(Coordinator caller, Command.InDoubt inDoubt) {
        engine.coordinators.heardFrom(caller);
        return inDoubt.branches().stream()
                .map(Command.BranchStatus::branch)
                .filter(id -> !table.containsKey(id) || !engine.coordinators.isHiddenFrom(caller, table.get(id)))
                .toList();
    }

    /** Under the lock. */
    Optional<String> ownerOf(BranchId id) {
        return Optional.ofNullable(table.get(id)).map(branch -> branch.unit.owner);
    }

    /** Undoes a branch whose session went away in the middle of its work. */
    void abandon(Branch branch, LocalSession session) {
        boolean seized = guard.call(() -> {
            if (find(branch.id) != branch || !session.strands(branch)) {
                return false;
            }
            branch.doom(XA_RBCOMMFAIL);
            seize(branch);
            return true;
        });
        if (seized) {
            undoAndRemember(branch);
        }
    }

    /** Undoes the unprepared branches whose time is up, and returns when that next happens. */
    long timeOut(long now) {
        List<Branch> overdue = guard.call(() ->
                table.values().stream().filter(branch -> isOverdue(branch, now)).toList());
        for (Branch branch : overdue) {
            if (guard.call(() -> seizeOverdue(branch, now))) {
                undoAndRemember(branch);
                LOG.log(WARNING, "Branch " + branch.id + " timed out before it was prepared, and was rolled back");
            }
        }
        return guard.call(() -> table.values().stream()
                .filter(branch -> branch.isUnprepared() && !branch.busy)
                .mapToLong(branch -> branch.deadline)
                .min()
                .orElse(Times.NEVER));
    }

    private boolean isOverdue(Branch branch, long now) {
        return branch.isUnprepared() && !branch.busy && branch.deadline <= now && table.get(branch.id) == branch;
    }

    private boolean seizeOverdue(Branch branch, long now) {
        if (!isOverdue(branch, now)) {
            return false;
        }
        if (branch.undone) {
            dissolve(branch);
            return false;
        }
        branch.doom(XA_RBTIMEOUT);
        seize(branch);
        return true;
    }

    private Branch begin(LocalSession session, BranchId id, Duration timeout) throws XAException {
        if (Shipments.bear(id)) {
            throw XaErrors.of(XAER_INVAL, "The Xid is null");
        }
        if (find(id) != null) {
            throw XaErrors.of(XAER_DUPID, "Branch " + id + " exists already; join or resume it");
        }
        session.requireFreeForBranch();
        long now = engine.clock.millis();
        long deadline = Times.after(now, timeout);
        Branch branch = new Branch(id, engine.units.begin(session.principal), Branch.State.ACTIVE, now, deadline);
        branch.associate(session);
        table.put(id, branch);
        engine.timers.wakeBy(deadline);
        return branch;
    }

    private Staged commitOrRefuse(Branch branch, String call, int code) throws XAException {
        if (!branch.canCommit()) {
            dissolveAfter(branch, () -> undo(branch));
            throw branch.rolledBack(call);
        }
        return stage(branch, () -> engine.units.commit(branch.unit), () -> dissolve(branch), code);
    }

    /** Appends a seized branch's record. Whoever applies that also concludes the call and releases the branch. */
    private Staged stage(Branch branch, LongSupplier append, Runnable conclusion, int code) {
        try {
            return guard.call(() -> {
                long ticket = append.getAsLong();
                engine.journal.follow(ticket, () -> {
                    conclusion.run();
                    release(branch);
                });
                return new Staged(code, ticket != Journal.DONE, () -> engine.journal.await(ticket));
            });
        } catch (RuntimeException | Error e) {
            release(branch);
            throw e;
        }
    }

    private void undo(Branch branch) {
        if (!branch.undone) {
            engine.rollbacks.rollBack(branch.unit);
            branch.undone = true;
        }
    }

    private void undoAndRemember(Branch branch) {
        try {
            undo(branch);
            branch.deadline = Times.after(engine.clock.millis(), REMEMBER_UNDONE);
        } finally {
            release(branch);
        }
    }

    private void dissolveAfter(Branch branch, Runnable work) {
        try {
            work.run();
            guard.run(() -> dissolve(branch));
        } finally {
            release(branch);
        }
    }

    private void dissolve(Branch branch) {
        table.remove(branch.id);
        branch.dissolve();
    }

    private Branch seize(BranchId id, Check check) throws XAException {
        return guard.call(() -> {
            Branch branch = require(id);
            check.on(branch);
            if (branch.isPrepared() && engine.state.isInherited(branch.unit.id)) {
                throw XaErrors.of(
                        XAER_RMFAIL, "Branch " + id + " came with a restore or salvage; settle it with qspace tx");
            }
            return seize(branch);
        });
    }

    private static Branch seize(Branch branch) {
        branch.busy = true;
        branch.unit.close();
        return branch;
    }

    private void release(Branch branch) {
        guard.run(() -> {
            branch.busy = false;
            released.signalAll();
        });
    }

    private Branch require(BranchId id) throws XAException {
        Branch branch = find(id);
        if (branch == null) {
            throw XaErrors.of(XAER_NOTA, "Space " + engine.identity().name() + " knows no branch " + id);
        }
        return branch;
    }

    /** Waits, under the lock, for a branch that is on its way to disk. */
    private @Nullable Branch find(BranchId id) {
        Branch branch = table.get(id);
        while (branch != null && branch.busy && guard.isWorking()) {
            guard.awaitUninterruptibly(released);
            branch = table.get(id);
        }
        guard.requireWorking();
        return branch;
    }
}
