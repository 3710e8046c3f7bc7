package io.qspace.internal.ra;

import jakarta.resource.spi.work.HintsContext;
import jakarta.resource.spi.work.Work;
import jakarta.resource.spi.work.WorkContext;
import jakarta.resource.spi.work.WorkContextProvider;
import jakarta.resource.spi.work.WorkException;
import jakarta.resource.spi.work.WorkManager;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;

/** A task on one of the container's threads, marked as one that may keep it for long. */
final class LongWork implements Work, WorkContextProvider {
    private static final long serialVersionUID = 1L;

    private final transient Runnable task;
    private final transient Runnable onRelease;
    private transient volatile boolean finished;

    private LongWork(Runnable task, Runnable onRelease) {
        this.task = task;
        this.onRelease = onRelease;
    }

    /** Runs a task, and runs {@code onRelease} if the container wants the thread back. */
    static void schedule(WorkManager manager, Runnable task, Runnable onRelease) {
        try {
            manager.scheduleWork(new LongWork(task, onRelease));
        } catch (WorkException e) {
            throw new RejectedExecutionException("The work manager gave no thread: " + e.getMessage(), e);
        }
    }

    @Override
    public void run() {
        try {
            task.run();
        } finally {
            finished = true;
        }
    }

    /** WildFly also calls this after every task that has finished, and means nothing by it. */
    @Override
    public void release() {
        if (!finished) {
            onRelease.run();
        }
    }

    @Override
    public List<WorkContext> getWorkContexts() {
        HintsContext hints = new HintsContext();
        hints.setHint(HintsContext.LONGRUNNING_HINT, true);
        return List.of(hints);
    }
}
