package io.qspace.internal.model;

import static io.qspace.internal.model.QueueAttributes.QDEPTHHI;
import static io.qspace.internal.model.QueueAttributes.QDEPTHLO;
import static io.qspace.internal.model.QueueAttributes.QDPHIEV;
import static io.qspace.internal.model.QueueAttributes.QDPLOEV;
import static io.qspace.internal.model.QueueAttributes.QDPMAXEV;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A level of a queue that raises an event once, and the attributes that then change, which arm its opposite.
 *
 * @param isDepthEvent it is one of MQ's depth events, and not one of Tuxedo's thresholds
 */
public record Alarm(
        String event,
        boolean rising,
        Level level,
        boolean isDepthEvent,
        boolean persistent,
        String command,
        Map<String, String> then) {
    private static final String ON = Syntax.ENABLED.write(true);
    private static final String OFF = Syntax.ENABLED.write(false);

    /** Raised by a refused enqueue, whatever the depth. */
    public static final Alarm FULL = ofDepth(Events.FULL, true, 100, Map.of(QDPMAXEV.name(), OFF, QDPLOEV.name(), ON));

    /** Returns the alarms that a queue's definition has armed. */
    static List<Alarm> armedIn(Definition queue) {
        List<Alarm> armed = new ArrayList<>();
        if (queue.get(QDPHIEV)) {
            armed.add(ofDepth(
                    Events.DEPTH_HIGH, true, queue.get(QDEPTHHI), Map.of(QDPHIEV.name(), OFF, QDPLOEV.name(), ON)));
        }
        if (queue.get(QDPLOEV)) {
            armed.add(ofDepth(
                    Events.DEPTH_LOW,
                    false,
                    queue.get(QDEPTHLO),
                    Map.of(QDPLOEV.name(), OFF, QDPHIEV.name(), ON, QDPMAXEV.name(), ON)));
        }
        for (Threshold threshold : Threshold.BOTH) {
            queue.get(threshold.high()).ifPresent(high -> armed.add(ofThreshold(queue, threshold, high)));
        }
        return List.copyOf(armed);
    }

    private static Alarm ofDepth(String event, boolean rising, long percent, Map<String, String> then) {
        return new Alarm(event, rising, new Level(percent, '%'), true, true, "", then);
    }

    private static Alarm ofThreshold(Definition queue, Threshold threshold, Level high) {
        boolean rising = !queue.get(threshold.raised());
        return new Alarm(
                rising ? Events.THRESHOLD_HIGH : Events.THRESHOLD_LOW,
                rising,
                rising ? high : queue.get(threshold.low()).orElse(new Level(0, high.unit())),
                false,
                threshold.persistent(),
                rising ? queue.get(threshold.command()) : "",
                Map.of(threshold.raised().name(), Syntax.YES_NO.write(rising)));
    }
}
