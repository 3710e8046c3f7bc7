package io.qspace.internal.space;

import static javax.transaction.xa.XAException.XAER_OUTSIDE;
import static javax.transaction.xa.XAException.XAER_PROTO;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.api.Receipt;
import io.qspace.internal.port.Access;
import io.qspace.internal.port.Arrival;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Cargo;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Dock;
import io.qspace.internal.port.Instance;
import io.qspace.internal.port.Outcome;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.Staged;
import io.qspace.internal.port.UnitId;
import io.qspace.internal.port.XaErrors;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import org.jspecify.annotations.Nullable;

/** The session port onto an engine in this JVM. It knows which transaction the session is in, and what it has open. */
final class LocalSession implements SpaceSession {
    final String principal;

    /** The principal, if using an unknown queue creates it. */
    final @Nullable String creator;

    final Coordinators.Coordinator process;

    private final Engine engine;
    private final Guard guard;
    private final Runnable onClose;
    private final Enqueuer enqueuer;
    private final LocalSendsAhead sendsAhead;
    private final Possessions possessions;
    private final Administration administration;
    private final AtomicBoolean closed = new AtomicBoolean();

    private final Set<LocalReader> readers = new LinkedHashSet<>();
    private @Nullable Unit local;
    private boolean lost;

    /** The branch last started, which may since have been ended or completed by anyone. */
    private @Nullable Branch branch;

    LocalSession(Engine engine, String principal, Optional<Arrival> arrival, boolean autoCreate, Runnable onClose) {
        this.engine = engine;
        this.guard = engine.guard;
        this.principal = principal;
        this.creator = autoCreate ? principal : null;
        this.onClose = onClose;
        Instance instance = arrival.map(Arrival::instance).orElseGet(Instance::current);
        this.process = guard.call(() -> engine.coordinators.arrive(instance, arrival.isPresent()));
        this.enqueuer = new Enqueuer(engine, this);
        this.sendsAhead = new LocalSendsAhead(engine, this, enqueuer);
        this.possessions = new Possessions(engine, principal);
        this.administration = new Administration(engine, this, possessions);
    }

    @Override
    public SpaceIdentity identity() {
        return engine.identity();
    }

    @Override
    public boolean isUsable() {
        return !closed.get() && guard.isWorking();
    }

    @Override
    public Receipt put(String queue, Envelope envelope, Scope scope) {
        requireUsable();
        return enqueuer.put(queue, envelope, scope);
    }

    @Override
    public Receipt publish(String topic, Envelope envelope, String origin, Scope scope) {
        requireUsable();
        return enqueuer.publish(topic, envelope, origin, scope);
    }

    @Override
    public Receipt putOrPark(String queue, Envelope envelope, Scope scope) {
        requireUsable();
        return enqueuer.putOrPark(queue, envelope, scope);
    }

    @Override
    public QueueReader openReader(String name, Match match, Access access) {
        requireUsable();
        Filter filter = new Filter(match);
        Route.ToQueue route = engine.routes.toLocalQueue(name, creator);
        LocalReader opened = whileUsable(() -> {
            LocalReader reader = new LocalReader(engine, this, new Search(engine, this, route, filter, access));
            readers.add(reader);
            return reader;
        });
        // Opening an initiation queue fires the triggers that were waiting for that.
        engine.chores.finish();
        return opened;
    }

    @Override
    public <R> R administer(Command<R> command) {
        requireUsable();
        R result = command.result(administration.perform(command));
        engine.chores.finish();
        return result;
    }

    @Override
    public Dock dock() {
        return new LocalDock(engine, this, enqueuer);
    }

    @Override
    public void requireMayDeliver(Cargo cargo) {
        requireUsable();
    }

    @Override
    public void requireMayCollect(String transmissionQueue) {
        requireUsable();
    }

    @Override
    public LocalSendsAhead sendsAhead() {
        return sendsAhead;
    }

