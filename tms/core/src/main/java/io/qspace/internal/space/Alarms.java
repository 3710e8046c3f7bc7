package io.qspace.internal.space;

import static io.qspace.internal.model.ObjectAttributes.PAGE_BYTES;
import static io.qspace.internal.model.QueueAttributes.QDPMAXEV;

import io.qspace.api.Envelope;
import io.qspace.api.Persistence;
import io.qspace.api.QSpaceException;
import io.qspace.internal.model.Alarm;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.Events;
import io.qspace.internal.record.Change;
import io.qspace.internal.state.QueueState;
import java.util.HashSet;
import java.util.Set;

/**
 * Raises IBM MQ's depth events and Tuxedo's threshold events. An event and the attributes that it switches are one record,
 * so one that a crash loses is raised by the next change of depth. Runs under the lock.
 */
final class Alarms {

    private final Engine engine;

    /** The queues with an event on its way to disk, whose attributes do not show it yet. */
    private final Set<QueueState> raising = new HashSet<>();

    Alarms(Engine engine) {
        this.engine = engine;
    }

    /** A restart has dropped the non-persistent messages that may have raised a threshold. */
    void restored(QueueState queue) {
        queue.settings().alarms().stream()
                .filter(alarm -> !alarm.rising() && !alarm.isDepthEvent() && isReached(alarm, queue))
                .forEach(alarm -> raise(alarm, queue));
    }

    void depthChanged(QueueState queue, boolean rose) {
        for (Alarm alarm : queue.settings().alarms()) {
            if (alarm.rising() == rose && isReached(alarm, queue)) {
                raise(alarm, queue);
            }
        }
    }

    /** An enqueue was refused. */
    void full(QueueState queue) {
        if (queue.definition().get(QDPMAXEV)) {
            raise(Alarm.FULL, queue);
        }
    }

    private boolean isReached(Alarm alarm, QueueState queue) {
        long amount = alarm.level().amount();
        long bytes = queue.tally().bytes(alarm.persistent());
        long messages = alarm.persistent() ? queue.depth() : queue.tally().nonPersistent();
        long spaceBytes = engine.state.definitions().space().declaredBytes();
        int sign = switch (alarm.level().unit()) {
            case 'm' -> Long.compare(messages, amount);
            case 'b' -> Long.compare(bytes, amount);
            case 'B' -> Long.compare((bytes + PAGE_BYTES - 1) / PAGE_BYTES, amount);
            default ->
                alarm.isDepthEvent() || spaceBytes == 0
                        ? Long.compare(100 * messages, amount * queue.settings().maxDepth())
                        : Long.compare(100 * bytes, amount * spaceBytes);
        };
        return alarm.rising() ? sign >= 0 : sign <= 0;
    }

    private void raise(Alarm alarm, QueueState queue) {
        boolean wanted =
                !alarm.isDepthEvent() || engine.state.definitions().space().raisesDepthEvents();
        if (wanted && !isEventQueue(queue) && raising.add(queue)) {
            long depth = queue.depth();
            engine.chores.add(unit -> {
                unit.afterwards.add(() -> catchUp(alarm, queue));
                if (!queue.isEnding()) {
                    unit.changes.add(new Change.Alter(queue.id(), alarm.then(), !queue.isTemporary()));
                    send(unit, alarm, queue, depth);
                }
            });
        }
    }

    /** The depth may have gone back, or on to another level, while the event was written. */
    private void catchUp(Alarm raised, QueueState queue) {
        raising.remove(queue);
        for (Alarm alarm : queue.settings().alarms()) {
            // Where both levels are reached at once, only a change of depth may swing from one to the other.
            boolean swings = alarm.rising() != raised.rising() && isReached(raised, queue);
            boolean related = alarm.rising()
                    ? queue.depth() > 0
                    : !raised.rising() || alarm.isDepthEvent() == raised.isDepthEvent();
            if (!queue.isEnding() && related && !swings && isReached(alarm, queue)) {
                raise(alarm, queue);
            }
        }
    }

    private void send(Unit unit, Alarm alarm, QueueState queue, long depth) {
        String text = "%s on queue %s, at a depth of %d".formatted(alarm.event(), queue.name(), depth);
        Envelope event = Envelope.text(text)
                .persistence(Persistence.QUEUE_DEFAULT)
                .property(Events.EVENT, alarm.event())
                .property(Events.SPACE, engine.identity().name())
                .property(Events.QUEUE, queue.name())
                .property(Events.DEPTH, depth);
        String address = alarm.isDepthEvent() ? BuiltIns.DEPTH_EVENT_QUEUE : BuiltIns.THRESHOLD_EVENT_QUEUE;
        Consignment consignment = Consignor.ofSpace(engine)
                .consignOrNote(
                        address,
                        alarm.command().isEmpty() ? event : event.property(Events.COMMAND, alarm.command()),
                        null);
        try {
            engine.placement.admit(consignment);
        } catch (QSpaceException refusal) {
            // Events that no one reads must not pile up without end on the error queue.
            engine.chores.warn("Event " + text + " was not enqueued: " + refusal.getMessage());
            return;
        }
        engine.placement.place(unit, unit.changes, consignment, null);
    }

    private static boolean isEventQueue(QueueState queue) {
        return queue.name().equals(BuiltIns.DEPTH_EVENT_QUEUE) || queue.name().equals(BuiltIns.THRESHOLD_EVENT_QUEUE);
    }
}
