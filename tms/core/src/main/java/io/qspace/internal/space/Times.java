package io.qspace.internal.space;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/** Arithmetic on milliseconds since the epoch. */
final class Times {
    static final long NEVER = Long.MAX_VALUE;

    private Times() {}

    /** Adds, stopping at {@link #NEVER}. */
    static long after(long time, Duration duration) {
        long millis = TimeUnit.MILLISECONDS.convert(duration);
        return time > 0 && millis > NEVER - time ? NEVER : time + millis;
    }

    /** Rounds to what is stored, in which 0 means no time. */
    static long of(Instant time) {
        return time.isBefore(Instant.ofEpochMilli(1))
                ? 1
                : time.isAfter(Instant.ofEpochMilli(NEVER)) ? NEVER : time.toEpochMilli();
    }
}
