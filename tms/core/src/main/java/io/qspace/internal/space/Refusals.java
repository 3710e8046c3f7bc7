package io.qspace.internal.space;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;

/** IBM MQ's reason codes where they are finer than a {@link Reason}. */
final class Refusals {
    static final int ALIAS_OF_WRONG_TYPE = 2001;
    static final int TOO_LARGE_FOR_SPACE = 2031;
    static final int QUEUE_DELETED = 2052;
    static final int UNKNOWN_ALIAS_TARGET = 2082;
    static final int UNKNOWN_REMOTE_SPACE = 2087;

    private Refusals() {}

    static QSpaceException of(Reason reason, int code, String message) {
        return new QSpaceException(reason, code, message, null);
    }
}
