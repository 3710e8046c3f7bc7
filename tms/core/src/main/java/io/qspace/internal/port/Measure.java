package io.qspace.internal.port;

import io.qspace.internal.model.ObjectKind;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Takes the figures that monitoring watches. A count runs from when the space was last opened. */
public record Measure() implements Command<Measure.Measures> {
    @Override
    public Measures result(Object value) {
        return (Measures) value;
    }

    @Override
    public Optional<Right> right() {
        return Right.toDisplay(ObjectKind.SPACE, "");
    }

    /**
     * A space at one moment.
     *
     * @param time by the space's clock
     * @param queues the local queues that the caller may display, by name
     */
    public record Measures(Instant time, List<QueueMeasures> queues, DoubtMeasures inDoubt, DiskMeasures disk) {
        public Measures onlyFor(Predicate<String> queue) {
            return new Measures(
                    time,
                    queues.stream().filter(each -> queue.test(each.name())).toList(),
                    inDoubt,
                    disk);
        }
    }

    /**
     * One local queue.
     *
     * @param bytes the stored size of its messages
     * @param oldest for how long its oldest message has been due, even if that is held or waits for a retry
     * @param readers the sessions that have it open for input
     */
    public record QueueMeasures(String name, long depth, long bytes, Duration oldest, long readers, Flow flow) {}

    /**
     * What has passed through a queue.
     *
     * @param arrived enqueued, or moved here
     * @param left consumed, expired, rejected, parked, moved or deleted
     * @param retried put back by a rollback
     * @param parked moved from here to an error queue
     */
    public record Flow(long arrived, long left, long retried, long parked) {}

    /** The prepared branches that wait for a decision, and for how long the oldest has. */
    public record DoubtMeasures(long branches, Duration oldest) {}

    /**
     * The log and its volume.
     *
     * @param syncTime of all the syncs together
     */
    public record DiskMeasures(long syncs, Duration syncTime, long logBytes, long freeBytes) {}
}
