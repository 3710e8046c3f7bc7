package io.qspace.internal.server.trigger;

/** Why a trigger or event starts nothing. */
final class CannotStart extends Exception {
    private static final long serialVersionUID = 1L;

    CannotStart(String message) {
        super(message);
    }
}
