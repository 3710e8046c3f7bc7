package io.qspace.internal.space;

import static io.qspace.internal.index.Table.NONE;
import static io.qspace.internal.model.QueueAttributes.OUTORDER;

import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import io.qspace.api.MessageId;
import io.qspace.api.MessageTypes;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.api.Reports;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.Definition;
import io.qspace.internal.record.Change;
import io.qspace.internal.record.MessageCodec;
import io.qspace.internal.record.MessageIds;
import io.qspace.internal.state.QueueState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether queues can take a message, and stores it. Runs under the lock.
 *
 * <p>The changes that will enqueue it go into a list that the caller gives: its unit's, or those of a rollback.
 */
final class Placement {
    private final Engine engine;
    private final NonPersistentLimit nonPersistent;

    Placement(Engine engine) {
        this.engine = engine;
        this.nonPersistent = new NonPersistentLimit(engine.state);
    }

    /** Throws unless every queue, and the space, can take the message now. */
    void admit(Consignment consignment) {
        admitToQueues(consignment);
        nonPersistent.admit(consignment);
    }

    private void admitToQueues(Consignment consignment) {
        if (consignment.refusal() != null) {
            throw consignment.refusal();
        }
        if (!consignment.isPublication()) {
            admit(consignment, consignment.queues().get(0), consignment.drafts().size());
            return;
        }
        // Several subscriptions may feed one queue.
        Map<QueueState, Integer> copies = new HashMap<>();
        for (QueueState queue : consignment.queues()) {
            if (!queue.isEnding()) {
                admit(consignment, queue, copies.merge(queue, 1, Integer::sum));
            }
        }
    }

    /** Throws unless a queue takes this many more messages. */
    void requireRoom(QueueState queue, int messages) {
        engine.catalog.requireAlive(queue);
        if (queue.isAuditTrail()) {
            throw new QSpaceException(
                    Reason.PUT_INHIBITED, "Only the space writes to " + queue.name() + "; use another queue");
        }
        if (!queue.settings().takesPuts()) {
            throw inhibited(queue.definition());
        }
        if (!queue.hasRoomFor(messages)) {
            engine.alarms.full(queue);
            throw full(queue);
        }
    }

    static QSpaceException full(QueueState queue) {
        return new QSpaceException(
                Reason.QUEUE_FULL,
                "Queue %s is full at %d messages, uncommitted ones included; let it drain, or raise its maxDepth"
                        .formatted(queue.name(), queue.settings().maxDepth()));
    }

    static QSpaceException inhibited(Definition queue) {
        return new QSpaceException(
                Reason.PUT_INHIBITED,
                "Enqueues to " + queue.title() + " are inhibited; give it PUT(ENABLED), or send later");
    }

    /** Stores a message that was admitted. */
    void place(Unit unit, List<Change> changes, Consignment consignment, @Nullable Failure note) {
        List<QueueState> queues = consignment.isPublication()
                ? consignment.queues().stream()
                        .filter(queue -> !queue.isEnding())
                        .toList()
                : consignment.queues();
        if (queues.isEmpty()) {
            return;
        }
        long noteNumber = note == null ? 0 : storeNote(unit, note);
        for (Draft draft : consignment.drafts()) {
            engine.store.write(unit, draft.number(), draft.record());
            for (int copy = 0; copy < queues.size(); copy++) {
                QueueState queue = queues.get(copy);
                long position = positionOn(queue, draft.envelope());
                Change.Put put = draft.putOn(queue, copy, noteNumber);
                add(unit, changes, queue, position == 0 ? put : put.at(position));
            }
        }
        // Last, since a report may take the room that was checked for the message itself.
        if (Reporter.areWanted(consignment.first().envelope())) {
            consignment
                    .drafts()
                    .forEach(draft -> queues.forEach(queue -> engine.reporter.report(
                            unit,
                            changes,
                            draft.message().deliveredFrom(queue.name()),
                            Reports.Event.ARRIVAL,
                            MessageTypes.ARRIVED)));
        }
    }

    /** Stores a message on one queue, with no check and no report. */
    void placeAsItIs(Unit unit, List<Change> changes, Draft draft, QueueState queue, @Nullable Failure note) {
        engine.store.write(unit, draft.number(), draft.record());
        add(unit, changes, queue, draft.putOn(queue, 0, note == null ? 0 : storeNote(unit, note)));
    }

