package io.qspace.internal.space;

import io.qspace.api.Delivery;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.log.Log;
import io.qspace.internal.log.Segments;
import io.qspace.internal.port.Measure.DiskMeasures;
import io.qspace.internal.port.Measure.DoubtMeasures;
import io.qspace.internal.port.Measure.Measures;
import io.qspace.internal.port.Measure.QueueMeasures;
import io.qspace.internal.port.Outcome;
import io.qspace.internal.state.Entries;
import io.qspace.internal.state.Entry;
import io.qspace.internal.state.QueueState;
import io.qspace.internal.state.Tally;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;

/** Reads a space's figures. It takes the lock often and briefly, so they are of nearly one moment. */
record Gauges(Engine engine) {
    /** How many entries a search for the oldest passes before it lets go of the lock. */
    private static final int STRIDE = 1000;

    Measures measure() {
        List<QueueMeasures> queues = engine
                .guard
                .call(() -> List.copyOf(engine.state.definitions().queues()))
                .stream()
                .map(this::measure)
                .sorted(Comparator.comparing(QueueMeasures::name))
                .toList();
        return new Measures(engine.clock.instant(), queues, engine.guard.call(this::inDoubt), disk());
    }

    private QueueMeasures measure(QueueState queue) {
        Duration oldest =
                oldestOn(queue).flatMap(this::dueSince).map(this::since).orElse(Duration.ZERO);
        return engine.guard.call(() -> {
            Tally tally = queue.tally();
            long bytes = tally.bytes(true) + tally.bytes(false);
            return new QueueMeasures(
                    queue.name(), tally.depth(), bytes, oldest, engine.handles.inputs(queue), tally.flow());
        });
    }

    private Optional<Entry> oldestOn(QueueState queue) {
        Entries entries = engine.state.entries();
        Entries.Sighting sighting;
        do {
            sighting = engine.guard.call(() -> entries.seekOldest(queue, STRIDE));
        } while (!sighting.ended());
        return sighting.oldest();
    }

    /** Only the body has the time, so it is read once for as long as the message stays the oldest. */
    private Optional<Long> dueSince(Entry entry) {
        long body = entry.id().body();
        long known = engine.guard.call(() -> entry.queue().seniority().dueSince(body));
        if (known != 0) {
            return Optional.of(known);
        }
        Optional<Long> since = read(entry).map(Gauges::dueSince);
        since.ifPresent(time -> engine.guard.run(() -> entry.queue().seniority().note(body, time)));
        return since;
    }

    /** One damaged message must not blind the monitoring of a whole space. */
    private Optional<Delivery> read(Entry entry) {
        try {
            return engine.store.read(entry);
        } catch (QSpaceException e) {
            if (e.reason() != Reason.DAMAGED) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private static long dueSince(Delivery message) {
        Instant enqueued = message.enqueuedAt();
        return message.envelope()
                .availableAt()
                .filter(enqueued::isBefore)
                .orElse(enqueued)
                .toEpochMilli();
    }

    private DoubtMeasures inDoubt() {
        LongSummaryStatistics times = engine.state.inDoubt().stream()
                .filter(branch -> branch.outcome() == Outcome.PENDING)
                .filter(branch -> !Shipments.bear(branch.prepared().branch()))
                .mapToLong(branch -> branch.prepared().time())
                .summaryStatistics();
        return new DoubtMeasures(times.getCount(), times.getCount() == 0 ? Duration.ZERO : since(times.getMin()));
    }

    private DiskMeasures disk() {
        Log log = engine.storage.log();
        Segments segments = engine.storage.segments();
        long logBytes =
                segments.numbers().stream().mapToLong(segments::capacityOf).sum();
        try {
            long free = engine.storage.environment().disk().usableBytes();
            return new DiskMeasures(log.syncs(), Duration.ofNanos(log.syncNanos()), logBytes, free);
        } catch (IOException e) {
            throw new QSpaceException(
                    Reason.UNAVAILABLE, "The space's volume does not answer: " + e + "; check that it is mounted", e);
        }
    }

    private Duration since(long time) {
        return Duration.ofMillis(Math.max(0, engine.clock.millis() - time));
    }
}
