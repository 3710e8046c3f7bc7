package io.qspace.internal.client;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.api.Receipt;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Outcome;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.UnitId;
import io.qspace.internal.trace.Tracing;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A session, and the caller's knowledge of which transaction it is in. Both facades and the delivery loop work through
 * one. Thread-safe; its monitor is never held while it calls out.
 *
 * <p>A transaction manager's reaper ends a branch behind the application's back, and the application's next send must
 * not then commit on its own. So when more than one thread has touched an association, ending it leaves the link
 * <em>fenced</em>: it goes on asking for the branch, and the space refuses. The fence lifts when that branch commits or
 * the link starts afresh.
 */
public final class Link implements AutoCloseable {
    private final SpaceSession session;
    private final VisibilityHold hold;
    private final SpaceResource resource;

    private @Nullable Association association;
    private boolean local;

    /** Takes over the session. The time-out is for branches whose coordinator sets none. */
    public Link(SpaceSession session, Duration defaultTimeout, VisibilityHold hold) {
        this.session = session;
        this.hold = hold;
        this.resource = new LinkResource(this, defaultTimeout);
    }

    public SpaceSession session() {
        return session;
    }

    /** Returns the link's XA resource, which follows the space's state table to the letter. */
    public SpaceResource xaResource() {
        return resource;
    }

    /** Returns the unit that work done now belongs to. */
    public Scope scope() {
        Association fence;
        synchronized (this) {
            if (association == null) {
                return local ? Scope.LOCAL : Scope.AUTO_COMMIT;
            }
            association.touch();
            if (!association.ended) {
                return Scope.BRANCH;
            }
            fence = association;
        }
        if (session.outcome(fence.unit.get()) != Outcome.COMMITTED) {
            return Scope.BRANCH;
        }
        synchronized (this) {
            if (association == fence) {
                association = null;
            }
        }
        return scope();
    }

    /** Enqueues in the current {@link #scope}. */
    public Receipt put(String queue, Envelope envelope) {
        return session.put(queue, Tracing.stamp(envelope), scopeForPut());
    }

    /** Publishes in the current {@link #scope}. */
    public Receipt publish(String topic, Envelope envelope, String origin) {
        return session.publish(topic, Tracing.stamp(envelope), origin, scopeForPut());
    }

    /** Enqueues a reply in the current {@link #scope}; one that its queue cannot take goes to the error queue. */
    public Receipt putOrPark(String queue, Envelope envelope) {
        return session.putOrPark(queue, Tracing.stamp(envelope), scopeForPut());
    }

    public void begin() {
        session.begin();
        synchronized (this) {
            association = null;
            local = true;
        }
    }

    public void commit() {
        leaveLocal();
        session.commit();
    }

    public void rollback() {
        leaveLocal();
        session.rollback();
    }

    public synchronized boolean inLocalTransaction() {
        return local;
    }

    /** Readies the link for another user, as {@link SpaceSession#reset} does. */
    public void reset() {
        session.reset();
        synchronized (this) {
            association = null;
            local = false;
        }
    }

    @Override
    public void close() {
        session.close();
    }

    synchronized void started(BranchId branch, Supplier<UnitId> unit) {
        association = new Association(branch, unit);
    }

    synchronized void ending(BranchId branch) {
        if (association != null && association.branch.equals(branch)) {
            association.touch();
            association.ended = true;
            if (!association.isShared()) {
                association = null;
            }
        }
    }

    private synchronized void leaveLocal() {
        local = false;
    }

    private Scope scopeForPut() {
        Scope scope = scope();
        Supplier<UnitId> unit = scope == Scope.BRANCH ? unitNeedingHold() : null;
        if (unit != null && hold.afterCompletion(() -> reveal(unit))) {
            session.hold(unit.get(), hold.bound());
        }
        return scope;
    }

    private synchronized @Nullable Supplier<UnitId> unitNeedingHold() {
        if (association == null || association.ended || association.holdRequested) {
            return null;
        }
        association.holdRequested = true;
        return association.unit;
    }

    private void reveal(Supplier<UnitId> unit) {
        try {
            session.reveal(unit.get());
        } catch (QSpaceException e) {
            // With the session gone, the hold's bound or a restart reveals the messages.
            if (e.reason() != Reason.CLOSED && e.reason() != Reason.UNAVAILABLE && e.reason() != Reason.ROLLED_BACK) {
                throw e;
            }
        }
    }
}
