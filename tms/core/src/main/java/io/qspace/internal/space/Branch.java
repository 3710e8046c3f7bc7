package io.qspace.internal.space;

import static javax.transaction.xa.XAException.XAER_NOTA;
import static javax.transaction.xa.XAException.XAER_PROTO;
import static javax.transaction.xa.XAException.XA_HEURCOM;
import static javax.transaction.xa.XAException.XA_HEURRB;
import static javax.transaction.xa.XAException.XA_RBROLLBACK;
import static javax.transaction.xa.XAException.XA_RBTIMEOUT;
import static javax.transaction.xa.XAResource.TMFAIL;
import static javax.transaction.xa.XAResource.TMSUSPEND;

import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.XaErrors;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import javax.transaction.xa.XAException;
import org.jspecify.annotations.Nullable;

/**
 * The XA state machine of one branch, free of I/O. {@link Branches} carries out what it allows.
 *
 * <pre>
 *  start ──► ACTIVE ◄── join ── IDLE ── prepare ──► PREPARED ── operator ──► FORCED_COMMIT, FORCED_ROLLBACK
 *              │  └─ last end ──► │                    │                        │
 *    end(FAIL), time-out       time-out           commit, rollback            forget
 *              ▼                  │                    ▼                        ▼
 *        ROLLBACK_ONLY ◄──────────┘                   gone                     gone
 * </pre>
 *
 * A rollback ends any unprepared branch; so do a one-phase commit or a read-only prepare of an idle one.
 */
final class Branch {
    enum State {
        ACTIVE,
        IDLE,
        ROLLBACK_ONLY,
        PREPARED,
        FORCED_COMMIT,
        FORCED_ROLLBACK
    }

    private enum Association {
        ACTIVE,
        SUSPENDED,
        ENDED
    }

    final BranchId id;
    final Unit unit;

    /** When the branch times out or, once it has been undone, when it is no longer worth remembering. */
    long deadline;

    /** When the branch began or, once it is prepared, when that was. */
    long since;

    /** A call is taking the branch to disk, and others wait for it. */
    boolean busy;

    /** The unit has been rolled back, though the coordinator has not heard yet. */
    boolean undone;

    /** The process that prepared the branch, if that may still be running. */
    Coordinators.@Nullable Coordinator preparer;

    private final Map<Object, Association> associations = new LinkedHashMap<>(2);
    private State state;
    private int rollbackCode = XA_RBROLLBACK;
    private String rollbackCause = "was marked for rollback";

    Branch(BranchId id, Unit unit, State state, long since, long deadline) {
        this.id = id;
        this.unit = unit;
        this.state = state;
        this.since = since;
        this.deadline = deadline;
    }

    State state() {
        return state;
    }

    boolean isUnprepared() {
        return state == State.ACTIVE || state == State.IDLE || state == State.ROLLBACK_ONLY;
    }

    boolean isPrepared() {
        return state == State.PREPARED;
    }

    boolean isActiveFor(Object session) {
        return associations.get(session) == Association.ACTIVE;
    }

    boolean takesWork() {
        return state == State.ACTIVE && unit.isOpen();
    }

    boolean hasTimedOut() {
        return rollbackCode == XA_RBTIMEOUT;
    }

    /** A rejection shows only now, so that the container's {@code end} passes without a warning. */
    boolean canCommit() {
        return state != State.ROLLBACK_ONLY && unit.flaw().isEmpty();
    }

    void checkJoin() throws XAException {
        switch (state) {
            case ACTIVE, IDLE -> {}
            case ROLLBACK_ONLY -> throw rolledBack("join");
            case PREPARED, FORCED_COMMIT, FORCED_ROLLBACK -> throw refuse(XAER_PROTO, "join");
        }
    }

    void checkResume() throws XAException {
        if (state == State.ROLLBACK_ONLY) {
            throw rolledBack("resume");
        }
        if (state != State.ACTIVE || !associations.containsValue(Association.SUSPENDED)) {
            throw refuse(XAER_PROTO, "resume");
        }
    }

    void associate(Object session) {
        associations.put(session, Association.ACTIVE);
        state = State.ACTIVE;
    }

