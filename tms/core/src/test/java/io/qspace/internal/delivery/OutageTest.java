package io.qspace.internal.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.MessageId;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class OutageTest {
    private long now;
    private final Outage outage = new Outage(Pace.STANDARD, () -> now);

    @Test
    void oneMessageFailingOftenIsNoOutage() {
        for (int i = 0; i < 100; i++) {
            outage.failed(id(1));
        }
        assertThat(outage.isOn()).isFalse();
    }

    @Test
    void differentMessagesFailingInARowAreAnOutageUntilOneSucceeds() {
        failDifferentMessages();
        assertThat(outage.isOn()).isTrue();

        assertThat(outage.succeeded()).isTrue();
        assertThat(outage.isOn()).isFalse();
    }

    @Test
    void messagesThatFailedInOneOutageCountTowardTheNext() {
        failDifferentMessages();
        outage.succeeded();
        now += Outage.PROBATION.toNanos();

        failDifferentMessages();

        assertThat(outage.isOn()).isTrue();
    }

    @Test
    void oneFailureBringsAnOutageBackUntilItsProbationIsOver() {
        failDifferentMessages();
        outage.succeeded();

        now += Outage.PROBATION.toNanos() - 1;
        assertThat(outage.failed(id(1))).isTrue();
        outage.succeeded();

        now++;
        assertThat(outage.failed(id(1))).isFalse();
    }

    @Test
    void messagesThatFailedAmidSuccessesAreNoOutage() {
        failAmidSuccesses(Outage.THRESHOLD);

        failDifferentMessages();

        assertThat(outage.isOn()).isFalse();
    }

    @Test
    void onlyAFewMessagesAreTakenForPoisonAtATime() {
        failAmidSuccesses(Outage.THRESHOLD + Outage.MAX_SUSPECTS);

        failDifferentMessages();

        assertThat(outage.isOn()).isTrue();
    }

    @Test
    void lastAttemptsAreUsedRarelyButNeverStop() {
        failDifferentMessages();
        int used = 0;
        while (now < Duration.ofHours(1).toNanos()) {
            assertThat(outage.untilNextProbe()).isPositive().isLessThanOrEqualTo(Duration.ofSeconds(10));
            now += outage.untilNextProbe().toNanos();
            if (outage.nextProbe().mayUseLastAttempt()) {
                outage.failed(id(100 + used++));
            }
        }
        assertThat(used).isBetween(12, 25);
    }

    private void failAmidSuccesses(int messages) {
        for (int i = 0; i < messages; i++) {
            outage.failed(id(i));
            outage.succeeded();
        }
    }

    private void failDifferentMessages() {
        for (int i = 0; i < Outage.THRESHOLD; i++) {
            outage.failed(id(i));
        }
    }

    private static MessageId id(int number) {
        byte[] bytes = new byte[24];
        bytes[0] = (byte) number;
        return MessageId.of(bytes);
    }
}
