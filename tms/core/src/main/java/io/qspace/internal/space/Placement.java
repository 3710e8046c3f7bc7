package io.qspace.internal.space;

import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.record.Change;
import io.qspace.internal.record.MessageCodec;
import io.qspace.internal.state.QueueState;
import org.jspecify.annotations.Nullable;

/** Decides whether a queue can take a new message, and stores it. Runs under the lock, unless it says otherwise. */
final class Placement {
    private static final int MAX_CAUSE_LENGTH = 2000;

    private final Catalog catalog;
    private final BodyStore store;
    private final Numbers numbers;

    Placement(Catalog catalog, BodyStore store, Numbers numbers) {
        this.catalog = catalog;
        this.store = store;
        this.numbers = numbers;
    }

    /** Returns the queue of this name if it can take the message, and throws otherwise. */
    QueueState admit(String name, Envelope envelope) {
        QueueState queue = catalog.find(name);
        if (queue == null) {
            throw catalog.unknown(name);
        }
        if (queue.isAuditTrail()) {
            throw new QSpaceException(Reason.PUT_INHIBITED, "Only the space writes to " + name + "; use another queue");
        }
        requireFit(queue, envelope);
        if (queue.isFull()) {
            throw new QSpaceException(
                    Reason.QUEUE_FULL,
                    "Queue %s is full at %d messages, uncommitted ones included; let it drain or raise maxDepth"
                            .formatted(name, queue.definition().maxDepth()));
        }
        return queue;
    }

    /** Needs no lock. */
    static void requireFit(QueueState queue, Envelope envelope) {
        int bytes = envelope.body().remaining();
        if (bytes > queue.definition().maxBodyBytes()) {
            throw new QSpaceException(
                    Reason.MESSAGE_TOO_LARGE,
                    "The body has %d bytes, and queue %s takes at most %d; send less or raise maxBodyBytes"
                            .formatted(bytes, queue.name(), queue.definition().maxBodyBytes()));
        }
    }

    /** Stores a message that was admitted, and returns the change that will enqueue it. */
    Change.Put place(Unit unit, Draft draft, QueueState queue, @Nullable Failure note) {
        store.write(unit, draft.number, draft.record);
        unit.reserve(queue);
        return draft.putOn(queue, note == null ? 0 : storeNote(unit, note));
    }

    /** Places a reply or notice, which has no sender to refuse, on its queue or else on the space's error queue. */
    Change.Put placeOrPark(Unit unit, Draft draft, String name, @Nullable Failure note) {
        QueueState queue;
        try {
            queue = admit(name, draft.envelope);
        } catch (QSpaceException refusal) {
            String cause = refusal.getMessage() + (note == null ? "" : ". This notice reported " + note);
            return place(
                    unit,
                    draft,
                    catalog.errorQueue(),
                    Failure.of(Failure.Kind.UNDELIVERABLE, draft.id, name, 0, cause));
        }
        return place(unit, draft, queue, note);
    }

    long storeNote(Unit unit, Failure note) {
        Failure bounded =
                Failure.of(note.kind(), note.messageId(), note.origin(), note.deliveryCount(), bounded(note.cause()));
        long number = numbers.next();
        store.write(unit, number, MessageCodec.encode(number, bounded));
        return number;
    }

    /** Makes any text fit to be a cause, an exception's message included. Needs no lock. */
    static String bounded(String cause) {
        return cause.substring(0, Math.min(cause.length(), MAX_CAUSE_LENGTH)).replaceAll("\\p{Cs}", "?");
    }
}
