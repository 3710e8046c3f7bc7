package io.qspace.internal.space;

import static java.lang.System.Logger.Level.ERROR;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The space's one lock, and whether the space still works. It guards the state and, unless they say otherwise, the
 * fields of every class in this package. No I/O and no foreign code runs under it.
 */
final class Guard {
    private static final System.Logger LOG = System.getLogger(Guard.class.getName());

    private final String spaceName;
    private final ReentrantLock lock = new ReentrantLock();
    private final Set<Condition> awaited = new HashSet<>();
    private volatile @Nullable QSpaceException stopped;

    interface Action<T, E extends Exception> {
        T perform() throws E;
    }

    interface Task<E extends Exception> {
        void perform() throws E;
    }

    Guard(String spaceName) {
        this.spaceName = spaceName;
    }

    <T, E extends Exception> T call(Action<T, E> action) throws E {
        lock.lock();
        try {
            return action.perform();
        } finally {
            lock.unlock();
        }
    }

    <E extends Exception> void run(Task<E> task) throws E {
        lock.lock();
        try {
            task.perform();
        } finally {
            lock.unlock();
        }
    }

    Condition newCondition() {
        return lock.newCondition();
    }

    /** Waits for a signal, the time or the end of the space. Under the lock; the caller loops. */
    @SuppressWarnings("WaitNotInLoop")
    void await(Condition condition, long nanos) {
        awaited.add(condition);
        try {
            condition.awaitNanos(nanos);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new QSpaceException(Reason.INTERRUPTED, "Interrupted while waiting on space " + spaceName, e);
        } finally {
            forgetUnlessAwaited(condition);
        }
    }

    /** Waits for a signal or the end of the space. Under the lock; the caller loops. */
    @SuppressWarnings("WaitNotInLoop")
    void awaitUninterruptibly(Condition condition) {
        awaited.add(condition);
        condition.awaitUninterruptibly();
        forgetUnlessAwaited(condition);
    }

    boolean isWorking() {
        return stopped == null;
    }

    void requireWorking() {
        QSpaceException reason = stopped;
        if (reason != null) {
            throw new QSpaceException(Reason.UNAVAILABLE, String.valueOf(reason.getMessage()), reason.getCause());
        }
    }

    /** Stops the space, and not the JVM, because memory and disk may no longer agree. */
    void fail(Throwable cause) {
        String message = "Space %s has stopped after %s. Mend the cause; a new connection reopens and recovers it"
                .formatted(spaceName, cause);
        if (stop(message, cause)) {
            LOG.log(ERROR, message, cause);
        }
    }

    /** Refuses further work, and tells whether the space was working until now. */
    boolean close() {
        return stop("Space " + spaceName + " is closed; open a new connection", null);
    }

    boolean stop(String message, @Nullable Throwable cause) {
        return call(() -> {
            if (stopped != null) {
                return false;
            }
            stopped = new QSpaceException(Reason.UNAVAILABLE, message, cause);
            awaited.forEach(Condition::signalAll);
            return true;
        });
    }

    private void forgetUnlessAwaited(Condition condition) {
        if (!lock.hasWaiters(condition)) {
            awaited.remove(condition);
        }
    }
}
