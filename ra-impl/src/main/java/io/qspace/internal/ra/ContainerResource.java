package io.qspace.internal.ra;

import static java.lang.System.Logger.Level.WARNING;

import io.qspace.api.QSpaceException;
import io.qspace.internal.client.Link;
import io.qspace.internal.client.SpaceResource;
import io.qspace.internal.delivery.Backoff;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.XaErrors;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/**
 * The XA resource that a container sees. The space follows the XA table to the letter; this absorbs what containers do
 * besides. Thread-safe.
 *
 * <p>It completes branches through a session of the moment when its own link is unopened, broken or closed, so any
 * resource can finish any branch.
 */
class ContainerResource implements SpaceResource {
    private static final boolean NARAYANA = isPresent("org.jboss.tm.XAResourceWrapper");

    /** What to do about {@code commit} and {@code recover} while the space is out of reach. */
    enum WhenDown {
        /** Narayana asks again in its next pass, and a call that blocked would hang WildFly's shutdown. */
        REPORT,
        /** Payara asks once, then forgets its decision and would roll a committed transaction's branch back. */
        WAIT
    }

    private interface Call<R> {
        R on(SpaceResource resource) throws XAException;
    }

    private interface Completion {
        void on(SpaceResource resource) throws XAException;
    }

    private final LinkSlot slot;
    private final WhenDown whenDown;
    private final EndedBranches ended = new EndedBranches();

    /** The branches that this resource may have prepared or has listed for Payara, and has not been told to finish. */
    private final Set<BranchId> unfinished = ConcurrentHashMap.newKeySet();

    /** The branch that the link is working in. */
    private final AtomicReference<@Nullable BranchId> working = new AtomicReference<>();

    /** The space that last voted through this resource. */
    private volatile @Nullable UUID voter;

    private volatile int timeoutSeconds;
    private volatile boolean scanned;
    private volatile boolean committed;

    ContainerResource(LinkSlot slot, WhenDown whenDown) {
        this.slot = slot;
        this.whenDown = whenDown;
    }

    static ContainerResource over(LinkSlot slot) {
        return NARAYANA ? NarayanaResource.named(slot) : new ContainerResource(slot, WhenDown.WAIT);
    }

    /** Tells whether this resource has committed a branch since it last started one. */
    boolean hasCommitted() {
        return committed;
    }

    @Override
    public String visitor() {
        return slot.url().visitor();
    }

    @Override
    public SpaceIdentity identity() {
        Link own = slot.peek();
        if (own != null) {
            return own.session().identity();
        }
        try (Link spare = slot.adapter().openLink(slot.url())) {
            return spare.session().identity();
        }
    }

    @Override
    public boolean isSameRM(XAResource other) {
        try {
            return other == this || SpaceResource.super.isSameRM(other);
        } catch (QSpaceException e) {
            // Always a safe answer: it costs a branch of its own at worst.
            return false;
        }
    }

    @Override
    public void start(Xid xid, int flags) throws XAException {
        BranchId branch = BranchId.of(xid);
        try {
            SpaceResource resource = slot.get().xaResource();
            resource.setTransactionTimeout(timeoutSeconds);
            resource.start(branch, flags);
        } catch (QSpaceException e) {
            throw XaErrors.unreachable(e);
        }
        working.set(branch);
        ended.started(branch);
        committed = false;
    }

    @Override
    public void end(Xid xid, int flags) throws XAException {
        BranchId branch = BranchId.of(xid);
        if (ended.isRepeat(branch, flags)) {
            return;
        }
        try {
            run(resource -> endThrough(resource, branch, flags));
        } catch (XAException e) {
            boolean rollbackOnly = e.errorCode >= XAException.XA_RBBASE && e.errorCode <= XAException.XA_RBEND;
            if (!rollbackOnly) {
                ended.started(branch);
            }
            // A caller that asks for a rollback need not hear that it was already bound to get one.
            if (!rollbackOnly || flags != TMFAIL) {
                throw e;
            }
        }
    }

    @Override
    public int prepare(Xid xid) throws XAException {
        try {
            int vote = call(resource -> {
                voter = resource.identity().id();
                return resource.prepare(xid);
            });
            if (vote == XA_OK) {
                unfinished.add(BranchId.of(xid));
            }
            return vote;
        } catch (XAException e) {
            // It may be only the answer that was lost.
            if (e.errorCode == XAException.XAER_RMFAIL) {
                unfinished.add(BranchId.of(xid));
            }
            throw e;
        }
    }

    /** A one-phase commit is never sent again: if the branch were gone, that would not tell which way it went. */
    @Override
    public void commit(Xid xid, boolean onePhase) throws XAException {
        if (onePhase) {
            run(resource -> resource.commit(xid, true));
        } else {
            unfinished.remove(BranchId.of(xid));
            insist(
                    "commit " + BranchId.of(xid),
                    whenDown,
                    resource -> requireVoter(resource).commit(xid, false));
        }
        committed = true;
    }

