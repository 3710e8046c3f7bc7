package io.qspace.internal.jms;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Runs application callbacks in order, one at a time, on a thread that exists only while there are some. */
final class Callbacks {
    private static final Logger LOG = System.getLogger(Callbacks.class.getName());
    private static final int MAX_WAITING = 10_000;

    private final String threadName;

    /** Guarded by this, as is {@link #runner}. */
    private final Deque<Runnable> waiting = new ArrayDeque<>();

    private @Nullable Thread runner;

    Callbacks(String threadName) {
        this.threadName = threadName;
    }

    /** Waits for room first, unless called from a callback. */
    synchronized void submit(Runnable callback) {
        Monitors.awaitUninterruptibly(this, () -> waiting.size() < MAX_WAITING || isCurrentThread());
        waiting.add(callback);
        if (runner == null) {
            runner = new Thread(this::runAll, threadName);
            runner.start();
        }
    }

    synchronized boolean isCurrentThread() {
        return Thread.currentThread().equals(runner);
    }

    /** Waits until every callback has returned, unless called from one. */
    synchronized void drain() {
        Monitors.awaitUninterruptibly(this, () -> runner == null || isCurrentThread());
    }

    private void runAll() {
        for (Runnable callback = next(); callback != null; callback = next()) {
            try {
                callback.run();
            } catch (RuntimeException | Error e) {
                LOG.log(Level.WARNING, "A callback on thread '" + threadName + "' failed", e);
            }
        }
    }

    private synchronized @Nullable Runnable next() {
        Runnable callback = waiting.poll();
        if (callback == null) {
            runner = null;
        }
        notifyAll();
        return callback;
    }
}
