package io.qspace.internal.wire;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.nio.ByteBuffer;

/**
 * What either side sends after its {@link Greeting}. Big-endian.
 *
 * <pre>
 *  0  length of the payload (4)
 *  4  type (1)
 *  5  number of the session, chosen by the client (4)
 *  9  number of the call, chosen by the client (8)
 * 17  payload: tagged fields
 * </pre>
 */
@SuppressWarnings("ArrayRecordComponent") // A payload is too large to copy, and frames are never compared.
public record Frame(byte type, int session, long call, byte[] payload) {
    public static final int HEADER_BYTES = 17;

    /** Room for the largest body, the largest headers and the call around them. */
    public static final int MAX_PAYLOAD = 104 << 20;

    /** What a server accepts from a client that has no session yet. */
    public static final int MAX_PAYLOAD_BEFORE_OPEN = 16 << 10;

    public static final byte CALL = 1;
    public static final byte RESULT = 2;
    public static final byte REFUSAL = 3;
    public static final byte INTERRUPT = 4;
    public static final byte HEARTBEAT = 5;

    /** The server has not carried out the calls that it has not answered, and will carry out no more. */
    public static final byte FAREWELL = 6;

    /** A client asks for one more session on its connection, and the server agrees. */
    public static final byte BEGIN = 7;

    /** A session is over, as if its link were lost, and the connection goes on. */
    public static final byte END = 8;

    public Frame {
        if (payload.length > MAX_PAYLOAD) {
            throw new QSpaceException(
                    Reason.MESSAGE_TOO_LARGE,
                    "The call or its result has %d bytes, and a connection carries at most %d; split it"
                            .formatted(payload.length, MAX_PAYLOAD));
        }
    }

    /** Returns a frame that concerns no call. */
    public static Frame signal(byte type, int session) {
        return new Frame(type, session, 0, new byte[0]);
    }

    public byte[] header() {
        return headerAnd(0);
    }

    /** Returns the header with the first bytes of the payload. */
    byte[] headerAnd(int bytes) {
        return ByteBuffer.allocate(HEADER_BYTES + bytes)
                .putInt(payload.length)
                .put(type)
                .putInt(session)
                .putLong(call)
                .put(payload, 0, bytes)
                .array();
    }
}
