package io.qspace.internal.delivery;

import static io.qspace.internal.delivery.DeliveryLoopTest.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class DeliveryGateTest {
    private final AtomicBoolean cancelled = new AtomicBoolean();
    private DeliveryGate gate = new DeliveryGate(Duration.ofHours(1));

    @Test
    void suspectWaitsForThoseInFlightAndKeepsOthersOut() {
        assertThat(gate.enter(false, cancelled::get)).isFalse();
        CompletableFuture<Boolean> suspect = waiter(true);
        CompletableFuture<Boolean> ordinary = waiter(false);

        gate.leave(false);
        assertThat(suspect.join()).isTrue();
        assertThat(ordinary).isNotDone();

        gate.leave(true);
        assertThat(ordinary.join()).isFalse();
    }

    @Test
    void suspectsTakeTurns() {
        assertThat(gate.enter(true, cancelled::get)).isTrue();
        CompletableFuture<Boolean> next = waiter(true);

        gate.leave(true);

        assertThat(next.join()).isTrue();
    }

    @Test
    void deliveryThatASoloOneWaitsForGetsInButIsNotAlone() {
        gate = new DeliveryGate(Duration.ofMillis(5));
        assertThat(gate.enter(true, cancelled::get)).isTrue();

        assertThat(gate.enter(false, cancelled::get)).isFalse();
        assertThat(gate.enter(true, cancelled::get)).isFalse();
    }

    @Test
    void stoppingEndsTheWait() {
        gate.enter(false, cancelled::get);
        CompletableFuture<Boolean> suspect = waiter(true);

        cancelled.set(true);
        gate.wake();

        assertThat(suspect.join()).isFalse();
    }

    private CompletableFuture<Boolean> waiter(boolean suspect) {
        CompletableFuture<Boolean> alone = new CompletableFuture<>();
        Thread thread = new Thread(() -> alone.complete(gate.enter(suspect, cancelled::get)));
        thread.start();
        await(() -> thread.getState() == Thread.State.TIMED_WAITING);
        return alone;
    }
}
