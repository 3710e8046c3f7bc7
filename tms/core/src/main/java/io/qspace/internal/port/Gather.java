package io.qspace.internal.port;

/** Which queued pieces are dequeued together. */
public enum Gather {
    /** The segments of one message. */
    MESSAGE,
    /** Every segment of every message of one group. */
    GROUP
}
