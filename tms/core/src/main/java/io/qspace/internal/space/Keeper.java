package io.qspace.internal.space;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reports;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.record.Change;
import io.qspace.internal.state.Entry;
import io.qspace.internal.state.QueueState;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Keeps a copy of each message that leaves a queue with KEEPFOR. The copy is a change of the unit that removes the
 * message, so it exists if and only if the message has gone. It is an ordinary message, which expires.
 */
final class Keeper {
    private static final String FROM = "JMS_QSpace_KeptFrom";
    private static final String AT = "JMS_QSpace_KeptAt";
    private static final String FATE = "JMS_QSpace_KeptFate";
    private static final String TRUNCATED = "JMS_QSpace_KeptWithoutBody";

    /** What a copy needs on disk beyond its original, unless its fate has an unusually long cause. */
    private static final int REMARK_BYTES = 1024;

    private static final int MOST_BYTES = 1 << 30;

    private final Engine engine;

    /** What a copy says of its original. */
    record Departure(String queue, long time, String fate) {}

    Keeper(Engine engine) {
        this.engine = engine;
    }

    static boolean keeps(QueueState queue) {
        return queue.settings().keepMillis() > 0 && !queue.name().equals(BuiltIns.KEPT_QUEUE);
    }

    /** A sender can set these properties too, so they count only on the queue that the space alone writes to. */
    static Optional<Departure> departureOf(Delivery copy) {
        Map<String, Object> properties = copy.envelope().properties();
        return copy.queue().equals(BuiltIns.KEPT_QUEUE)
                        && properties.get(FROM) instanceof String queue
                        && properties.get(AT) instanceof Long time
                        && properties.get(FATE) instanceof String fate
                ? Optional.of(new Departure(queue, time, fate))
                : Optional.empty();
    }

    /** Returns the room that the copy of an entry will need, if it gets one. */
    long bytesFor(Entry entry) {
        return keeps(entry.queue()) ? engine.store.sizeOf(entry) + REMARK_BYTES : 0;
    }

    /**
     * Takes a step that makes copies, under the lock, once the log has room for them or the disk has proved to have none.
     * Room that was allocated any earlier might have gone to others. Must not have the lock.
     */
    <T> T withRoom(long bytes, Supplier<T> step) {
        int wanted = (int) Math.min(bytes, MOST_BYTES);
        while (wanted > 0) {
            Optional<T> result =
                    engine.guard.call(() -> engine.room.admits(wanted) ? Optional.of(step.get()) : Optional.empty());
            if (result.isPresent()) {
                return result.get();
            }
            try {
                engine.room.make(wanted);
            } catch (QSpaceException noRoom) {
                // The step holds messages, which only it can let go of.
                break;
            }
        }
        return engine.guard.call(step::get);
    }

    /**
     * Dequeues must go on when the disk is full, so a copy then loses its body, or is not made. Under the lock, within
     * {@link #withRoom}.
     *
     * @param entry of a queue that {@link #keeps}
     * @param fate what became of the message, as words that follow "It"
     */
    void keep(Unit unit, List<Change> changes, Entry entry, Delivery message, String fate) {
        long now = engine.clock.millis();
        Duration keptFor = Duration.ofMillis(entry.queue().settings().keepMillis());
        Envelope copy = message.envelope()
                .reports(Reports.none())
                .expiresAt(Instant.ofEpochMilli(Times.after(now, keptFor)))
                .properties(Map.of(FROM, entry.queue().name(), AT, now, FATE, Texts.wellFormed(fate)));
        Draft draft = draft(message, copy);
        if (!engine.room.admits(draft.record().length)) {
            draft = draft(message, copy.withBodyOf(Envelope.empty()).property(TRUNCATED, true));
        }
        if (engine.room.admits(draft.record().length)) {
            engine.placement.placeAsItIs(unit, changes, draft, engine.state.builtInQueue(BuiltIns.KEPT_QUEUE), null);
        }
    }

    private Draft draft(Delivery original, Envelope copy) {
        return Draft.ofEarlier(original.withEnvelope(copy), engine);
    }
}
