package io.qspace.api;

import java.time.Duration;
import java.util.List;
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
    /**
     * Adds a message to a queue. Wherever a queue is named, an alias or {@code queue://SPACE/QUEUE} will do. {@code
     * topic://TOPIC} publishes the message to the topic's subscriptions.
     */
    Receipt enqueue(String queue, Envelope envelope);

    /**
     * Adds a message to each of several queues in one transaction, and returns a result for each, in order: IBM MQ's
     * distribution list. One that refuses the message does not keep the others from taking it.
     */
    List<Distribution> enqueueAll(List<String> queues, Envelope envelope);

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

    /**
     * Like {@link #dequeue(String, Match, Duration)}, but takes a segmented message only once all its segments are
     * available, and returns them joined, with the first one's id. A plain dequeue returns single segments.
     */
    Optional<Delivery> dequeueWhole(String queue, Match match, Duration wait);

    /**
     * Removes a whole group once all of it is available, from sequence 1 to its {@linkplain Envelope#lastInGroup last},
     * and returns it in that order, with segments joined. A message in no group is a group of one. Empty if the wait runs
     * out. The match must hold for one message of the group.
     */
    List<Delivery> dequeueGroup(String queue, Match match, Duration wait);

    /** Reads the first available message that matches and leaves it in place. Takes no part in a transaction. */
    Optional<Delivery> peek(String queue, Match match);

    /** Counts a queue's committed messages, including those not yet due and those that a transaction holds. */
    long depth(String queue);

    /**
     * Creates a queue, or replaces these settings of an existing one and keeps its messages and other attributes.
     * Durable at once, whatever becomes of the caller's transaction.
     */
    void define(QueueDefinition definition);

    /** Opens a queue for input, shared or not as its {@code SHARE} and {@code DEFSOPT} say. */
    OpenQueue open(String queue);

    /** Opens a queue for input by this connection alone. Others can still enqueue and peek. */
    OpenQueue openExclusive(String queue);

    /**
     * Makes a dynamic queue from a model queue.
     *
     * @param name the new queue's name, in which a last {@code *} stands for 16 characters that make it unique
     */
    OpenQueue openModel(String model, String name);

    /**
     * Returns a view of this connection in which each call commits on its own, whatever transaction the connection is in:
     * Tuxedo's {@code TPNOTRAN}. Closing the view closes the connection.
     */
    Queues outsideTransaction();

    /** Returns the way to every attribute of the space's objects. */
    Administration administration();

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
