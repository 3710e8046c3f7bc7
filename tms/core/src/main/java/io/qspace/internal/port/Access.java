package io.qspace.internal.port;

/** What a reader is opened for. A queue is exclusive to a session, whose own readers never exclude one another. */
public enum Access {
    /** Browsing alone. It does not count as a reader of the queue, and nothing excludes it. */
    BROWSE,
    /** Input, shared or exclusive as the queue says. */
    INPUT,
    EXCLUSIVE,
    /**
     * Input for one call. The session goes on counting as a reader until it is reset, so that triggers and exclusive input
     * see one consumer and not many; but once the reader is closed, it does not keep the queue from being deleted.
     */
    ONE_CALL
}
