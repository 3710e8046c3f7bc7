package io.qspace.internal.wire;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.nio.ByteBuffer;
import java.time.Duration;

/**
 * The first eight bytes that each side sends, the same in every version: "QSPC", then the lowest and the highest
 * version that it speaks, in two bytes each. Both go on in the highest that they share.
 */
public record Greeting(int lowest, int highest) {
    public static final int BYTES = 8;
    public static final Greeting OURS = new Greeting(1, 1);

    /** How long a server has to greet, and a client to ask for a session. */
    public static final Duration TIME_LIMIT = Duration.ofSeconds(30);

    private static final int MAGIC = 0x51535043;

    public static Greeting read(ByteBuffer bytes) {
        if (bytes.getInt(0) != MAGIC) {
            throw new IllegalArgumentException("the other side does not speak QSpace's protocol");
        }
        return new Greeting(bytes.getChar(4), bytes.getChar(6));
    }

    /** Returns how long a client waits for a greeting, so that a frozen server costs no more than a silent one. */
    public static Duration patienceWith(Duration heartbeat) {
        Duration silence = heartbeat.multipliedBy(Wire.SILENT_BEATS);
        return heartbeat.isZero() || silence.compareTo(TIME_LIMIT) > 0 ? TIME_LIMIT : silence;
    }

    public byte[] toBytes() {
        return ByteBuffer.allocate(BYTES)
                .putInt(MAGIC)
                .putChar((char) lowest)
                .putChar((char) highest)
                .array();
    }

    public void requireSharedVersion() {
        if (Math.max(lowest, OURS.lowest) > Math.min(highest, OURS.highest)) {
            throw new QSpaceException(
                    Reason.UNSUPPORTED_FORMAT,
                    "The other side speaks protocol versions %d to %d, and this QSpace %d to %d; use the same release on both"
                            .formatted(lowest, highest, OURS.lowest, OURS.highest));
        }
    }
}
