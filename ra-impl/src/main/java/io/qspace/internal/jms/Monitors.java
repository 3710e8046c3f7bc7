package io.qspace.internal.jms;

import java.util.function.BooleanSupplier;

/** Waiting for the sake of an orderly stop or close, which an interrupt must not cut short. */
final class Monitors {
    private Monitors() {}

    /** The caller holds the monitor. An interrupt is kept for later. */
    static void awaitUninterruptibly(Object monitor, BooleanSupplier condition) {
        boolean interrupted = false;
        while (!condition.getAsBoolean()) {
            try {
                monitor.wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
