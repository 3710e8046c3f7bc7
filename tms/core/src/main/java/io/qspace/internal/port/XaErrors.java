package io.qspace.internal.port;

import javax.transaction.xa.XAException;

/** Builds XA exceptions that have both a code and a message, which no constructor offers. */
public final class XaErrors {
    private XaErrors() {}

    public static XAException of(int code, String message) {
        XAException error = new XAException(message);
        error.errorCode = code;
        return error;
    }

    /** The space is down or out of reach, so the coordinator should try again later. */
    public static XAException unreachable(Exception cause) {
        XAException error = of(XAException.XAER_RMFAIL, String.valueOf(cause.getMessage()));
        error.initCause(cause);
        return error;
    }
}
