package io.qspace.api;

import java.time.Duration;
import java.util.Optional;

/**
 * A connection to a queue space, for one thread at a time. Any thread may {@link #close} it.
 *
 * <p>Work belongs to the caller's global transaction if there is one, else to the local transaction started by {@link
 * #begin}; otherwise each call commits on its own before it returns. An enqueued message is invisible until its
 * transaction commits, even to that transaction.
 *
 * <p>Every method reports failure as a {@link QSpaceException}. A refused call changes nothing, and its transaction can
 * still commit.
 */
public interface Queues extends AutoCloseable {
    /** Adds a message to a queue. */
    Receipt enqueue(String queue, Envelope envelope);

    /** Removes the first available message, without waiting. */
    default Optional<Delivery> dequeue(String queue) {
        return dequeue(queue, Match.any(), Duration.ZERO);
    }

    /** Removes the first available message, waiting up to {@code wait} for one. */
    default Optional<Delivery> dequeue(String queue, Duration wait) {
        return dequeue(queue, Match.any(), wait);
    }

    /**
     * Removes the first available message that matches, waiting up to {@code wait} for one. If the transaction rolls
     * back, the message keeps its place and is retried as its {@link QueueDefinition} says.
     */
    Optional<Delivery> dequeue(String queue, Match match, Duration wait);

    /** Reads the first available message that matches and leaves it in place. Takes no part in a transaction. */
    Optional<Delivery> peek(String queue, Match match);

    /** Counts a queue's committed messages, including those not yet due and those that a transaction holds. */
    long depth(String queue);

    /**
     * Creates a queue, or replaces the settings of an existing one and keeps its messages. Durable at once, whatever
     * becomes of the caller's transaction.
     */
    void define(QueueDefinition definition);

    /** Starts a local transaction, which covers this connection alone. Refused inside a global transaction. */
    void begin();

    /** Commits the local transaction. When this returns, its work survives a crash. */
    void commit();

    /** Undoes the local transaction. */
    void rollback();

    /** Rolls back an unfinished local transaction and gives up the connection. Harmless when repeated. */
    @Override
    void close();
}
