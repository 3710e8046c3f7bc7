package io.qspace.internal.thread;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DaemonsTest {
    @Test
    void aJoinOutlastsAnInterruptAndKeepsIt() {
        Thread caller = Thread.currentThread();
        Thread daemon = Daemons.create("slow", () -> {
            while (caller.isInterrupted() || caller.getState() != Thread.State.WAITING) {
                Thread.onSpinWait();
            }
        });
        caller.interrupt();
        daemon.start();

        Daemons.join(daemon);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(daemon.isAlive()).isFalse();
    }
}
