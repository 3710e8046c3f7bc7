package io.qspace.internal.space;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.MessageId;
import io.qspace.api.MessageTypes;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reports;
import io.qspace.internal.port.Replies;
import io.qspace.internal.record.Change;
import io.qspace.internal.state.QueueState;
import java.util.List;
import java.util.Optional;

/** Sends the reports that a message's sender asked for, as part of the unit that causes them. Runs under the lock. */
final class Reporter {
    private static final int SOME_DATA_BYTES = 100;
    private static final List<Reports.Event> EVENTS = List.of(Reports.Event.values());

    private final Engine engine;

    Reporter(Engine engine) {
        this.engine = engine;
    }

    /** Needs no lock. */
    static boolean areWanted(Envelope envelope) {
        return envelope.reports().flags() != 0
                && EVENTS.stream()
                        .anyMatch(event -> envelope.reports().dataOn(event).isPresent());
    }

    /**
     * Throws if a report of delivery or expiry would take the disk that dequeues and commits need. Such reports may use
     * half of the reserve, so that a backlog that has filled the disk can start to drain. Must not have the lock.
     */
    void requireRoom() {
        try {
            if (!hasRoom()) {
                engine.room.make(SOME_DATA_BYTES);
            }
        } catch (QSpaceException full) {
            if (!hasRoom()) {
                throw full;
            }
        }
    }

    void report(Unit unit, List<Change> changes, Delivery message, Reports.Event event, int feedback) {
        Envelope original = message.envelope();
        Optional<Reports.Data> data = original.reports().dataOn(event);
        if (data.isEmpty() || original.replyTo().isEmpty() || isPremature(event, message)) {
            return;
        }
        Envelope report = bodyOf(original, data.get())
                .messageType(MessageTypes.REPORT)
                .feedback(feedback)
                .priority(original.priority())
                .persistence(original.persistence());
        MessageId borrowedId = original.reports().passesMessageId() ? message.id() : null;
        engine.placement.placeOrPark(
                unit,
                changes,
                Consignor.ofSpace(engine)
                        .consignOrNote(original.replyTo().get(), correlate(report, message), borrowedId),
                null);
    }

    /** A message on a transmission queue has neither arrived nor been delivered; its destination will tell of those. */
    private boolean isPremature(Reports.Event event, Delivery message) {
        QueueState queue = engine.catalog.find(message.queue());
        return (event == Reports.Event.ARRIVAL || event == Reports.Event.DELIVERY)
                && queue != null
                && queue.settings().transmits();
    }

    private boolean hasRoom() {
        return engine.guard.call(() -> engine.storage.log().headroom().spareBytes() >= engine.state.checkpointBytes());
    }

    /** Dequeues must go on when the disk is full, and the reserve that they draw on has no room for bodies. */
    private Envelope bodyOf(Envelope original, Reports.Data data) {
        if (data == Reports.Data.NONE || !original.hasBody()) {
            return Envelope.empty();
        }
        int bytes = original.body().remaining();
        return data == Reports.Data.ALL && engine.room.admits(bytes)
                ? Envelope.empty().withBodyOf(original)
                : Texts.part(original, 0, SOME_DATA_BYTES);
    }

    private static Envelope correlate(Envelope report, Delivery message) {
        if (!message.envelope().reports().passesCorrelationId()) {
            return report.correlationId(message.id().toBytes());
        }
        return message.correlationId().isPresent() ? Replies.correlate(message, report) : report;
    }
}
