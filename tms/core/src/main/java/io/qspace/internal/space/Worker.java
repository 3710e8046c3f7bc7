package io.qspace.internal.space;

import io.qspace.internal.thread.Daemons;
import java.time.InstantSource;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A background thread that runs a task when it is due. Needs no lock. Until it is started, wake-ups cost nothing. */
final class Worker {
    /** The longest sleep, so that a jump of the clock is noticed. */
    private static final long MAX_SLEEP_MILLIS = 1000;

    private final InstantSource clock;
    private final Guard guard;
    private final AtomicLong due = new AtomicLong();
    private volatile @Nullable Thread thread;

    Worker(InstantSource clock, Guard guard) {
        this.clock = clock;
        this.guard = guard;
    }

    /** Starts the thread, which ends when the space stops. The task returns when it is next due. */
    void start(String name, LongSupplier task) {
        Thread worker = Daemons.create(name, () -> work(task));
        thread = worker;
        worker.start();
    }

    void wakeBy(long time) {
        if (time < due.get() && time < due.getAndAccumulate(time, Math::min)) {
            LockSupport.unpark(thread);
        }
    }

    /** Waits for the thread to end. The space must have stopped. */
    void join() {
        Thread worker = thread;
        if (worker != null) {
            LockSupport.unpark(worker);
            Daemons.join(worker);
        }
    }

    private void work(LongSupplier task) {
        try {
            while (guard.isWorking()) {
                due.set(Times.NEVER);
                due.accumulateAndGet(task.getAsLong(), Math::min);
                sleepUntilDue();
            }
        } catch (RuntimeException | Error e) {
            guard.fail(e);
        }
    }

    private void sleepUntilDue() {
        long latest = System.nanoTime() + MAX_SLEEP_MILLIS * 1_000_000;
        for (long now = clock.millis(); guard.isWorking() && now < due.get(); now = clock.millis()) {
            long nanos = Math.min(Math.min(due.get() - now, MAX_SLEEP_MILLIS) * 1_000_000, latest - System.nanoTime());
            if (nanos <= 0) {
                return;
            }
            // A stray interrupt would turn this wait into a spin.
            Thread.interrupted();
            LockSupport.parkNanos(this, nanos);
        }
    }
}
