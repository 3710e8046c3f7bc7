package io.qspace.internal.space;

import io.qspace.api.Envelope;
import io.qspace.api.MessageId;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.record.Change;
import io.qspace.internal.record.MessageCodec;
import io.qspace.internal.record.StoredMessage;
import io.qspace.internal.state.QueueState;
import io.qspace.internal.state.SystemQueues;
import java.time.Instant;

/** A new message, numbered and encoded before the lock is taken. Immutable. */
final class Draft {
    private static final int MAX_HEADER_BYTES = 1 << 20;

    final long number;
    final MessageId id;
    final long time;
    final Envelope envelope;
    final byte[] record;
    private final StoredMessage message;

    Draft(Envelope given, String sender, long now, Numbers numbers) {
        int bodyBytes = given.body().remaining();
        if (bodyBytes > SystemQueues.LARGEST_BODY_BYTES) {
            throw tooLarge("body", bodyBytes, SystemQueues.LARGEST_BODY_BYTES, "split it or send a reference to it");
        }
        number = numbers.next();
        id = numbers.messageId(number);
        time = now;
        envelope = withAbsoluteTimes(given, now);
        message = new StoredMessage(id, now, sender, envelope);
        record = MessageCodec.encode(number, message);
        if (record.length - bodyBytes > MAX_HEADER_BYTES) {
            throw tooLarge("properties and ids", record.length - bodyBytes, MAX_HEADER_BYTES, "move them to the body");
        }
    }

    Change.Put putOn(QueueState queue, long note) {
        return message.putOn(queue.id(), number, note, envelope.isPersistent() && !queue.isTemporary());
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
