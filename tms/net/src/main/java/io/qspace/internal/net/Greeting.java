package io.qspace.internal.net;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.nio.ByteBuffer;
import java.time.Duration;

/**
 * The first eight bytes that each side sends, the same in every version: "QSPC", then the lowest and the highest
 * version that it speaks, in two bytes each. Both go on in the highest that they share.
 */
record Greeting(int lowest, int highest) {
    static final int BYTES = 8;
    static final Greeting OURS = new Greeting(1, 1);

    /** How long a server has to greet, and a client to ask for a session. */
    static final Duration TIME_LIMIT = Duration.ofSeconds(30);

    private static final int MAGIC = 0x51535043;

    static Greeting read(ByteBuffer bytes) {
        if (bytes.getInt(0) != MAGIC) {
            throw new IllegalArgumentException("the other side does not speak QSpace's protocol");
        }
        return new Greeting(bytes.getChar(4), bytes.getChar(6));
    }

    byte[] toBytes() {
        return ByteBuffer.allocate(BYTES)
                .putInt(MAGIC)
                .putChar((char) lowest)
                .putChar((char) highest)
                .array();
    }

    void requireSharedVersion() {
        if (Math.max(lowest, OURS.lowest) > Math.min(highest, OURS.highest)) {
            throw new QSpaceException(
                    Reason.UNSUPPORTED_FORMAT,
                    "The other side speaks protocol versions %d to %d, and this QSpace %d to %d; use the same release on both"
                            .formatted(lowest, highest, OURS.lowest, OURS.highest));
        }
    }
}
