package io.qspace.internal.ra;

import io.qspace.internal.port.BranchId;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** Just enough of a transaction manager: one transaction per thread, one branch per resource, always two phases. */
final class Coordinator implements TransactionSynchronizationRegistry {
    /** Stands in for a database that commits after the queues. */
    volatile Runnable afterCommits = () -> {};

    @SuppressWarnings("ThreadLocalUsage") // Each test has a coordinator of its own.
    private final ThreadLocal<Transaction> current = new ThreadLocal<>();

    private static final class Transaction {
        final Map<Xid, XAResource> branches = new LinkedHashMap<>();
        final List<Synchronization> synchronizations = new ArrayList<>();
        boolean rollbackOnly;
    }

    static Xid newXid() {
        return new BranchId(1, UUID.randomUUID().toString().getBytes(StandardCharsets.UTF_8), new byte[] {1});
    }

    void begin() {
        current.set(new Transaction());
    }

    void enlist(XAResource resource) throws XAException {
        Xid xid = newXid();
        resource.start(xid, XAResource.TMNOFLAGS);
        transaction().branches.put(xid, resource);
    }

    /** Commits, unless marked for rollback. Like Payara, ends with {@code TMSUCCESS} either way. */
    void complete() throws XAException {
        Transaction transaction = transaction();
        current.remove();
        boolean commit = !transaction.rollbackOnly;
        for (var branch : transaction.branches.entrySet()) {
            try {
                branch.getValue().end(branch.getKey(), XAResource.TMSUCCESS);
            } catch (XAException refused) {
                commit = false;
            }
        }
        for (var branch : transaction.branches.entrySet()) {
            if (!commit) {
                branch.getValue().rollback(branch.getKey());
            } else if (branch.getValue().prepare(branch.getKey()) == XAResource.XA_OK) {
                branch.getValue().commit(branch.getKey(), false);
            }
        }
        if (commit) {
            afterCommits.run();
        }
        for (Synchronization synchronization : transaction.synchronizations) {
            synchronization.afterCompletion(commit ? Status.STATUS_COMMITTED : Status.STATUS_ROLLEDBACK);
        }
    }

    /** Registers ahead of the others, as WildFly returns connections to their pool before it tells anyone else. */
    void firstAfterCompletion(Synchronization synchronization) {
        transaction().synchronizations.add(0, synchronization);
    }

    @Override
    public void registerInterposedSynchronization(Synchronization synchronization) {
        transaction().synchronizations.add(synchronization);
    }

    @Override
    public int getTransactionStatus() {
        if (current.get() == null) {
            return Status.STATUS_NO_TRANSACTION;
        }
        return getRollbackOnly() ? Status.STATUS_MARKED_ROLLBACK : Status.STATUS_ACTIVE;
    }

    @Override
    public void setRollbackOnly() {
        transaction().rollbackOnly = true;
    }

    @Override
    public boolean getRollbackOnly() {
        return transaction().rollbackOnly;
    }

    @Override
    public Object getTransactionKey() {
        return current.get();
    }

    @Override
    public void putResource(Object key, Object value) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Object getResource(Object key) {
        throw new UnsupportedOperationException();
    }

    private Transaction transaction() {
        Transaction transaction = current.get();
        if (transaction == null) {
            throw new IllegalStateException("No transaction");
        }
        return transaction;
    }
}