    @Override
    public UnitId begin() {
        return whileUsable(() -> {
            if (local != null || isInBranch()) {
                throw new QSpaceException(
                        Reason.TRANSACTION_STATE,
                        "The connection is in a %s transaction already; finish that first"
                                .formatted(local != null ? "local" : "global"));
            }
            local = engine.units.begin(principal);
            return new UnitId(local.id);
        });
    }

    @Override
    public void commit() {
        Unit unit = whileUsable(this::leaveLocal);
        Optional<String> flaw = unit.flaw();
        if (flaw.isPresent()) {
            engine.rollbacks.rollBack(unit);
            throw new QSpaceException(Reason.ROLLED_BACK, "The transaction was rolled back: it " + flaw.get());
        }
        engine.journal.await(guard.call(() -> engine.units.commit(unit)));
    }

    @Override
    public void rollback() {
        engine.rollbacks.rollBack(whileUsable(this::leaveLocal));
    }

    @Override
    public UnitId xaStart(BranchId id, int flags, Duration timeout) throws XAException {
        return xa(() -> guard.call(() -> {
            branch = engine.branches.start(this, id, flags, timeout);
            return new UnitId(branch.unit.id);
        }));
    }

    @Override
    public void xaEnd(BranchId id, int flags) throws XAException {
        xaRun(() -> guard.run(() -> engine.branches.end(this, id, flags)));
    }

    @Override
    public int xaPrepare(BranchId id) throws XAException {
        return xaStagePrepare(id).finish();
    }

    @Override
    public void xaCommit(BranchId id, boolean onePhase) throws XAException {
        xaStageCommit(id, onePhase).finish();
    }

    @Override
    public Staged xaStagePrepare(BranchId id) throws XAException {
        return xa(() -> engine.branches.prepare(id, process));
    }

    @Override
    public Staged xaStageCommit(BranchId id, boolean onePhase) throws XAException {
        return xa(() -> engine.branches.commit(id, onePhase, process));
    }

    @Override
    public void xaRollback(BranchId id) throws XAException {
        xaRun(() -> engine.branches.rollBack(id, process));
    }

    @Override
    public void xaForget(BranchId id) throws XAException {
        xaRun(() -> engine.branches.forget(id, principal));
    }

    @Override
    public List<BranchId> xaRecover() throws XAException {
        return xa(() -> {
            engine.journal.confirm();
            return guard.call(() -> engine.branches.recover(process, administration.inDoubt()));
        });
    }

    @Override
    public void hold(UnitId unit, Duration bound) {
        guard.run(() -> engine.units.hold(unit.value(), bound));
    }

    /** Works on a closed session too, since a pool may destroy one before its transaction has completed. */
    @Override
    public void reveal(UnitId unit) {
        guard.run(() -> engine.units.reveal(unit.value()));
    }

    @Override
    public Outcome outcome(UnitId unit) {
        engine.journal.confirm();
        return whileUsable(() -> engine.units.outcomeOf(unit.value()));
    }

