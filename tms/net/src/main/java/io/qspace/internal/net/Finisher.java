package io.qspace.internal.net;

import io.qspace.internal.wire.Linger;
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
    private final Queue<Runnable> sequels = new ArrayDeque<>();

    /** What was waiting when the last round ended, and then its sequels. */
    private final Queue<Runnable> round = new ArrayDeque<>();

    private final Linger linger = new Linger();
    private boolean busy;

    /** The round has a task from a shared connection, whose next one will need a deputy too. */
    private boolean shared;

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

    /**
     * Leaves a task to another thread. Its sequel runs after the tasks that waited with it, so that their answers can
     * leave in one write.
     */
    void leave(Runnable task, Runnable sequel) {
        if (startsQueue(task, sequel)) {
            callDeputyIfNeeded();
        }
    }

    private void callDeputyIfNeeded() {
        if (staysBusy()) {
            try {
                deputy.execute(this::runAll);
            } catch (RejectedExecutionException | OutOfMemoryError e) {
                runAll();
            }
        }
    }

    private void runAll() {
        try {
            for (Runnable task = next(); task != null; task = next()) {
                task.run();
                if (endsSharedRound()) {
                    linger.until(this::hasWork);
                }
            }
        } catch (RuntimeException | Error e) {
            callDeputyIfNeeded();
            throw e;
        }
    }

    private synchronized boolean hasWork() {
        return !round.isEmpty() || !waiting.isEmpty();
    }

    private synchronized boolean endsSharedRound() {
        return shared && !hasWork();
    }

    private synchronized boolean staysBusy() {
        busy = hasWork();
        return busy;
    }

    private synchronized boolean joinsQueue(Runnable task) {
        if (busy) {
            return waiting.add(task);
        }
        busy = true;
        return false;
    }

    private synchronized boolean startsQueue(Runnable task, Runnable sequel) {
        waiting.add(task);
        sequels.add(sequel);
        boolean idle = !busy;
        busy = true;
        return idle;
    }

    private synchronized @Nullable Runnable next() {
        if (round.isEmpty()) {
            shared = !sequels.isEmpty();
            round.addAll(waiting);
            round.addAll(sequels);
            waiting.clear();
            sequels.clear();
        }
        busy = !round.isEmpty();
        return round.poll();
    }
}