    /** Never waits, since the adapter goes on trying, and recovery rolls back whatever no coordinator remembers. */
    @Override
    public void rollback(Xid xid) throws XAException {
        boolean prepared = unfinished.remove(BranchId.of(xid));
        try {
            insist("roll back", WhenDown.REPORT, resource -> resource.rollback(xid));
        } catch (XAException e) {
            if (prepared && e.errorCode == XAException.XAER_RMFAIL) {
                slot.adapter().lateRollbacks().add(slot.url(), BranchId.of(xid));
            }
            throw e;
        }
    }

    @Override
    public void forget(Xid xid) throws XAException {
        run(resource -> resource.forget(xid));
    }

    @Override
    public Xid[] recover(int flags) throws XAException {
        for (long tries = 0; ; tries++) {
            try {
                // The scan is kept here, as each call may have a session of its own.
                Xid[] all = call(resource -> resource.recover(flags | TMSTARTRSCAN));
                boolean midScan = scanned && (flags & TMSTARTRSCAN) == 0;
                scanned = true;
                if (whenDown == WhenDown.WAIT) {
                    // No second recovery will repeat a rollback that fails.
                    for (Xid listed : all) {
                        unfinished.add(BranchId.of(listed));
                    }
                }
                return midScan ? new Xid[0] : all;
            } catch (XAException e) {
                pauseOrThrow("recover", whenDown, tries, e);
            }
        }
    }

    @Override
    public int getTransactionTimeout() {
        int seconds = timeoutSeconds;
        return seconds > 0 ? seconds : (int) slot.url().transactionTimeout().toSeconds();
    }

    @Override
    public boolean setTransactionTimeout(int seconds) throws XAException {
        if (seconds < 0) {
            throw XaErrors.of(XAException.XAER_INVAL, "The time-out is " + seconds + " s; it cannot be negative");
        }
        timeoutSeconds = seconds;
        return true;
    }

    /** Forgets what the connection's last user set. */
    void reset() {
        timeoutSeconds = 0;
    }

    @Override
    public String toString() {
        return "qspace:" + slot.url().location();
    }

    /** A link that broke at work may have lost some of it, and the space may not have noticed yet. */
    private void endThrough(SpaceResource resource, BranchId branch, int flags) throws XAException {
        BranchId current = working.get();
        Link own = slot.peek();
        if (!branch.equals(current) || own == null) {
            resource.end(branch, flags);
        } else if (resource.equals(own.xaResource())) {
            resource.end(branch, flags);
            working.compareAndSet(current, null);
        } else {
            resource.end(branch, TMFAIL);
            throw XaErrors.of(XAException.XA_RBCOMMFAIL, "Branch " + branch + " lost its link, and can only roll back");
        }
    }

    /** Another space at the same address would not know the branch, which would pass for its having committed. */
    private SpaceResource requireVoter(SpaceResource resource) throws XAException {
        UUID expected = voter;
        if (expected != null && !expected.equals(resource.identity().id())) {
            throw XaErrors.of(
                    XAException.XAER_RMFAIL,
                    "Another space has taken the place of " + this + "; bring back the one that prepared the branch");
        }
        return resource;
    }

    private void insist(String what, WhenDown policy, Completion completion) throws XAException {
        for (long tries = 0; ; tries++) {
            try {
                run(completion);
                return;
            } catch (XAException e) {
                if (tries > 0 && e.errorCode == XAException.XAER_NOTA) {
                    // An earlier try got through, and only its answer was lost.
                    return;
                }
                pauseOrThrow(what, policy, tries, e);
            }
        }
    }

    /** The second try is free of any wait: its new session is what reopens a space that has stopped. */
    private void pauseOrThrow(String what, WhenDown policy, long tries, XAException failure) throws XAException {
        if (failure.errorCode != XAException.XAER_RMFAIL || (tries > 0 && policy == WhenDown.REPORT)) {
            throw failure;
        }
        if (tries == 1) {
            Adapter.LOG.log(WARNING, () -> "Waiting for %s in order to %s: %s".formatted(this, what, failure));
        }
        if (tries > 0 && !slot.adapter().spaces().pause(Backoff.RECONNECT.after(tries - 1))) {
            awaitRestart(what);
        }
    }

    /**
     * Never returns. Payara goes on with its recovery while it shuts down, so any answer, an error included, would let
     * it forget decisions that the space has not heard.
     */
    private void awaitRestart(String what) {
        Adapter.LOG.log(
                WARNING,
                () -> "The adapter stopped while waiting for %s in order to %s; restart the server to finish that"
                        .formatted(this, what));
        new Semaphore(0).acquireUninterruptibly();
    }

    private void run(Completion completion) throws XAException {
        call(resource -> {
            completion.on(resource);
            return XA_OK;
        });
    }

    private <R> R call(Call<R> call) throws XAException {
        try {
            Link own = slot.usable();
            if (own != null) {
                return call.on(own.xaResource());
            }
            try (Link spare = slot.adapter().openLink(slot.url())) {
                return call.on(spare.xaResource());
            }
        } catch (QSpaceException e) {
            throw XaErrors.unreachable(e);
        }
    }

    private static boolean isPresent(String className) {
        try {
            Class.forName(className, false, ContainerResource.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }
}
