package io.qspace.internal.record;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.Cargo;

/**
 * How many fields a receiver decodes at once, since one costs far more memory than its two bytes on the wire. Whoever
 * gathers messages for a connection counts them here, generously enough to cover the call around them.
 */
public final class FieldCounts {
    /** The largest headers have half as many. */
    public static final int MOST_IN_CALL = 1 << 20;

    /** A listing has many more than any call. */
    public static final int MOST_IN_RESULT = 1 << 24;

    private static final int OF_MESSAGE = 64;
    private static final int OF_PROPERTY = 4;
    private static final int OF_HOP = 4;

    private FieldCounts() {}

    public static long of(Delivery message) {
        return of(message, 0);
    }

    /** For a message that travels as {@link Cargo}. */
    public static long of(Delivery message, int hops) {
        return of(message.envelope()) + (long) OF_HOP * hops;
    }

    /** Refuses a message for which its receiver would drop the link. No space would take its headers either. */
    public static void requireOneCallFor(Envelope envelope) {
        if (of(envelope) > MOST_IN_CALL) {
            throw new QSpaceException(
                    Reason.MESSAGE_TOO_LARGE,
                    "The message has %d properties, which is too many; move that data to its body"
                            .formatted(envelope.properties().size()));
        }
    }

    private static long of(Envelope envelope) {
        return OF_MESSAGE + (long) OF_PROPERTY * envelope.properties().size();
    }
}
