package io.qspace.api;

/**
 * A connection's handle on a queue: IBM MQ's {@code MQOPEN}. Enqueues and dequeues need none, and go by {@link #name}.
 * It ends with its connection at the latest.
 */
public interface OpenQueue extends AutoCloseable {
    /** Returns the queue's name, which for a dynamic queue is the one that the space made. */
    String name();

    /**
     * Closes the handle and deletes its dynamic queue. If this is refused, the queue stays and the handle is closed.
     *
     * @param purge whether messages on the queue may go with it
     */
    void closeAndDelete(boolean purge);

    /** Closes the handle. A temporary dynamic queue that it made ends, with its messages. Harmless when repeated. */
    @Override
    void close();
}