    @Override
    public void reset() {
        enqueuer.reset();
        Optional<Unit> unfinished = guard.call(() -> {
            List.copyOf(readers).forEach(LocalReader::close);
            return local == null ? Optional.empty() : Optional.of(leaveLocal());
        });
        Optional<Branch> associated =
                guard.call(() -> Optional.ofNullable(branch).filter(this::strands));
        try {
            unfinished.ifPresent(unit -> engine.rollbacks.rollBack(unit));
            associated.ifPresent(left -> engine.branches.abandon(left, this));
        } catch (QSpaceException e) {
            // A space that has stopped undoes all unprepared work when it recovers.
            if (guard.isWorking()) {
                throw e;
            }
        } finally {
            guard.run(() -> {
                branch = null;
                sendsAhead.reset();
                // Again, for any that another thread has opened since.
                List.copyOf(readers).forEach(LocalReader::close);
                engine.handles.forget(this);
                possessions.release(closed.get());
            });
        }
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            try {
                reset();
            } finally {
                guard.run(() -> engine.coordinators.leave(process));
                onClose.run();
            }
        }
    }

    @Override
    public void abandon() {
        guard.run(() -> {
            lost = true;
            readers.forEach(LocalReader::noteCrash);
        });
        close();
    }

    /** Tells whether this session's going leaves a branch that nobody will finish. Under the lock. */
    boolean strands(Branch left) {
        return left.isActiveFor(this) || (lost && left.isUnprepared() && !left.undone);
    }

    /** Returns the unit that work in this scope joins, or null for auto-commit. Under the lock. */
    @Nullable
    Unit transactionFor(Scope scope) {
        requireUsable();
        return switch (scope) {
            case AUTO_COMMIT -> null;
            case LOCAL -> requireLocal();
            case BRANCH -> {
                if (branch == null || !branch.isActiveFor(this) || !branch.takesWork()) {
                    throw ended(
                            branch != null && branch.hasTimedOut() ? "has timed out" : "has been ended or rolled back");
                }
                yield branch.unit;
            }
        };
    }

    /** Returns the transaction that the session is in, if that still takes work. Under the lock. */
    @Nullable
    Unit openTransaction() {
        return branch != null && branch.isActiveFor(this) && branch.takesWork() ? branch.unit : local;
    }

    /** Checks, after a wait, that work may go on. Under the lock. */
    void requireStillIn(@Nullable Unit transaction) {
        requireUsable();
        if (transaction != null && !transaction.isOpen()) {
            throw ended("ended while this call waited");
        }
    }

    /** Under the lock. */
    void requireFreeForBranch() throws XAException {
        requireUsable();
        if (local != null) {
            throw XaErrors.of(XAER_OUTSIDE, "The connection is in a local transaction; finish that first");
        }
        if (isInBranch()) {
            throw XaErrors.of(XAER_PROTO, "The connection is associated with a branch already; end that first");
        }
    }

    /** Under the lock. */
    Stream<Search> searches() {
        return readers.stream().map(reader -> reader.search);
    }

    /** Under the lock. */
    void forget(LocalReader reader) {
        readers.remove(reader);
    }

    private boolean isInBranch() {
        return branch != null && branch.isActiveFor(this);
    }

    private Unit requireLocal() {
        if (local == null) {
            throw new QSpaceException(Reason.TRANSACTION_STATE, "The connection has no local transaction; begin one");
        }
        return local;
    }

    private Unit leaveLocal() {
        Unit unit = requireLocal();
        local = null;
        unit.close();
        return unit;
    }

    void requireUsable() {
        if (closed.get()) {
            throw new QSpaceException(Reason.CLOSED, "The connection is closed; open another");
        }
        guard.requireWorking();
    }

    <T> T whileUsable(Guard.Action<T, RuntimeException> action) {
        return guard.call(() -> {
            requireUsable();
            return action.perform();
        });
    }

    /** Whatever XA does not define is RMFAIL, the one answer on which a coordinator asks again and presumes nothing. */
    private <T> T xa(Guard.Action<T, XAException> call) throws XAException {
        try {
            requireUsable();
            return confirmingRefusal(call);
        } catch (RuntimeException e) {
            throw XaErrors.unreachable(e);
        }
    }

    /** A deposed leader does not know the branches of the next, and a coordinator takes NOTA to mean "finished". */
    private <T> T confirmingRefusal(Guard.Action<T, XAException> call) throws XAException {
        try {
            return call.perform();
        } catch (XAException refusal) {
            engine.journal.confirm();
            throw refusal;
        }
    }

    private void xaRun(Guard.Task<XAException> call) throws XAException {
        xa(() -> {
            call.perform();
            return true;
        });
    }

    private static QSpaceException ended(String how) {
        return new QSpaceException(Reason.ROLLED_BACK, "The transaction " + how + "; do the work in a new one");
    }
}
