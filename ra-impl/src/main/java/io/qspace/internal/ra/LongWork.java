package io.qspace.internal.ra;

import jakarta.resource.spi.work.HintsContext;
import jakarta.resource.spi.work.Work;
import jakarta.resource.spi.work.WorkContext;
import jakarta.resource.spi.work.WorkContextProvider;
import jakarta.resource.spi.work.WorkException;
import jakarta.resource.spi.work.WorkManager;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * A task on one of the container's threads, marked as one that may keep it for long.
 *
 * <p>A thread in WildFly's pool holds its first work, and the context class loader of whoever scheduled that, for as
 * long as it lives. So neither may lead to an application, which could then never be unloaded.
 */
final class LongWork implements Work, WorkContextProvider {
    private static final long serialVersionUID = 1L;

    private transient volatile @Nullable Runnable task;
    private transient volatile @Nullable Runnable onRelease;

    private LongWork(Runnable task, Runnable onRelease) {
        this.task = task;
        this.onRelease = onRelease;
    }

    /** Runs a task, and runs {@code onRelease} if the container wants the thread back. */
    static void schedule(WorkManager manager, Runnable task, Runnable onRelease) {
        Thread thread = Thread.currentThread();
        ClassLoader callers = thread.getContextClassLoader();
        thread.setContextClassLoader(LongWork.class.getClassLoader());
        try {
            manager.scheduleWork(new LongWork(task, onRelease));
        } catch (WorkException e) {
            throw new RejectedExecutionException("The work manager gave no thread: " + e.getMessage(), e);
        } finally {
            thread.setContextClassLoader(callers);
        }
    }

    @Override
    public void run() {
        try {
            runIfKept(task);
        } finally {
            task = null;
            onRelease = null;
        }
    }

    /** WildFly also calls this after every task that has finished, and means nothing by it. */
    @Override
    public void release() {
        runIfKept(onRelease);
    }

    @Override
    public List<WorkContext> getWorkContexts() {
        HintsContext hints = new HintsContext();
        hints.setHint(HintsContext.LONGRUNNING_HINT, true);
        return List.of(hints);
    }

    private static void runIfKept(@Nullable Runnable action) {
        if (action != null) {
            action.run();
        }
    }
}
