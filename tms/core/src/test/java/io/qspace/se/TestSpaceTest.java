package io.qspace.se;

import static io.qspace.api.QueueDefinition.SPACE_ERROR_QUEUE;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Queues;
import java.time.Instant;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TestSpaceTest {
    private final TestSpace test = TestSpace.create();
    private final QueueSpaceClient space = QueueSpaceClient.open(test.url() + "?autoCreate=true");
    private final Queues queues = space.connect();

    @AfterEach
    void close() {
        test.close();
    }

    @Test
    void delayEndsOnItsMillisecond() {
        Instant start = test.clock().instant();
        queues.enqueue("Q", Envelope.text("later").availableAfter(ofDays(30)));

        test.advance(ofDays(30).minusMillis(1));
        assertThat(queues.dequeue("Q")).isEmpty();
        test.advance(ofMillis(1));

        assertThat(queues.dequeue("Q").orElseThrow().enqueuedAt()).isEqualTo(start);
        assertThat(test.clock().instant()).isEqualTo(start.plus(ofDays(30)));
    }

    @Test
    void everyExpiredMessageIsGoneWhenAdvanceReturns() {
        queues.begin();
        for (int i = 0; i < 2500; i++) {
            queues.enqueue("Q", Envelope.text("stale").expiresAfter(ofHours(1)));
        }
        queues.commit();

        test.advance(ofHours(1).minusMillis(1));
        assertThat(queues.depth("Q")).isEqualTo(2500);
        test.advance(ofMillis(1));

        assertThat(queues.depth("Q")).isZero();
    }

    @Test
    void retriesWaitForTheClockAndEndOnTheErrorQueue() {
        queues.define(QueueDefinition.named("Q").maxDeliveries(3).retryDelays(ofHours(1)));
        queues.enqueue("Q", Envelope.text("poison"));

        for (int delivery = 1; delivery <= 3; delivery++) {
            queues.begin();
            assertThat(queues.dequeue("Q").orElseThrow().deliveryCount()).isEqualTo(delivery);
            queues.rollback();
            assertThat(queues.dequeue("Q")).isEmpty();
            test.advance(ofHours(1));
        }

        assertThat(queues.dequeue(SPACE_ERROR_QUEUE).orElseThrow().text()).isEqualTo("poison");
    }

    @Test
    void waitingReaderGetsWhatFallsDue() throws Exception {
        queues.enqueue("Q", Envelope.text("later").availableAfter(ofDays(1)));
        var received = CompletableFuture.supplyAsync(() -> space.connect().dequeue("Q", ofDays(2)));

        test.advance(ofDays(1));

        assertThat(received.get().orElseThrow().text()).isEqualTo("later");
    }

    @Test
    void bodiesLargerThanASegmentComeBackWhole() {
        byte[] body = new byte[3 << 20];
        for (int seed = 0; seed < 8; seed++) {
            new Random(seed).nextBytes(body);
            queues.enqueue("Q", Envelope.bytes(body));
            assertThat(queues.dequeue("Q").orElseThrow().bytes()).isEqualTo(body);
        }
    }

    @Test
    void messagesOutlastTheirClientsAndStayInTheirOwnSpace() {
        queues.enqueue("Q", Envelope.text("kept"));
        queues.close();
        space.close();

        try (var other = TestSpace.create();
                var elsewhere = QueueSpaceClient.open(other.url() + "?autoCreate=true");
                var again = QueueSpaceClient.open(test.url())) {
            assertThat(elsewhere.connect().depth("Q")).isZero();
            assertThat(again.connect().depth("Q")).isOne();
        }
    }

    @Test
    void closedSpaceRefusesEverything() {
        test.close();

        assertThatThrownBy(() -> queues.enqueue("Q", Envelope.text("late"))).isInstanceOf(QSpaceException.class);
        assertThatThrownBy(() -> test.advance(ofMillis(1))).hasMessageContaining("closed");
        assertThatThrownBy(() -> QueueSpaceClient.open(test.url())).hasMessageContaining("an open TestSpace");
    }

    @Test
    void clockGoesNeitherBackNorOutOfRange() {
        Instant start = test.clock().instant();

        assertThatThrownBy(() -> test.advance(ofMillis(-1))).hasMessageContaining("cannot advance");
        assertThatThrownBy(() -> test.advance(ofMillis(Long.MAX_VALUE))).hasMessageContaining("cannot advance");
        assertThat(test.clock().instant()).isEqualTo(start);
    }
}
