package io.qspace.api;

import org.jspecify.annotations.Nullable;

/** A failed call. The message is for people; programs switch on {@link #reason()}. */
public final class QSpaceException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Reason reason;
    private final int reasonCode;

    /** Creates an exception with no cause. */
    public QSpaceException(Reason reason, String message) {
        this(reason, message, null);
    }

    /** Creates an exception with a cause. */
    public QSpaceException(Reason reason, String message, @Nullable Throwable cause) {
        this(reason, reason.code(), message, cause);
    }

    /** Creates an exception with another reason code than its reason's usual one. */
    public QSpaceException(Reason reason, int reasonCode, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
        this.reasonCode = reasonCode;
    }

    /** Returns why the call failed. */
    public Reason reason() {
        return reason;
    }

    /** Returns the nearest of IBM MQ's reason codes, such as 2053 for a full queue. Some are finer than the reason. */
    public int reasonCode() {
        return reasonCode;
    }
}
