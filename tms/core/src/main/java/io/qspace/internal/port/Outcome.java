package io.qspace.internal.port;

/** What became of a unit of work. */
public enum Outcome {
    /** Still open, prepared, or about to become durable. */
    PENDING,
    COMMITTED,
    ROLLED_BACK,
    /** Too old to tell, or never begun. */
    UNKNOWN
}
