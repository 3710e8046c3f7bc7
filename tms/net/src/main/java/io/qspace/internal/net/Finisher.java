package io.qspace.internal.net;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Finishes the {@linkplain io.qspace.internal.port.Staged staged} calls of all a server's connections, in turn. The sync
 * that the first waits for serves those behind it too, and their own threads are never woken for it. Thread-safe.
 */
final class Finisher {
    private final Executor deputy;
    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private boolean busy;

    Finisher(Executor deputy) {
        this.deputy = deputy;
    }

    /** Runs a task on this thread if no other is running, so that a lone caller has no hand-off. */
    void run(Runnable task) {
        if (!joinsQueue(task)) {
            try {
                task.run();
            } finally {
                callDeputyIfNeeded();
            }
        }
    }

    private void callDeputyIfNeeded() {
        Runnable first = next();
        if (first != null) {
            try {
                deputy.execute(() -> runFrom(first));
            } catch (RejectedExecutionException | OutOfMemoryError e) {
                runFrom(first);
            }
        }
    }

    private void runFrom(Runnable first) {
        try {
            for (Runnable task = first; task != null; task = next()) {
                task.run();
            }
        } catch (RuntimeException | Error e) {
            callDeputyIfNeeded();
            throw e;
        }
    }

    private synchronized boolean joinsQueue(Runnable task) {
        if (busy) {
            return waiting.add(task);
        }
        busy = true;
        return false;
    }

    private synchronized @Nullable Runnable next() {
        busy = !waiting.isEmpty();
        return waiting.poll();
    }
}
