package io.qspace.internal.coordinator;

import static java.util.Objects.requireNonNullElse;

import com.arjuna.ats.jta.xa.XATxConverter;
import io.qspace.internal.port.BranchId;
import java.util.HashSet;
import java.util.Set;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jboss.tm.XAResourceWrapper;

/** An XA resource, under the name by which the log knows its resource manager. Each one has a branch to itself. */
class NamedResource implements XAResourceWrapper {
    private final String name;
    private final XAResource target;

    NamedResource(String name, XAResource target) {
        this.name = name;
        this.target = target;
    }

    /** Tells whether the resource manager lists a branch as prepared or heuristically completed. */
    final boolean lists(Xid xid) throws XAException {
        return scan().contains(BranchId.of(xid));
    }

    final Set<BranchId> scan() throws XAException {
        Set<BranchId> branches = new HashSet<>();
        for (int flags : new int[] {TMSTARTRSCAN, TMENDRSCAN}) {
            for (Xid xid : requireNonNullElse(target.recover(flags), new Xid[0])) {
                if (xid.getFormatId() == XATxConverter.FORMAT_ID) {
                    branches.add(BranchId.of(xid));
                }
            }
        }
        return branches;
    }

    @Override
    public final String getJndiName() {
        return name;
    }

    @Override
    public final XAResource getResource() {
        return target;
    }

    @Override
    public final String getProductName() {
        return name;
    }

    @Override
    public final String getProductVersion() {
        return "";
    }

    @Override
    public final boolean isSameRM(XAResource other) {
        return other == this;
    }

    @Override
    public void start(Xid xid, int flags) throws XAException {
        target.start(xid, flags);
    }

    @Override
    public void end(Xid xid, int flags) throws XAException {
        target.end(xid, flags);
    }

    @Override
    public int prepare(Xid xid) throws XAException {
        return target.prepare(xid);
    }

    @Override
    public void commit(Xid xid, boolean onePhase) throws XAException {
        target.commit(xid, onePhase);
    }

    @Override
    public void rollback(Xid xid) throws XAException {
        target.rollback(xid);
    }

    @Override
    public void forget(Xid xid) throws XAException {
        target.forget(xid);
    }

    @Override
    public Xid[] recover(int flags) throws XAException {
        return target.recover(flags);
    }

    @Override
    public int getTransactionTimeout() throws XAException {
        return target.getTransactionTimeout();
    }

    @Override
    public boolean setTransactionTimeout(int seconds) throws XAException {
        return target.setTransactionTimeout(seconds);
    }

    @Override
    public final String toString() {
        return name;
    }
}
