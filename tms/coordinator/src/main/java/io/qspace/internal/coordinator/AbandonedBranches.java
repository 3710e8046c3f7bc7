package io.qspace.internal.coordinator;

import static java.lang.System.Logger.Level.ERROR;
import static java.lang.System.Logger.Level.INFO;
import static java.lang.System.Logger.Level.WARNING;

import com.arjuna.ats.arjuna.common.Uid;
import com.arjuna.ats.internal.jta.utils.XAUtils;
import com.arjuna.ats.jta.utils.XAHelper;
import com.arjuna.ats.jta.xa.XidImple;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.XaErrors;
import java.util.Set;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.Xid;

/**
 * A resource manager as one pass of recovery sees it: only the branches that no thread will finish, and that are this
 * node's or have a decision in its log. For the recovery thread.
 */
final class AbandonedBranches extends NamedResource {
    private final Set<BranchId> abandoned;

    /** Scans at once, so a resource manager that is down never reaches Narayana. */
    AbandonedBranches(Recoverable.Visit visit, TransactionLog log) throws XAException {
        super(visit.name(), visit.resource());
        abandoned = scan();
        abandoned.removeIf(branch -> !answersFor(log, branch) || Narayana.isLive(transactionOf(branch)));
        if (!abandoned.isEmpty()) {
            // A transaction that finished just after the scan is not live either.
            abandoned.retainAll(scan());
        }
    }

    boolean has(Xid xid) {
        return abandoned.contains(
                new BranchId(xid.getFormatId(), xid.getGlobalTransactionId(), xid.getBranchQualifier()));
    }

    Stream<Uid> transactions() {
        return abandoned.stream().map(AbandonedBranches::transactionOf);
    }

    /** A transaction with no decision in the log has committed nowhere, and now never will. */
    void rollBackUndecided(TransactionLog log) {
        for (BranchId branch : abandoned) {
            if (isOwn(log, branch) && !isDecided(log, branch)) {
                try {
                    rollback(branch);
                } catch (XAException e) {
                    Node.LOG.log(WARNING, "Recovery will try again to roll back branch " + branch + " in " + this, e);
                }
            }
        }
    }

    /** A branch that is no longer listed was committed before the crash. */
    @Override
    public void commit(Xid xid, boolean onePhase) throws XAException {
        if (has(xid)) {
            try {
                super.commit(xid, onePhase);
                Node.LOG.log(INFO, () -> "Recovery committed transaction " + transactionOf(xid) + " in " + this);
            } catch (XAException e) {
                acceptHeuristic(xid, e, XAException.XA_HEURCOM, "committed");
            }
        }
    }

    @Override
    public void rollback(Xid xid) throws XAException {
        try {
            super.rollback(xid);
            Node.LOG.log(INFO, () -> "Recovery rolled back transaction " + transactionOf(xid) + " in " + this);
        } catch (XAException e) {
            if (e.errorCode != XAException.XAER_NOTA && e.errorCode < XAException.XA_RBBASE) {
                acceptHeuristic(xid, e, XAException.XA_HEURRB, "rolled back");
            }
        }
    }

    /** Any other failure is one to try again: Narayana would take most for a rollback, and undo the other branches. */
    private void acceptHeuristic(Xid xid, XAException failure, int agreeing, String outcome) throws XAException {
        if (failure.errorCode < XAException.XA_HEURMIX || failure.errorCode > XAException.XA_HEURHAZ) {
            throw XaErrors.unreachable(failure);
        }
        if (failure.errorCode != agreeing) {
            Node.LOG.log(
                    ERROR,
                    "Branch %s in %s was settled without its coordinator (%s), but its transaction %s; reconcile the data"
                            .formatted(BranchId.of(xid), this, XAHelper.printXAErrorCode(failure), outcome));
        }
        forget(xid);
    }

    /** A salvaged or restored log has a new node identifier, but the decisions that it kept still stand. */
    private static boolean answersFor(TransactionLog log, BranchId branch) {
        return isOwn(log, branch) || isDecided(log, branch);
    }

    private static boolean isOwn(TransactionLog log, BranchId branch) {
        return log.nodeId().equals(XAUtils.getXANodeName(branch));
    }

    private static boolean isDecided(TransactionLog log, BranchId branch) {
        return log.read(transactionOf(branch).stringForm()).isPresent();
    }

    private static Uid transactionOf(Xid xid) {
        return new XidImple(xid).getTransactionUid();
    }
}
