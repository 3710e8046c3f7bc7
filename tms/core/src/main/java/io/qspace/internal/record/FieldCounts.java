package io.qspace.internal.record;

import io.qspace.api.Delivery;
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
        return OF_MESSAGE + (long) OF_PROPERTY * message.envelope().properties().size() + (long) OF_HOP * hops;
    }
}
