package io.qspace.api;

import org.jspecify.annotations.Nullable;

/** A failed call. The message is for people; programs switch on {@link #reason()}. */
public final class QSpaceException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Reason reason;

    /** Creates an exception with no cause. */
    public QSpaceException(Reason reason, String message) {
        this(reason, message, null);
    }

    /** Creates an exception with a cause. */
    public QSpaceException(Reason reason, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
    }

    /** Returns why the call failed. */
    public Reason reason() {
        return reason;
    }
}
