package io.qspace.internal.net;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.nio.ByteBuffer;

/**
 * What either side sends after its {@link Greeting}. Big-endian.
 *
 * <pre>
 *  0  length of the payload (4)
 *  4  type (1)
 *  5  number of the call, chosen by the client (8)
 * 13  payload: tagged fields
 * </pre>
 */
@SuppressWarnings("ArrayRecordComponent") // A payload is too large to copy, and frames are never compared.
record Frame(byte type, long call, byte[] payload) {
    static final int HEADER_BYTES = 13;

    /** Room for the largest body, the largest headers and the call around them. */
    static final int MAX_PAYLOAD = 104 << 20;

    /** What a server accepts from a client that has no session yet. */
    static final int MAX_PAYLOAD_BEFORE_OPEN = 16 << 10;

    static final byte CALL = 1;
    static final byte RESULT = 2;
    static final byte REFUSAL = 3;
    static final byte INTERRUPT = 4;

    Frame {
        if (payload.length > MAX_PAYLOAD) {
            throw new QSpaceException(
                    Reason.MESSAGE_TOO_LARGE,
                    "The call or its result has %d bytes, and a connection carries at most %d; split it"
                            .formatted(payload.length, MAX_PAYLOAD));
        }
    }

    /** Returns a frame whose payload is still to be filled, having checked the header before allocating it. */
    static Frame announcedBy(ByteBuffer header, int limit) {
        long length = Integer.toUnsignedLong(header.getInt(0));
        byte type = header.get(4);
        if (length > limit) {
            throw new IllegalArgumentException("a frame of %d bytes is over the limit of %d".formatted(length, limit));
        }
        if (type < CALL || type > INTERRUPT) {
            throw new IllegalArgumentException("frame type " + type + " is unknown");
        }
        return new Frame(type, header.getLong(5), new byte[(int) length]);
    }

    byte[] header() {
        return ByteBuffer.allocate(HEADER_BYTES)
                .putInt(payload.length)
                .put(type)
                .putLong(call)
                .array();
    }
}
