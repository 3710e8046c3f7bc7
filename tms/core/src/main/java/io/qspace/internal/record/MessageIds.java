package io.qspace.internal.record;

import io.qspace.api.MessageId;
import java.nio.ByteBuffer;
import java.util.UUID;

/** A message id is an incarnation and then a number, so copies of a space that diverge never give out the same one. */
public final class MessageIds {
    private MessageIds() {}

    public static MessageId of(UUID incarnation, long number) {
        return MessageId.of(ByteBuffer.allocate(24)
                .putLong(incarnation.getMostSignificantBits())
                .putLong(incarnation.getLeastSignificantBits())
                .putLong(number)
                .array());
    }

    /** Returns the id with the next number. */
    public static MessageId after(MessageId id) {
        return MessageId.of(
                ByteBuffer.wrap(id.toBytes()).putLong(16, numberIn(id) + 1).array());
    }

    public static long numberIn(MessageId id) {
        return ByteBuffer.wrap(id.toBytes()).getLong(16);
    }
}
