package io.qspace.internal.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.MessageId;
import io.qspace.api.Reports;
import io.qspace.internal.port.Transit;
import java.time.Instant;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** The part of a message that never changes and that its queue entries share. The envelope's times are absolute. */
public record StoredMessage(
        MessageId id,
        long enqueuedAt,
        String sender,
        Envelope envelope,
        @Nullable String topic,
        @Nullable Transit transit) {
    public StoredMessage(MessageId id, long enqueuedAt, String sender, Envelope envelope, @Nullable String topic) {
        this(id, enqueuedAt, sender, envelope, topic, null);
    }

    public StoredMessage(MessageId id, long enqueuedAt, String sender, Envelope envelope) {
        this(id, enqueuedAt, sender, envelope, null);
    }

    /** Returns the change that puts this message on a queue, as an entry whose body is its stored number. */
    public Change.Put putOn(long queue, EntryId entry, long note, boolean persistent) {
        long availableAt = envelope.availableAt().map(Instant::toEpochMilli).orElse(0L);
        long expiresAt = envelope.expiresAt().map(Instant::toEpochMilli).orElse(0L);
        int traits = (envelope.reports().dataOn(Reports.Event.EXPIRY).isPresent() ? Change.Put.REPORTS_EXPIRY : 0)
                | (MessageIds.numberIn(id) != entry.body() ? Change.Put.BORROWED_ID : 0)
                | (topic != null ? Change.Put.PUBLISHED : 0);
        return new Change.Put(
                entry,
                queue,
                new Change.Terms(envelope.priority(), availableAt > enqueuedAt ? availableAt : 0, expiresAt),
                envelope.correlationId().map(StoredMessage::hashOf).orElse(0),
                envelope.groupId().map(StoredMessage::hashOf).orElse(0),
                note,
                0,
                traits,
                persistent);
    }

    /**
     * Returns a put as one for a transmission queue. There a message waits neither for its time nor for its group, both of
     * which are its destination's business, and is found by its channel if it has one.
     */
    public Change.Put inTransit(Change.Put put) {
        return new Change.Put(
                put.entry(),
                put.queue(),
                new Change.Terms(put.terms().priority(), 0, put.terms().expiresAt()),
                transit == null || transit.channel().isEmpty() ? put.correlation() : hashOf(transit.channel()),
                0,
                put.note(),
                put.before(),
                put.traits(),
                put.persistent());
    }

    /** Returns the message as a first delivery from a queue. */
    public Delivery deliveredFrom(String queue) {
        Delivery delivery = Delivery.of(queue, envelope)
                .withId(id)
                .withEnqueuedAt(Instant.ofEpochMilli(enqueuedAt))
                .withSender(sender);
        return topic == null ? delivery : delivery.withTopic(topic);
    }

    /** Returns the hash under which a correlation or group id is indexed. Never 0, which stands for none. */
    public static int hashOf(String id) {
        CRC32C crc = new CRC32C();
        crc.update(id.getBytes(UTF_8));
        return crc.getValue() == 0 ? 1 : (int) crc.getValue();
    }
}