    /** An association may be resumed on another connection than suspended it. */
    void resume(Object session) {
        if (associations.get(session) != Association.SUSPENDED) {
            first(Association.SUSPENDED).ifPresent(other -> associations.put(other, Association.ENDED));
        }
        associate(session);
    }

    /** Ends the session's association. A session that never had one acts for the oldest that remains. */
    void end(Object caller, int flags) throws XAException {
        Object session = associations.containsKey(caller)
                ? caller
                : first(Association.ACTIVE)
                        .or(() -> first(Association.SUSPENDED))
                        .orElse(caller);
        Association association = associations.getOrDefault(session, Association.ENDED);
        if (state == State.ROLLBACK_ONLY) {
            associations.put(session, Association.ENDED);
            throw rolledBack("end");
        }
        if (state != State.ACTIVE
                || association == Association.ENDED
                || (association == Association.SUSPENDED && flags == TMSUSPEND)) {
            throw refuse(XAER_PROTO, "end");
        }
        associations.put(session, flags == TMSUSPEND ? Association.SUSPENDED : Association.ENDED);
        if (flags == TMFAIL) {
            doom(XA_RBROLLBACK);
        } else if (associations.values().stream().allMatch(Association.ENDED::equals)) {
            state = State.IDLE;
        }
    }

    /** Returns the session that {@link #end} would act for in another's place, if that is still at work. */
    Optional<Object> endedInPlaceOf(Object caller) {
        return associations.containsKey(caller) ? Optional.empty() : first(Association.ACTIVE);
    }

    void checkPrepare() throws XAException {
        switch (state) {
            case IDLE, ROLLBACK_ONLY -> {}
            case ACTIVE, PREPARED, FORCED_COMMIT, FORCED_ROLLBACK -> throw refuse(XAER_PROTO, "prepare");
        }
    }

    void checkCommit(boolean onePhase) throws XAException {
        boolean allowed = switch (state) {
            case ACTIVE -> false;
            case IDLE, ROLLBACK_ONLY -> onePhase;
            case PREPARED -> !onePhase;
            case FORCED_COMMIT -> throw refuse(XA_HEURCOM, "commit");
            case FORCED_ROLLBACK -> throw refuse(XA_HEURRB, "commit");
        };
        if (!allowed) {
            throw refuse(XAER_PROTO, onePhase ? "commit in one phase" : "commit in two phases");
        }
    }

    void checkRollback() throws XAException {
        switch (state) {
            case ACTIVE, IDLE, ROLLBACK_ONLY, PREPARED -> {}
            case FORCED_COMMIT -> throw refuse(XA_HEURCOM, "roll back");
            case FORCED_ROLLBACK -> throw refuse(XA_HEURRB, "roll back");
        }
    }

    void checkForget() throws XAException {
        switch (state) {
            case FORCED_COMMIT, FORCED_ROLLBACK -> {}
            case ACTIVE, IDLE, ROLLBACK_ONLY, PREPARED -> throw refuse(XAER_NOTA, "forget");
        }
    }

    /** Makes an unprepared branch rollback-only. The first reason stands. */
    void doom(int code) {
        if (state != State.ROLLBACK_ONLY) {
            state = State.ROLLBACK_ONLY;
            rollbackCode = code;
        }
        unit.close();
    }

    /** Likewise, with words to follow "it". */
    void doom(String cause) {
        if (state != State.ROLLBACK_ONLY) {
            rollbackCause = cause;
        }
        doom(XA_RBROLLBACK);
    }

    void prepared(long time) {
        since = time;
        state = State.PREPARED;
    }

    void forced(boolean committed) {
        state = committed ? State.FORCED_COMMIT : State.FORCED_ROLLBACK;
    }

    /** The branch is gone. Its sessions may start others, but what they still mean for this one is refused. */
    void dissolve() {
        associations.clear();
    }

    XAException rolledBack(String call) {
        String why = hasTimedOut() ? "timed out" : unit.flaw().orElse(rollbackCause);
        return XaErrors.of(rollbackCode, "Cannot %s branch %s: it %s".formatted(call, id, why));
    }

    private XAException refuse(int code, String call) {
        return XaErrors.of(code, "Cannot %s branch %s: it is %s".formatted(call, id, state));
    }

    private Optional<Object> first(Association wanted) {
        return associations.entrySet().stream()
                .filter(entry -> entry.getValue() == wanted)
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
