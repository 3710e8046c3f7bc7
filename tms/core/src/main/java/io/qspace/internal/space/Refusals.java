package io.qspace.internal.space;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;

/** IBM MQ's reason codes where they are finer than a {@link Reason}. */
final class Refusals {
    /** This and the next are MQ's feedback codes. */
    static final int ROUTING_LOOP = 282;

    static final int NO_TRANSMISSION_HEADER = 271;
    static final int ALIAS_OF_WRONG_TYPE = 2001;
    static final int TOO_LARGE_FOR_SPACE = 2031;
    static final int QUEUE_DELETED = 2052;
    static final int UNKNOWN_ALIAS_TARGET = 2082;
    static final int UNKNOWN_REMOTE_SPACE = 2087;
    static final int NO_TRANSMISSION_QUEUE = 2092;
    static final int UNKNOWN_TRANSMISSION_QUEUE = 2196;
    static final int TOO_LARGE_FOR_CHANNEL = 2218;

    private Refusals() {}

    static QSpaceException of(Reason reason, int code, String message) {
        return new QSpaceException(reason, code, message, null);
    }
}
