package io.qspace.internal.jms;

import io.qspace.api.QSpaceException;
import io.qspace.internal.client.Link;
import io.qspace.internal.client.SpaceResource;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.XaErrors;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/**
 * The XA resource of a session, which outlives it: an application may close its session and leave the outcome to the
 * transaction manager. The link stays open until its branches are ended or its factory is closed, and each later call
 * borrows a new one. So does one that finds the link lost.
 *
 * <p>Thread-safe. The monitor guards the count of the link's users and is not held during calls to the space.
 */
final class SessionResource implements SpaceResource {
    private interface XaCall {
        int on(XAResource resource) throws XAException;
    }

    private final Link link;
    private final String visitor;
    private final Supplier<Link> spareLinks;
    private final Stragglers stragglers;
    private final SpaceIdentity identity;

    /** Started and not yet ended, though perhaps suspended. */
    private final Set<BranchId> associated = ConcurrentHashMap.newKeySet();

    /** The session, the calls in progress and the associated branches. */
    private int users = 1;

    SessionResource(Link link, String visitor, Supplier<Link> spareLinks, Stragglers stragglers) {
        this.link = link;
        this.visitor = visitor;
        this.spareLinks = spareLinks;
        this.stragglers = stragglers;
        this.identity = link.session().identity();
    }

    Host.Lease lease() {
        return new Host.Lease(() -> link, this::sessionClosed);
    }

    /** Stops waiting for branches to be ended. Closing the link rolls back the one that is active on it. */
    void abandonBranches() {
        associated.forEach(this::release);
    }

    @Override
    public String visitor() {
        return visitor;
    }

    @Override
    public SpaceIdentity identity() {
        return identity;
    }

    @Override
    public void start(Xid xid, int flags) throws XAException {
        if (!enter()) {
            throw XaErrors.of(XAException.XAER_RMFAIL, "The session is closed; create another");
        }
        boolean newlyAssociated = false;
        try {
            link.xaResource().start(xid, flags);
            newlyAssociated = associated.add(BranchId.of(xid));
        } finally {
            if (!newlyAssociated) {
                leave();
            }
        }
    }

    @Override
    public void end(Xid xid, int flags) throws XAException {
        boolean over = flags == TMSUCCESS || flags == TMFAIL;
        try {
            callOwn(resource -> {
                resource.end(xid, flags);
                return XA_OK;
            });
        } finally {
            if (over) {
                dissociate(xid);
            }
        }
    }

    @Override
    public int prepare(Xid xid) throws XAException {
        return call(resource -> resource.prepare(xid));
    }

    @Override
    public void commit(Xid xid, boolean onePhase) throws XAException {
        call(resource -> {
            resource.commit(xid, onePhase);
            return XA_OK;
        });
        dissociate(xid);
    }

    @Override
    public void rollback(Xid xid) throws XAException {
        try {
            call(resource -> {
                resource.rollback(xid);
                return XA_OK;
            });
        } catch (XAException e) {
            if (e.errorCode != XAException.XAER_PROTO) {
                dissociate(xid);
            }
            throw e;
        }
        dissociate(xid);
    }

    @Override
    public void forget(Xid xid) throws XAException {
        call(resource -> {
            resource.forget(xid);
            return XA_OK;
        });
    }

    /** Fails once the session has closed. If its link is lost, the start of a scan borrows one, and gets all branches. */
    @Override
    public Xid[] recover(int flags) throws XAException {
        if (isClosed() || link.session().isUsable()) {
            return link.xaResource().recover(flags);
        }
        try (Link spare = borrow()) {
            Xid[] all = spare.xaResource().recover(flags);
            return (flags & TMSTARTRSCAN) != 0 ? all : new Xid[0];
        }
    }

    @Override
    public int getTransactionTimeout() throws XAException {
        return link.xaResource().getTransactionTimeout();
    }

    @Override
    public boolean setTransactionTimeout(int seconds) throws XAException {
        return link.xaResource().setTransactionTimeout(seconds);
    }

    @Override
    public String toString() {
        return "QSpace " + identity.name();
    }

    private int call(XaCall call) throws XAException {
        return link.session().isUsable() ? callOwn(call) : callSpare(call);
    }

    private int callOwn(XaCall call) throws XAException {
        if (!enter()) {
            return callSpare(call);
        }
        try {
            return call.on(link.xaResource());
        } finally {
            leave();
        }
    }

    private int callSpare(XaCall call) throws XAException {
        try (Link spare = borrow()) {
            return call.on(spare.xaResource());
        }
    }

    private Link borrow() throws XAException {
        try {
            return spareLinks.get();
        } catch (QSpaceException e) {
            XAException failure = XaErrors.of(XAException.XAER_RMFAIL, "Cannot reach " + this + ": " + e.getMessage());
            failure.initCause(e);
            throw failure;
        }
    }

    private void dissociate(Xid xid) throws XAException {
        release(BranchId.of(xid));
    }

    private void release(BranchId branch) {
        if (associated.remove(branch)) {
            leave();
        }
    }

    private void sessionClosed() {
        stragglers.add(this);
        leave();
    }

    private synchronized boolean isClosed() {
        return users == 0;
    }

    private synchronized boolean enter() {
        if (users == 0) {
            return false;
        }
        users++;
        return true;
    }

    private void leave() {
        synchronized (this) {
            if (--users > 0) {
                return;
            }
        }
        stragglers.remove(this);
        link.close();
    }
}
