package io.qspace.internal.coordinator;

import static java.lang.System.Logger.Level.WARNING;

import com.arjuna.ats.internal.jta.transaction.arjunacore.TransactionManagerImple;
import com.arjuna.ats.internal.jta.transaction.arjunacore.TransactionSynchronizationRegistryImple;
import com.arjuna.ats.internal.jta.transaction.arjunacore.UserTransactionImple;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.client.VisibilityHold;
import jakarta.transaction.HeuristicMixedException;
import jakarta.transaction.HeuristicRollbackException;
import jakarta.transaction.NotSupportedException;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.SystemException;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import jakarta.transaction.UserTransaction;
import java.time.Duration;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import javax.transaction.xa.XAResource;

/** The calling thread's transaction, with failures told as {@link QSpaceException}s. Has no state of its own. */
public final class Transactions {
    private final TransactionManager manager = new TransactionManagerImple();
    private final UserTransaction user = new UserTransactionImple();
    private final TransactionSynchronizationRegistry registry = new TransactionSynchronizationRegistryImple();

    public TransactionManager manager() {
        return manager;
    }

    public UserTransaction user() {
        return user;
    }

    TransactionSynchronizationRegistry registry() {
        return registry;
    }

    /** Also true of a transaction that has timed out, until its thread ends it. */
    public boolean isInOne() {
        return registry.getTransactionStatus() != Status.STATUS_NO_TRANSACTION;
    }

    public void begin() {
        try {
            manager.begin();
        } catch (NotSupportedException | SystemException e) {
            throw new QSpaceException(Reason.TRANSACTION_STATE, "Cannot begin a transaction: " + e.getMessage(), e);
        }
    }

    /** Leaves the thread with no transaction, whatever happens. */
    public void commit() {
        if (!isInOne()) {
            throw new QSpaceException(
                    Reason.TRANSACTION_STATE, "The work ended its own transaction; leave that to the coordinator");
        }
        try {
            manager.commit();
        } catch (RollbackException | HeuristicRollbackException e) {
            throw rolledBack(e);
        } catch (HeuristicMixedException | SystemException e) {
            throw new QSpaceException(
                    Reason.OUTCOME_UNKNOWN,
                    "The transaction may have committed in whole, in part or not at all, because a resource failed or"
                            + " was overruled" + detail(e) + "; check its effects before repeating it",
                    e);
        } finally {
            leave();
        }
    }

    /** Undoes the thread's transaction, or dooms one that another caller will end. Its own failure joins the cause. */
    public void abandon(boolean joined, Throwable cause) {
        try {
            if (joined) {
                manager.setRollbackOnly();
            } else {
                manager.rollback();
            }
        } catch (SystemException | RuntimeException e) {
            cause.addSuppressed(e);
        }
    }

    /** Adds a resource to the thread's transaction. */
    void enlist(XAResource resource) {
        try {
            if (!manager.getTransaction().enlistResource(resource)) {
                throw new QSpaceException(
                        Reason.ROLLED_BACK, resource + " failed to join the transaction; roll back and try again");
            }
        } catch (RollbackException | SystemException | IllegalStateException e) {
            throw rolledBack(e);
        }
    }

    /** Runs an action once the thread's transaction has completed, and after those that the registry was given. It gets the status. */
    void atTheVeryEnd(IntConsumer action) {
        try {
            manager.getTransaction().registerSynchronization(new AfterCompletion(action));
        } catch (RollbackException | SystemException | IllegalStateException e) {
            throw rolledBack(e);
        }
    }

    VisibilityHold hold(Duration bound) {
        return bound.isZero() ? VisibilityHold.NONE : new Hold(bound, registry);
    }

    static QSpaceException rolledBack(Exception cause) {
        return new QSpaceException(
                Reason.ROLLED_BACK,
                "The transaction is rolled back, because it was marked for rollback, timed out or was refused by a"
                        + " resource" + detail(cause) + "; run it again",
                cause);
    }

    private static String detail(Exception failure) {
        return Stream.of(failure.getSuppressed())
                .map(Throwable::getMessage)
                .filter(Objects::nonNull)
                .findFirst()
                .map(message -> " (" + message + ")")
                .orElse("");
    }

    /** Narayana leaves a transaction on its thread when the log throws. */
    private void leave() {
        try {
            manager.suspend();
        } catch (SystemException e) {
            Node.LOG.log(WARNING, "Cannot take a finished transaction off its thread", e);
        }
    }

    private record Hold(Duration bound, TransactionSynchronizationRegistry registry) implements VisibilityHold {
        @Override
        public boolean afterCompletion(Runnable action) {
            try {
                registry.registerInterposedSynchronization(new AfterCompletion(status -> action.run()));
                return true;
            } catch (IllegalStateException e) {
                // The transaction can only roll back, so it has nothing to hide.
                return false;
            }
        }
    }

    private record AfterCompletion(IntConsumer action) implements Synchronization {
        @Override
        public void beforeCompletion() {}

        @Override
        public void afterCompletion(int status) {
            action.accept(status);
        }
    }
}
