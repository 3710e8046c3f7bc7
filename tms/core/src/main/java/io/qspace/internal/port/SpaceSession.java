package io.qspace.internal.port;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.QSpaceException;
import io.qspace.api.Receipt;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;

/**
 * One principal's conversation with a space. Arguments and results are plain values, so that it can cross a wire.
 *
 * <p>Thread-safe, and no call waits behind another's blocked read. A session has at most one local transaction or one
 * active XA association. Failures are {@link QSpaceException}s; the XA calls use {@link XAException}
 * for what XA defines, and may complete any branch of the space.
 */
public interface SpaceSession extends AutoCloseable {
    SpaceIdentity identity();

    /** Tells whether the session is open and its space is working. */
    boolean isUsable();

    /** Has an action told, on a thread of its own, if the link to a remote space is lost. */
    default void whenLost(Consumer<QSpaceException> action) {}

    /** Enqueues a message, or publishes it if the name leads to a topic. */
    Receipt put(String queue, Envelope envelope, Scope scope);

    /**
     * Enqueues a message for every subscription that wants it, or for none if one cannot take it.
     *
     * @param origin what a subscription may know this publisher by, to refuse its messages; empty for nothing
     */
    Receipt publish(String topic, Envelope envelope, String origin, Scope scope);

    /** Like {@link #put}, but a message that the queue cannot take goes to the space's error queue with the cause. */
    Receipt putOrPark(String queue, Envelope envelope, Scope scope);

    /** Opens a reader, having checked the queue and the selector. A model queue is refused with {@code WRONG_OBJECT_TYPE}. */
    QueueReader openReader(String queue, Match match, Access access);

    default QueueReader openReader(String queue, Match match) {
        return openReader(queue, match, Access.INPUT);
    }

    default QueueReader openBrowser(String queue, Match match) {
        return openReader(queue, match, Access.BROWSE);
    }

    <R> R administer(Command<R> command);

    /** Returns what channels work with. Only a session in the space's own process has it. */
    default Dock dock() {
        throw new UnsupportedOperationException("Channels run only in their space's process");
    }

    /** Throws unless a channel whose peer has this session may deliver a message. Only in the space's own process. */
    default void requireMayDeliver(Cargo cargo) {
        throw new UnsupportedOperationException("Channels run only in their space's process");
    }

    /** The same for a requester that is to be sent a transmission queue's messages. */
    default void requireMayCollect(String transmissionQueue) {
        throw new UnsupportedOperationException("Channels run only in their space's process");
    }

    /** Returns what a server takes a remote caller's early sends with. Only in the space's own process. */
    default SendsAhead sendsAhead() {
        throw new UnsupportedOperationException("A remote session sends ahead by itself");
    }

    /** Begins a local transaction. */
    UnitId begin();

    void commit();

    void rollback();

    /**
     * Starts, joins or resumes a branch.
     *
     * @param timeout how long a new branch may stay unprepared
     */
    UnitId xaStart(BranchId branch, int flags, Duration timeout) throws XAException;

    /**
     * Starts a new branch. A remote session may send that along with its next call, and so gives the unit only on
     * demand. The branch's {@link #xaEnd} may then go along with its prepare or commit.
     */
    default Supplier<UnitId> xaBegin(BranchId branch, Duration timeout) throws XAException {
        UnitId unit = xaStart(branch, XAResource.TMNOFLAGS, timeout);
        return () -> unit;
    }

    void xaEnd(BranchId branch, int flags) throws XAException;

    int xaPrepare(BranchId branch) throws XAException;

    void xaCommit(BranchId branch, boolean onePhase) throws XAException;

    /** Does as much of {@link #xaPrepare} as needs no disk, or else all of it. */
    default Staged xaStagePrepare(BranchId branch) throws XAException {
        return Staged.finished(xaPrepare(branch));
    }

    /** The same for {@link #xaCommit}. */
    default Staged xaStageCommit(BranchId branch, boolean onePhase) throws XAException {
        xaCommit(branch, onePhase);
        return Staged.finished(XAResource.XA_OK);
    }

    void xaRollback(BranchId branch) throws XAException;

    void xaForget(BranchId branch) throws XAException;

    /** Lists the prepared and the heuristically completed branches. */
    List<BranchId> xaRecover() throws XAException;

    /** Keeps an open unit's messages hidden after its commit, until {@link #reveal} or for {@code bound} at most. */
    void hold(UnitId unit, Duration bound);

    /** Ends a {@link #hold}, before or after the commit. Does nothing if there is none. */
    void reveal(UnitId unit);

    /** Tells what became of a unit that finished within the last 15 minutes, also across a restart. */
    Outcome outcome(UnitId unit);

    /** Makes the session as new: undoes what {@link #close} would, and stays open. */
    void reset();

    /**
     * Closes the readers, leaves the subscriptions, deletes the session's temporary queues and rolls back its local transaction. A branch that is
     * still associated can then only roll back; one that was ended is untouched. Harmless when repeated.
     */
    @Override
    void close();

    /**
     * Closes the session of a caller whose link is lost, and who may have died. Its last branch is undone unless it is
     * prepared, even if it was ended, and a delivery that it was attempting counts as cut short by a crash.
     */
    default void abandon() {
        close();
    }
}
