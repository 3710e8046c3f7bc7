package io.qspace.testing;

import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;

/** A call on a thread of its own. */
public final class Background<T> {
    private final FutureTask<T> task;
    private final Thread thread;

    private Background(Callable<T> call) {
        task = new FutureTask<>(call);
        thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
    }

    public static <T> Background<T> run(Callable<T> call) {
        return new Background<>(call);
    }

    /** Starts a call and returns once it is waiting for something. */
    public static <T> Background<T> blocked(Callable<T> call) {
        Background<T> started = run(call);
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
        while (!started.isWaiting()) {
            if (started.isDone() || System.nanoTime() - deadline > 0) {
                throw new AssertionError("The call did not block; it gave " + started.result());
            }
            LockSupport.parkNanos(20_000);
        }
        return started;
    }

    public boolean isDone() {
        return task.isDone();
    }

    public void interrupt() {
        thread.interrupt();
    }

    /** Waits for the result, and throws what the call threw. */
    public T result() {
        try {
            return task.get(2, TimeUnit.MINUTES);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e.getCause());
        } catch (InterruptedException | TimeoutException e) {
            throw new AssertionError("The call did not end", e);
        }
    }

    /** Waiting on a condition or a latch, as opposed to a passing wait for a lock. */
    private boolean isWaiting() {
        Thread.State state = thread.getState();
        return (state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING)
                && Arrays.stream(thread.getStackTrace())
                        .anyMatch(frame -> frame.getMethodName().startsWith("await"));
    }
}
