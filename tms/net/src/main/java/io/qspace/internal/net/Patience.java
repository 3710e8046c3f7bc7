package io.qspace.internal.net;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** Paces the tries at a server that is away. The pauses grow, and vary so that its clients do not all return at once. */
final class Patience {
    private static final long FIRST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final long LONGEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final long deadline;
    private long pauseNanos = FIRST_PAUSE_NANOS;

    Patience(Duration limit) {
        deadline = System.nanoTime() + limit.toNanos();
    }

    /** Waits until the next try is due, or tells that there is to be none. */
    boolean pause() {
        long left = deadline - System.nanoTime();
        if (left <= 0) {
            return false;
        }
        try {
            TimeUnit.NANOSECONDS.sleep(
                    Math.min(left, ThreadLocalRandom.current().nextLong(pauseNanos / 2, pauseNanos)));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new QSpaceException(Reason.INTERRUPTED, "Interrupted while waiting for a server", e);
        }
        pauseNanos = Math.min(2 * pauseNanos, LONGEST_PAUSE_NANOS);
        return true;
    }
}
