package io.qspace.internal.server.web;

import io.qspace.internal.port.Measure.Measures;
import io.qspace.internal.port.Measure.QueueMeasures;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** The queues' figures over the last minutes, kept only where they changed. Thread-safe. */
final class History {
    static final Duration STEP = Duration.ofSeconds(2);
    static final Duration SPAN = Duration.ofMinutes(10);

    private final NavigableSet<Instant> times = new TreeSet<>();
    private final Map<String, NavigableMap<Instant, Reading>> byQueue = new HashMap<>();

    private record Reading(long depth, long arrived, long left, long retried) {}

    /** One step of a chart. The rates are per second, since the step before. */
    record Point(Instant time, long depth, float arrived, float left, float retried) {
        Point plus(long moreDepth, float moreArrived, float moreLeft, float moreRetried) {
            return new Point(time, depth + moreDepth, arrived + moreArrived, left + moreLeft, retried + moreRetried);
        }
    }

    /** Ignores figures that come too soon after the last. */
    synchronized void record(Measures measures) {
        Instant now = measures.time();
        if (!times.isEmpty() && now.isBefore(times.last())) {
            // The clock was set back.
            times.clear();
            byQueue.clear();
        }
        if (times.isEmpty() || !now.isBefore(times.last().plus(STEP.dividedBy(2)))) {
            times.add(now);
            times.headSet(now.minus(SPAN)).clear();
            measures.queues().forEach(queue -> record(now, queue));
            forgetOld(measures);
        }
    }

    /** Returns the sum over some queues, for the latest part of the span. */
    synchronized List<Point> of(Collection<String> queues, Duration latest) {
        List<Point> points = new ArrayList<>();
        if (times.isEmpty()) {
            return points;
        }
        for (Instant time : times.tailSet(times.last().minus(latest))) {
            Instant before = times.lower(time);
            if (before != null) {
                Point sum = new Point(time, 0, 0, 0, 0);
                for (String queue : queues) {
                    sum = add(sum, queue, before);
                }
                points.add(sum);
            }
        }
        return points;
    }

    /** Tells whether a queue's figures have changed within the span. */
    synchronized boolean hasChanged(String queue) {
        return byQueue.containsKey(queue) && byQueue.get(queue).size() > 1;
    }

    private void record(Instant now, QueueMeasures queue) {
        var flow = queue.flow();
        Reading reading = new Reading(queue.depth(), flow.arrived(), flow.left(), flow.retried());
        var readings = byQueue.computeIfAbsent(queue.name(), name -> new TreeMap<>());
        if (readings.isEmpty() || !readings.lastEntry().getValue().equals(reading)) {
            readings.put(now, reading);
        }
    }

    /** A queue that is missing may only be hidden from whoever measured, so it stays until its last change is old. */
    private void forgetOld(Measures measures) {
        Instant first = times.first();
        var present = new TreeSet<>(
                measures.queues().stream().map(QueueMeasures::name).toList());
        byQueue.entrySet()
                .removeIf(queue -> !present.contains(queue.getKey())
                        && queue.getValue().lastKey().isBefore(first));
        for (var readings : byQueue.values()) {
            Instant stillNeeded = readings.floorKey(first);
            if (stillNeeded != null) {
                readings.headMap(stillNeeded).clear();
            }
        }
    }

    private Point add(Point sum, String queue, Instant before) {
        var readings = byQueue.get(queue);
        var now = readings == null ? null : readings.floorEntry(sum.time());
        if (readings == null || now == null) {
            return sum;
        }
        Reading later = now.getValue();
        var then = readings.floorEntry(before);
        Reading earlier = then == null ? later : then.getValue();
        float seconds = Duration.between(before, sum.time()).toMillis() / 1000f;
        return sum.plus(
                later.depth(),
                growth(earlier.arrived(), later.arrived()) / seconds,
                growth(earlier.left(), later.left()) / seconds,
                growth(earlier.retried(), later.retried()) / seconds);
    }

    /** A count starts again from zero when the space restarts. */
    private static float growth(long from, long to) {
        return (float) (to < from ? to : to - from);
    }
}
