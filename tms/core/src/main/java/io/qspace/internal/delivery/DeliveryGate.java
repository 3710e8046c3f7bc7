package io.qspace.internal.delivery;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/**
 * Lets a message that was in flight at a crash be delivered alone, so that another crash can be held against it and
 * not its neighbours. All the loops of a JVM share one gate. Its monitor guards its state.
 *
 * <p>Every wait is bounded, because the delivery being waited for may be a service that itself waits for the waiter.
 */
public final class DeliveryGate {
    private final Duration patience;

    private int inFlight;
    private int suspectsWaiting;
    private boolean solo;
    private long solosFinished;

    public DeliveryGate() {
        this(Duration.ofSeconds(10));
    }

    DeliveryGate(Duration patience) {
        this.patience = patience;
    }

    /** Admits a delivery, and tells whether it has the gate to itself. Stops waiting once {@code cancelled}. */
    synchronized boolean enter(boolean suspect, BooleanSupplier cancelled) {
        boolean alone = false;
        if (suspect) {
            suspectsWaiting++;
            await(() -> inFlight == 0 || cancelled.getAsBoolean());
            suspectsWaiting--;
            alone = inFlight == 0;
            solo |= alone;
            notifyAll();
        } else if (solo || suspectsWaiting > 0) {
            await(() -> (!solo && suspectsWaiting == 0) || cancelled.getAsBoolean());
        }
        inFlight++;
        return alone;
    }

    synchronized void leave(boolean alone) {
        inFlight--;
        if (alone) {
            solo = false;
            solosFinished++;
        }
        notifyAll();
    }

    /** Makes waiters look again at whether they are cancelled. */
    synchronized void wake() {
        notifyAll();
    }

    /** A line of suspects that keeps moving is no deadlock, so the patience is renewed each time that it has moved. */
    private void await(BooleanSupplier condition) {
        long finished;
        do {
            finished = solosFinished;
        } while (!Monitors.await(this, condition, patience) && solosFinished != finished);
    }
}
