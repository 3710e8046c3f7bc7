package io.qspace.internal.server.web;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;

import io.qspace.api.QSpaceException;

/** A refused request: its HTTP status, and why. */
final class Rebuff extends RuntimeException {
    static final int MISDIRECTED = 421;
    static final int TOO_MANY_REQUESTS = 429;

    private static final long serialVersionUID = 1L;

    final int status;

    Rebuff(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }

    static Rebuff of(QSpaceException refusal) {
        int status = switch (refusal.reason()) {
            case NOT_AUTHORIZED -> HTTP_FORBIDDEN;
            case UNKNOWN_QUEUE, UNKNOWN_OBJECT, UNKNOWN_MESSAGE -> HTTP_NOT_FOUND;
            case INVALID_ARGUMENT, INVALID_NAME, INVALID_SELECTOR -> HTTP_BAD_REQUEST;
            case UNAVAILABLE, CLOSED, UNKNOWN_SPACE, SPACE_IN_USE, OUTCOME_UNKNOWN, INTERRUPTED -> HTTP_UNAVAILABLE;
            default -> HTTP_CONFLICT;
        };
        return new Rebuff(status, String.valueOf(refusal.getMessage()));
    }
}
