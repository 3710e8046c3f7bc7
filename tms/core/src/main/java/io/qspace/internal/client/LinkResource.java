package io.qspace.internal.client;

import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.UnitId;
import io.qspace.internal.port.XaErrors;
import java.time.Duration;
import java.util.List;
import javax.transaction.xa.XAException;
import javax.transaction.xa.Xid;

/** Presents a link's session as an XA resource. The rules are the space's; this keeps the time-out and the scan. */
final class LinkResource implements SpaceResource {
    private final Link link;
    private final Duration defaultTimeout;
    private volatile Duration timeout;
    private volatile boolean scanned;

    LinkResource(Link link, Duration defaultTimeout) {
        this.link = link;
        this.defaultTimeout = defaultTimeout;
        this.timeout = defaultTimeout;
    }

    @Override
    public SpaceIdentity identity() {
        return link.session().identity();
    }

    @Override
    public void start(Xid xid, int flags) throws XAException {
        BranchId branch = BranchId.of(xid);
        if (flags == TMNOFLAGS) {
            link.started(branch, link.session().xaBegin(branch, timeout));
        } else {
            UnitId unit = link.session().xaStart(branch, flags, timeout);
            link.started(branch, () -> unit);
        }
    }

    @Override
    public void end(Xid xid, int flags) throws XAException {
        BranchId branch = BranchId.of(xid);
        try {
            link.session().xaEnd(branch, flags);
        } catch (XAException e) {
            // Only a call that the space did not understand leaves the association as it was.
            if (e.errorCode != XAException.XAER_INVAL) {
                link.ending(branch);
            }
            throw e;
        }
        link.ending(branch);
    }

    @Override
    public int prepare(Xid xid) throws XAException {
        return link.session().xaPrepare(BranchId.of(xid));
    }

    @Override
    public void commit(Xid xid, boolean onePhase) throws XAException {
        link.session().xaCommit(BranchId.of(xid), onePhase);
    }

    @Override
    public void rollback(Xid xid) throws XAException {
        link.session().xaRollback(BranchId.of(xid));
    }

    @Override
    public void forget(Xid xid) throws XAException {
        link.session().xaForget(BranchId.of(xid));
    }

    /** A scan's first call returns every branch, and so does this resource's very first call, whatever its flags. */
    @Override
    public Xid[] recover(int flags) throws XAException {
        if ((flags & ~(TMSTARTRSCAN | TMENDRSCAN)) != 0) {
            throw XaErrors.of(XAException.XAER_INVAL, "recover takes only TMSTARTRSCAN, TMENDRSCAN or TMNOFLAGS");
        }
        // Asked even in mid-scan, so that a space that is down is never mistaken for one with nothing in doubt.
        List<BranchId> branches = link.session().xaRecover();
        boolean starts = (flags & TMSTARTRSCAN) != 0 || !scanned;
        scanned = true;
        return starts ? branches.toArray(Xid[]::new) : new Xid[0];
    }

    @Override
    public int getTransactionTimeout() {
        return (int) timeout.toSeconds();
    }

    @Override
    public boolean setTransactionTimeout(int seconds) throws XAException {
        if (seconds < 0) {
            throw XaErrors.of(XAException.XAER_INVAL, "A transaction time-out cannot be negative: " + seconds);
        }
        timeout = seconds == 0 ? defaultTimeout : Duration.ofSeconds(seconds);
        return true;
    }

    @Override
    public String toString() {
        return "QSpace " + identity().name();
    }
}
