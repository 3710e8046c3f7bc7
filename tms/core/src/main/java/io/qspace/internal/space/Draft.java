package io.qspace.internal.space;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Reason;
import io.qspace.internal.model.QueueAttributes;
import io.qspace.internal.record.Change;
import io.qspace.internal.record.EntryId;
import io.qspace.internal.record.MessageCodec;
import io.qspace.internal.record.StoredMessage;
import io.qspace.internal.state.QueueState;
import java.time.Instant;

/** A new message, numbered and encoded, usually before the lock is taken. Immutable. */
final class Draft {
    private static final int MAX_HEADER_BYTES = 1 << 20;

    private final long number;
    private final StoredMessage message;
    private final byte[] record;

    /** The envelope's times may be relative. */
    Draft(long number, StoredMessage given) {
        int bodyBytes = given.envelope().body().remaining();
        if (bodyBytes > QueueAttributes.LARGEST_BODY_BYTES) {
            throw tooLarge("body", bodyBytes, QueueAttributes.LARGEST_BODY_BYTES, "split it or send a reference to it");
        }
        this.number = number;
        message = new StoredMessage(
                given.id(),
                given.enqueuedAt(),
                given.sender(),
                withAbsoluteTimes(given.envelope(), given.enqueuedAt()),
                given.topic(),
                given.transit());
        record = MessageCodec.encode(number, message);
    }

    /** Drafts a message that is sent now, with an id of its own. */
    static Draft of(Envelope envelope, String sender, Engine engine) {
        long number = engine.numbers.next();
        return new Draft(
                number, new StoredMessage(engine.numbers.messageId(number), engine.clock.millis(), sender, envelope));
    }

    /** Drafts a message again, with the id, the sender and the time that it has. */
    static Draft ofEarlier(Delivery message, Engine engine) {
        return new Draft(
                engine.numbers.next(),
                new StoredMessage(
                        message.id(),
                        Times.of(message.enqueuedAt()),
                        message.sender(),
                        message.envelope(),
                        message.topic().orElse(null)));
    }

    void requireHeaderFits() {
        int bytes = record.length - envelope().body().remaining();
        if (bytes > MAX_HEADER_BYTES) {
            throw tooLarge("properties and ids", bytes, MAX_HEADER_BYTES, "move them to the body");
        }
    }

    long number() {
        return number;
    }

    StoredMessage message() {
        return message;
    }

    Envelope envelope() {
        return message.envelope();
    }

    byte[] record() {
        return record;
    }

    /** Returns the change that makes this copy of the message an entry of a queue. */
    Change.Put putOn(QueueState queue, int copy, long note) {
        Change.Put plain = message.putOn(
                queue.id(), new EntryId(number, copy), note, envelope().isPersistent() && !queue.isTemporary());
        if (queue.settings().transmits()) {
            return message.inTransit(plain);
        }
        // A subscription ends whatever is on its way there, even if that was sent to its queue by name.
        Change.Put put = Topics.isManaged(queue.name()) ? plain.published() : plain;
        // Only a queue that is sorted by time pays for every entry's having one.
        boolean byTime = queue.settings().order().contains(QueueDefinition.Order.TIME);
        return byTime ? put.dated(envelope().availableAt().map(Times::of).orElse(message.enqueuedAt())) : put;
    }

    private static Envelope withAbsoluteTimes(Envelope given, long now) {
        Envelope available = given.availableAfter()
                .map(delay -> given.availableAt(Instant.ofEpochMilli(Times.after(now, delay))))
                .orElse(given);
        return given.expiresAfter()
                .map(lifetime -> available.expiresAt(Instant.ofEpochMilli(Times.after(now, lifetime))))
                .orElse(available);
    }

    private static QSpaceException tooLarge(String part, int bytes, int limit, String advice) {
        return new QSpaceException(
                Reason.MESSAGE_TOO_LARGE,
                "The message has %d bytes of %s, and no queue takes more than %d; %s"
                        .formatted(bytes, part, limit, advice));
    }
}
