package io.qspace.internal.server.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.internal.port.Measure.DiskMeasures;
import io.qspace.internal.port.Measure.DoubtMeasures;
import io.qspace.internal.port.Measure.Flow;
import io.qspace.internal.port.Measure.Measures;
import io.qspace.internal.port.Measure.QueueMeasures;
import io.qspace.internal.server.web.History.Point;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class HistoryTest {
    private final History history = new History();

    @Test
    void ratesArePerSecondAndAddUpOverQueues() {
        record(0, queue("A", 100, 100), queue("B", 0, 0));
        record(2, queue("A", 110, 104), queue("B", 2, 0));
        record(6, queue("A", 110, 104), queue("B", 2, 2));

        assertThat(history.of(List.of("A", "B"), History.SPAN))
                .containsExactly(new Point(at(2), 8, 6, 2, 0), new Point(at(6), 6, 0, 0.5f, 0));
    }

    @Test
    void aRestartIsNoNegativeRate() {
        record(0, queue("A", 100, 100));
        record(2, queue("A", 4, 4));

        assertThat(history.of(List.of("A"), History.SPAN)).containsExactly(new Point(at(2), 0, 2, 2, 0));
    }

    @Test
    void whatIsOldIsForgottenButAQueueAtRestKeepsItsDepth() {
        record(0, queue("A", 0, 0), queue("GONE", 1, 0));
        record(2, queue("A", 7, 0), queue("GONE", 2, 0));
        record(700, queue("A", 7, 0));
        record(702, queue("A", 7, 0));

        assertThat(history.of(List.of("A", "GONE"), History.SPAN)).containsExactly(new Point(at(702), 7, 0, 0, 0));
        assertThat(history.hasChanged("A")).isFalse();
    }

    private void record(int second, QueueMeasures... queues) {
        history.record(new Measures(
                at(second),
                List.of(queues),
                new DoubtMeasures(0, Duration.ZERO),
                new DiskMeasures(0, Duration.ZERO, 0, 0)));
    }

    private static QueueMeasures queue(String name, long arrived, long left) {
        return new QueueMeasures(name, arrived - left, 0, Duration.ZERO, 0, new Flow(arrived, left, 0, 0));
    }

    private static Instant at(int second) {
        return Instant.ofEpochSecond(second);
    }
}
