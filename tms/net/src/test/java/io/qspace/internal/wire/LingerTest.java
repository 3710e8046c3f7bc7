package io.qspace.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.Stream;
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
    void itGivesUpAfterHalfAMillisecond() {
        assertThat(linger.until(() -> ++probes < 0)).isFalse();
        assertThat(probes).isEqualTo(50);
    }

    @Test
    void itWaitsOnlyForWorkThatComesOften() {
        now += Duration.ofMillis(3).toNanos();

        assertThat(linger.until(() -> true)).isFalse();
        assertThat(linger.until(() -> true)).isTrue();
    }

    @Test
    void itRestsTwentyTimesAsLongAsAnotherThreadHasKeptTheProcessor() {
        linger.until(() -> {
            step = Duration.ofMillis(5);
            return ++probes == 2;
        });
        step = Duration.ofNanos(10_000);
        long crowded = now;

        boolean resumed =
                Stream.generate(() -> linger.until(() -> true)).limit(20_000).anyMatch(found -> found);

        assertThat(resumed).isTrue();
        assertThat(Duration.ofNanos(now - crowded).toMillis()).isEqualTo(100);
    }
}
