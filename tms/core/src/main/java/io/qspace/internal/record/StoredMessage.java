package io.qspace.internal.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.qspace.api.Envelope;
import io.qspace.api.MessageId;
import java.time.Instant;
import java.util.zip.CRC32C;

/** The part of a message that never changes and that its queue entries share. The envelope's times are absolute. */
public record StoredMessage(MessageId id, long enqueuedAt, String sender, Envelope envelope) {
    /** Returns the change that puts this message, stored under a number, on a queue. */
    public Change.Put putOn(long queue, long number, long note, boolean persistent) {
        return new Change.Put(
                new EntryId(number, 0),
                queue,
                envelope.priority(),
                envelope.correlationId().map(StoredMessage::hashOf).orElse(0),
                envelope.groupId().map(StoredMessage::hashOf).orElse(0),
                envelope.availableAt()
                        .map(Instant::toEpochMilli)
                        .filter(at -> at > enqueuedAt)
                        .orElse(0L),
                envelope.expiresAt().map(Instant::toEpochMilli).orElse(0L),
                note,
                persistent);
    }

    /** Returns the hash under which a correlation or group id is indexed. Never 0, which stands for none. */
    public static int hashOf(String id) {
        CRC32C crc = new CRC32C();
        crc.update(id.getBytes(UTF_8));
        return crc.getValue() == 0 ? 1 : (int) crc.getValue();
    }
}
