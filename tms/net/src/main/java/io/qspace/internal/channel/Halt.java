package io.qspace.internal.channel;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Tells an agent to end, and cuts short whatever it waits for. Thread-safe. */
final class Halt {
    private final List<Runnable> whenAsked = new ArrayList<>();
    private final List<Runnable> whenForced = new ArrayList<>();
    private boolean asked;
    private boolean forced;
    private boolean hurried;

    /** Closing it withdraws the action. */
    interface Hook extends AutoCloseable {
        @Override
        void close();
    }

    /** Without force, the agent settles its batch first. */
    synchronized void ask(boolean force) {
        asked = true;
        forced |= force;
        whenAsked.forEach(Runnable::run);
        if (forced) {
            whenForced.forEach(Runnable::run);
        }
        notifyAll();
    }

    synchronized boolean isAsked() {
        return asked;
    }

    /** Ends the present or the next pause. */
    synchronized void hurry() {
        hurried = true;
        notifyAll();
    }

    synchronized void pause(Duration time) {
        long deadline = System.nanoTime() + time.toNanos();
        try {
            for (long left = time.toNanos(); left > 0 && !asked && !hurried; left = deadline - System.nanoTime()) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        hurried = false;
    }

    /** The action must not wait, and may run more than once. */
    synchronized Hook whenAsked(Runnable action) {
        return hook(whenAsked, action, asked);
    }

    synchronized Hook whenForced(Runnable action) {
        return hook(whenForced, action, forced);
    }

    private Hook hook(List<Runnable> actions, Runnable action, boolean due) {
        actions.add(action);
        if (due) {
            action.run();
        }
        return () -> {
            synchronized (this) {
                actions.remove(action);
            }
        };
    }
}
