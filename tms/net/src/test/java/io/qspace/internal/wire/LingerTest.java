package io.qspace.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class LingerTest {
    private long now;
    private Duration step = Duration.ofNanos(10_000);
    private int probes;
    private final Linger linger = new Linger(() -> now += step.toNanos());

    @Test
    void itEndsWhenWorkComes() {
        assertThat(linger.until(() -> ++probes == 3)).isTrue();
        assertThat(probes).isEqualTo(3);
    }

    @Test
    void itGivesUpAfterAHundredMicroseconds() {
        assertThat(linger.until(() -> ++probes < 0)).isFalse();
        assertThat(probes).isEqualTo(10);
    }

    @Test
    void itRestsAfterAnotherThreadHasKeptTheProcessor() {
        step = Duration.ofMillis(5);
        assertThat(linger.until(() -> true)).isTrue();
        step = Duration.ofNanos(10_000);

        now += Duration.ofMillis(90).toNanos();
        assertThat(linger.until(() -> true)).isFalse();

        now += Duration.ofMillis(10).toNanos();
        assertThat(linger.until(() -> true)).isTrue();
    }
}
