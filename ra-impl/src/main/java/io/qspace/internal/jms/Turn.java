package io.qspace.internal.jms;

import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** The right to run a listener of one session, granted in order of asking. */
final class Turn {
    private final Semaphore free = new Semaphore(1, true);
    private volatile @Nullable Thread holder;

    void take() {
        free.acquireUninterruptibly();
        holder = Thread.currentThread();
    }

    boolean takeIfFree() {
        boolean taken = !free.hasQueuedThreads() && free.tryAcquire();
        if (taken) {
            holder = Thread.currentThread();
        }
        return taken;
    }

    void giveBack() {
        holder = null;
        free.release();
    }

    boolean isCurrentThread() {
        return Thread.currentThread().equals(holder);
    }

    /** Waits for the listener that is running now, if any. */
    void awaitReturn() {
        take();
        giveBack();
    }
}
