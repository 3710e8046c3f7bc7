package io.qspace.internal.cluster;

import io.qspace.internal.thread.Daemons;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A thread that repeats a task: when it is woken, or after the pause that the task asks for. A failure does not end it. */
final class Shift {
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(2);

    private final Semaphore wakeUps = new Semaphore(0);
    private final Supplier<Duration> task;
    private final Consumer<RuntimeException> onFailure;
    private final Thread thread;
    private volatile boolean ended;

    Shift(String name, Supplier<Duration> task, Consumer<RuntimeException> onFailure) {
        this.task = task;
        this.onFailure = onFailure;
        this.thread = Daemons.create(name, this::work);
    }

    void start() {
        thread.start();
    }

    void wake() {
        wakeUps.release();
    }

    /** Lets the task begin no more. */
    void end() {
        ended = true;
        wake();
    }

    void join() {
        Daemons.join(thread);
    }

    private void work() {
        while (!ended) {
            try {
                if (wakeUps.tryAcquire(runOnce().toMillis(), TimeUnit.MILLISECONDS)) {
                    wakeUps.drainPermits();
                }
            } catch (InterruptedException e) {
                // Only end() ends this thread.
            }
        }
    }

    private Duration runOnce() {
        try {
            return task.get();
        } catch (RuntimeException e) {
            if (!ended) {
                onFailure.accept(e);
            }
            return AFTER_FAILURE;
        }
    }
}
