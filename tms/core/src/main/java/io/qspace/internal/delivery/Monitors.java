package io.qspace.internal.delivery;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Bounded waiting on an object's monitor. */
public final class Monitors {
    private Monitors() {}

    /**
     * Waits for a condition, and tells whether it came true within the bound. The caller holds the monitor. An interrupt
     * does not cut the wait short, since it may be left over from application code, but it is kept.
     */
    public static boolean await(Object monitor, BooleanSupplier condition, Duration bound) {
        long deadline = System.nanoTime() + bound.toNanos();
        boolean interrupted = false;
        for (long left = bound.toNanos(); left > 0 && !condition.getAsBoolean(); left = deadline - System.nanoTime()) {
            try {
                TimeUnit.NANOSECONDS.timedWait(monitor, left);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return condition.getAsBoolean();
    }
}