    /** Places a message that has no sender to refuse. If its queue cannot take it, it becomes a dead letter. */
    void placeOrPark(Unit unit, List<Change> changes, Consignment consignment, @Nullable Failure note) {
        try {
            // As a dead letter it would take as much memory, so the limit on that is not applied.
            admitToQueues(consignment);
        } catch (QSpaceException refusal) {
            String cause = refusal.getMessage() + (note == null ? "" : ". This notice reported " + note);
            for (Draft draft : consignment.drafts()) {
                Failure failure =
                        Failure.of(Failure.Kind.UNDELIVERABLE, draft.message().id(), consignment.address(), 0, cause);
                park(unit, changes, draft, failure.withReasonCode(refusal.reasonCode()));
            }
            return;
        }
        place(unit, changes, consignment, note);
    }

    /** Keeps a place on a queue for a message that a unit will put or move there. */
    void reserve(Unit unit, List<Change> changes, QueueState queue, Change.Terms terms) {
        engine.triggers.arriving(unit, changes, queue, terms);
        unit.reserve(queue, terms.priority());
    }

    /** Returns the queue of this name if it can serve as an error queue now. */
    Optional<QueueState> errorQueue(String name) {
        try {
            return name.isEmpty()
                    ? Optional.empty()
                    : Optional.of(engine.routes.toQueue(name, null).queue())
                            .filter(queue -> !queue.isTemporary()
                                    && !queue.isAuditTrail()
                                    && !Topics.isManaged(queue.name())
                                    && queue.settings().takesPuts()
                                    && queue.hasRoomFor(1));
        } catch (QSpaceException unusable) {
            return Optional.empty();
        }
    }

    /** Returns the space's DEADQ if that can take a message, and else the error queue, which always does. */
    QueueState deadLetterQueue() {
        return errorQueue(engine.state.definitions().space().deadLetterQueue())
                .orElseGet(() -> engine.state.builtInQueue(BuiltIns.ERROR_QUEUE));
    }

    long storeNote(Unit unit, Failure note) {
        Failure bounded = Failure.of(
                        note.kind(), note.messageId(), note.origin(), note.deliveryCount(), Texts.cause(note.cause()))
                .withReasonCode(note.reasonCode());
        long number = engine.numbers.next();
        engine.store.write(unit, number, MessageCodec.encode(number, bounded));
        return number;
    }

    private void admit(Consignment consignment, QueueState queue, int messages) {
        requireRoom(queue, messages);
        positionOn(queue, consignment.first().envelope());
    }

    private void park(Unit unit, List<Change> changes, Draft draft, Failure failure) {
        if (!draft.envelope().reports().discardsUndeliverable()) {
            placeAsItIs(unit, changes, draft, deadLetterQueue(), failure);
        }
        engine.reporter.report(
                unit,
                changes,
                draft.message().deliveredFrom(failure.origin()),
                Reports.Event.EXCEPTION,
                failure.reasonCode());
    }

    private void add(Unit unit, List<Change> changes, QueueState queue, Change.Put put) {
        changes.add(put);
        if (!put.persistent()) {
            nonPersistent.reserve(unit);
        }
        reserve(unit, changes, queue, put.terms());
    }

    /** Returns what {@link Change.Put#before} is to be. */
    private long positionOn(QueueState queue, Envelope envelope) {
        if (!envelope.isAtTop() && envelope.before().isEmpty()) {
            return 0;
        }
        String needed = envelope.isAtTop() ? "TOP" : "MSGID";
        if (!queue.definition().get(OUTORDER).contains(needed)) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "Queue %s lets no message jump its order in this way; add %s to its OUTORDER"
                            .formatted(queue.name(), needed));
        }
        return envelope.before().map(id -> bodyOf(id, queue)).orElse(Change.Put.TOP);
    }

    private long bodyOf(MessageId id, QueueState queue) {
        long body = MessageIds.numberIn(id);
        if (!engine.numbers.messageId(body).equals(id) || engine.state.entries().withBody(queue, body) == NONE) {
            throw new QSpaceException(
                    Reason.UNKNOWN_MESSAGE,
                    "Queue %s holds no committed message %s to go before; name another".formatted(queue.name(), id));
        }
        return body;
    }
}
