package io.qspace.internal.port;

/**
 * The unit of work that the caller believes a call is part of. The space refuses the call if the session has no such
 * unit, so work meant for a transaction that has just been rolled back can never commit on its own.
 */
public enum Scope {
    /** A unit of its own, committed before the call returns. Allowed beside an open transaction. */
    AUTO_COMMIT,
    /** The session's local transaction. */
    LOCAL,
    /** The XA branch that the session is associated with. */
    BRANCH
}
