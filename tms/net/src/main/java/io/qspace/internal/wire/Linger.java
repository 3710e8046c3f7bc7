package io.qspace.internal.wire;

import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Keeps a thread that serves busy sessions awake for a moment, which spares it and them the cost of
 * its waking. It gives way to any thread that can run. For one thread at a time.
 */
public final class Linger {
    /** A sync of a fast disk fits in this. */
    private static final long LIMIT_NANOS = TimeUnit.MICROSECONDS.toNanos(500);

    /** Work that comes more seldom is not worth the processor time. */
    private static final long SPARSE_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    /** A thread that is away this long gave way to one that keeps the processor, from which a sleeper would get it back. */
    private static final long CROWDED_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    /** So lingering on a crowded machine loses about one part in this many. */
    private static final int REST_FACTOR = 20;

    private static final long LONGEST_REST_NANOS = TimeUnit.SECONDS.toNanos(1);

    public interface Probe<E extends Exception> {
        boolean findsWork() throws E;
    }

    private final LongSupplier clock;
    private long lastStart;
    private long restEnd;

    public Linger() {
        this(System::nanoTime);
    }

    Linger(LongSupplier clock) {
        this.clock = clock;
        this.lastStart = clock.getAsLong();
        this.restEnd = lastStart;
    }

    /** Tells whether work came. If not, the caller should sleep. */
    @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on whether the yield is heeded.
    public <E extends Exception> boolean until(Probe<E> probe) throws E {
        long start = clock.getAsLong();
        boolean dense = start - lastStart < SPARSE_NANOS;
        lastStart = start;
        long now = start;
        while (dense && now - restEnd >= 0 && now - start < LIMIT_NANOS) {
            long before = now;
            Thread.yield();
            now = clock.getAsLong();
            if (now - before >= CROWDED_NANOS) {
                restEnd = now + Math.min(REST_FACTOR * (now - before), LONGEST_REST_NANOS);
            }
            if (probe.findsWork()) {
                return true;
            }
        }
        return false;
    }
}
