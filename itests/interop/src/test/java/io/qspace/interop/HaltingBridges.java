package io.qspace.interop;

import com.arjuna.ats.internal.jta.transaction.arjunacore.TransactionManagerImple;
import jakarta.jms.ConnectionFactory;
import jakarta.transaction.NotSupportedException;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Synchronization;
import jakarta.transaction.SystemException;
import jakarta.transaction.Transaction;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** A JVM that bridges both ways, and halts when each bridge has its third batch prepared in both providers. */
final class HaltingBridges {
    static final int HALTED = 42;

    private static final CountDownLatch FROZEN = new CountDownLatch(2);

    enum Halt {
        BEFORE_DECISION,
        AFTER_DECISION
    }

    private HaltingBridges() {}

    public static void main(String[] arguments) {
        int status = 1;
        try {
            var unused = Narayana.transactionManager(); // Applies its settings.
            Providers providers = new Providers(Path.of(arguments[0]));
            for (ConnectionFactory source : providers.both()) {
                providers.bridgeFrom(source, new Freezing(Halt.valueOf(arguments[1])));
            }
            status = FROZEN.await(1, TimeUnit.MINUTES) ? HALTED : 2;
        } catch (Exception e) {
            System.getLogger("bridges").log(System.Logger.Level.ERROR, "Cannot bridge", e);
        } finally {
            Runtime.getRuntime().halt(status);
        }
    }

    /** Narayana prepares and commits in the order of joining, so the brake joins last to prepare, or first to commit. */
    private static final class Freezing extends TransactionManagerImple {
        private final Halt halt;
        private int begun;

        Freezing(Halt halt) {
            this.halt = halt;
        }

        @Override
        public void begin() throws NotSupportedException, SystemException {
            super.begin();
            if (++begun == 3) {
                new Brake(halt, getTransaction()).apply();
            }
        }
    }

    private record Brake(Halt halt, Transaction transaction) implements XAResource, Synchronization {
        void apply() throws SystemException {
            try {
                transaction.registerSynchronization(this);
            } catch (RollbackException e) {
                throw new IllegalStateException(e);
            }
            joinFor(Halt.AFTER_DECISION);
        }

        @Override
        public void beforeCompletion() {
            joinFor(Halt.BEFORE_DECISION);
        }

        /** Having voted, it is in the decision; recovery would wait for it for good, but commits the others. */
        @Override
        public int prepare(Xid xid) {
            if (halt == Halt.BEFORE_DECISION) {
                freeze();
            }
            return XA_OK;
        }

        @Override
        public void commit(Xid xid, boolean onePhase) {
            freeze();
        }

        @Override
        public boolean isSameRM(XAResource other) {
            return false;
        }

        @Override
        public Xid[] recover(int flags) {
            return new Xid[0];
        }

        @Override
        public int getTransactionTimeout() {
            return 0;
        }

        @Override
        public boolean setTransactionTimeout(int seconds) {
            return false;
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
        public void afterCompletion(int status) {}

        private void joinFor(Halt wanted) {
            try {
                if (halt == wanted) {
                    transaction.enlistResource(this);
                }
            } catch (RollbackException | SystemException e) {
                throw new IllegalStateException(e);
            }
        }

        private static void freeze() {
            FROZEN.countDown();
            new Semaphore(0).acquireUninterruptibly();
        }
    }
}
