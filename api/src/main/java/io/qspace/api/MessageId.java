package io.qspace.api;

import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The 24 bytes that identify a message. Never reused, and kept when the message moves to another queue. */
public final class MessageId {
    private static final int LENGTH = 24;
    private static final String PREFIX = "ID:";

    private final byte[] bytes;

    private MessageId(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Returns the id with these 24 bytes. */
    public static MessageId of(byte[] bytes) {
        if (Checks.present(bytes, "The message id").length != LENGTH) {
            throw Checks.invalid("A message id has %d bytes, not %d".formatted(LENGTH, bytes.length));
        }
        return new MessageId(bytes.clone());
    }

    /** Reads the form that {@link #toString} writes. */
    public static MessageId parse(String text) {
        if (!Checks.present(text, "The message id").startsWith(PREFIX)
                || text.length() != PREFIX.length() + 2 * LENGTH
                || !text.chars().skip(PREFIX.length()).allMatch(HexFormat::isHexDigit)) {
            throw Checks.invalid("'%s' is not a message id; expected ID: and 48 hexadecimal digits".formatted(text));
        }
        return new MessageId(HexFormat.of().parseHex(text, PREFIX.length(), text.length()));
    }

    /** Returns a copy of the 24 bytes. */
    public byte[] toBytes() {
        return bytes.clone();
    }

    /** Returns {@code ID:} and 48 hexadecimal digits, which is also the message's {@code JMSMessageID}. */
    @Override
    public String toString() {
        return textOf(bytes);
    }

    static String textOf(byte[] id) {
        return PREFIX + HexFormat.of().formatHex(id);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MessageId id && Arrays.equals(bytes, id.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }
}
