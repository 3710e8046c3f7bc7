package io.qspace.itests.container.visibility;

import static io.qspace.itests.container.Fixture.lookup;
import static io.qspace.itests.container.Fixture.notes;

import io.qspace.api.Match;
import io.qspace.api.QueueSpace;
import io.qspace.api.Queues;
import jakarta.transaction.RollbackException;
import jakarta.transaction.SystemException;
import jakarta.transaction.TransactionManager;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/**
 * A third resource that joins a transaction after QSpace and before the database, so that it commits between them. At
 * that moment it looks, from another thread, at what any reader would see.
 */
final class BetweenCommits implements XAResource {
    record Sight(boolean queueCommitted, boolean messageVisible, boolean rowVisible) {}

    private final Supplier<Sight> look;
    private final CompletableFuture<Sight> sight;

    private BetweenCommits(Supplier<Sight> look, CompletableFuture<Sight> sight) {
        this.look = look;
        this.sight = sight;
    }

    /** Watches a queue, and the row whose text is that queue's name. */
    static void watch(QueueSpace space, String queue, CompletableFuture<Sight> sight) {
        Supplier<Sight> look = () -> {
            try (Queues queues = space.connect()) {
                return new Sight(
                        queues.depth(queue) == 1,
                        queues.peek(queue, Match.any()).isPresent(),
                        notes(queue) == 1);
            }
        };
        try {
            lookup("java:/TransactionManager", TransactionManager.class)
                    .getTransaction()
                    .enlistResource(new BetweenCommits(look, sight));
        } catch (RollbackException | SystemException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void commit(Xid xid, boolean onePhase) {
        sight.completeAsync(look, task -> new Thread(task).start())
                .exceptionally(reportedByTheTest -> null)
                .join();
    }

    @Override
    public int prepare(Xid xid) {
        return XA_OK;
    }

    @Override
    public void start(Xid xid, int flags) {}

    @Override
    public void end(Xid xid, int flags) {}

    @Override
    public void rollback(Xid xid) {}

    @Override
    public void forget(Xid xid) {}

    @Override
    public Xid[] recover(int flags) {
        return new Xid[0];
    }

    @Override
    public boolean isSameRM(XAResource other) {
        return false;
    }

    @Override
    public int getTransactionTimeout() {
        return 0;
    }

    @Override
    public boolean setTransactionTimeout(int seconds) {
        return false;
    }
}
