package io.qspace.internal.jmx;

import io.qspace.api.QSpaceException;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.Measure;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.SpaceSession;
import java.util.LinkedHashMap;
import java.util.Map;

/** Measures anew at each call, and keeps nothing open. */
final class MeasuresBean implements MeasuresMXBean {
    static final Caller CALLER = Caller.ofSpace("JMX");

    private final Sessions sessions;

    MeasuresBean(Sessions sessions) {
        this.sessions = sessions;
    }

    @Override
    public Map<String, Queue> getQueues() {
        Map<String, Queue> queues = new LinkedHashMap<>();
        measure().queues().forEach(queue -> queues.put(queue.name(), figuresOf(queue)));
        return queues;
    }

    @Override
    public Queue queue(String name) {
        Queue queue = getQueues().get(name);
        if (queue == null) {
            throw new IllegalArgumentException("There is no local queue " + name + "; the attribute Queues lists them");
        }
        return queue;
    }

    @Override
    public long getInDoubtBranches() {
        return measure().inDoubt().branches();
    }

    @Override
    public long getOldestInDoubtMillis() {
        return measure().inDoubt().oldest().toMillis();
    }

    @Override
    public long getSyncs() {
        return measure().disk().syncs();
    }

    @Override
    public long getSyncMillis() {
        return measure().disk().syncTime().toMillis();
    }

    @Override
    public long getLogBytes() {
        return measure().disk().logBytes();
    }

    @Override
    public long getFreeBytes() {
        return measure().disk().freeBytes();
    }

    @SuppressWarnings("UnusedException") // A remote client could not deserialize the cause.
    private Measure.Measures measure() {
        try (SpaceSession session = sessions.open(CALLER, false)) {
            return session.administer(new Measure());
        } catch (QSpaceException e) {
            throw new IllegalStateException(e.reason() + ": " + e.getMessage());
        }
    }

    private static Queue figuresOf(Measure.QueueMeasures queue) {
        Measure.Flow flow = queue.flow();
        return new Queue(
                queue.depth(),
                queue.bytes(),
                queue.oldest().toMillis(),
                queue.readers(),
                flow.arrived(),
                flow.left(),
                flow.retried(),
                flow.parked());
    }
}
