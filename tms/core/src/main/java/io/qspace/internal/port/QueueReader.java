package io.qspace.internal.port;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Reads the messages of one queue that match. Nothing is prefetched. One thread reads at a time; any thread may {@link
 * #pause}, {@link #resume} and {@link #close}.
 *
 * <p>{@link #get} is {@link #claim} and {@link #accept} in one step. Apart, they let a caller wait for a message before
 * it starts the transaction that will consume it.
 */
public interface QueueReader extends AutoCloseable {
    /** A wait with no end. */
    Duration FOREVER = Duration.ofMillis(Long.MAX_VALUE);

    /**
     * A message set aside for this reader.
     *
     * @param suspect it was being processed when the JVM died, so it should now be processed alone
     */
    record Claim(Delivery delivery, boolean suspect) {}

    /**
     * Dequeues a message. Empty when the wait runs out or the reader is closed. Throws if the transaction is rolled back
     * meanwhile.
     */
    Optional<Delivery> get(Scope scope, Duration wait);

    /** Like {@link #get}, and in a transaction notes an {@link #attempt}, so that a crash shows as a redelivery. */
    default Optional<Delivery> receive(Scope scope, Duration wait) {
        Optional<Delivery> found = get(scope, wait);
        if (found.isPresent()) {
            attemptQuietly(scope);
        }
        return found;
    }

    /** Like {@link #get}, but dequeues pieces that belong together once all are available, and returns them in order. */
    List<Delivery> getAll(Gather gather, Scope scope, Duration wait);

    /** The same, but a check sees the pieces first, and may throw to leave them. Only in the space's own process. */
    default List<Delivery> getAll(Gather gather, Scope scope, Duration wait, Consumer<List<Delivery>> check) {
        throw new UnsupportedOperationException("A check cannot cross a wire");
    }

    /** Sets a message aside until {@link #accept} or {@link #release}. Empty as for {@link #get}. */
    Optional<Claim> claim(Duration wait);

    /** Dequeues the claimed message. If this throws, the message has been released. */
    void accept(Scope scope);

    /** Accepts in a transaction, gives the cause for its rollback as {@link #fail} does, and notes an {@link #attempt}. */
    default void acceptToProcess(Scope scope, String cause, boolean alone) {
        accept(scope);
        fail(cause);
        attempt(alone);
    }

    /** Puts the claimed message back, if there is one, without counting a delivery. */
    void release();

    /**
     * Notes that application code is about to process the message last dequeued, so that a crash is held against it.
     * Like {@link #fail} and {@link #reject}, does nothing once that message's unit has finished.
     *
     * @param alone no other message is being processed
     */
    void attempt(boolean alone);

    /** Notes an attempt if it can. It must not fail: the message is in the transaction, and a commit would consume it. */
    default void attemptQuietly(Scope scope) {
        try {
            if (scope != Scope.AUTO_COMMIT) {
                attempt(false);
            }
        } catch (QSpaceException e) {
            System.getLogger(QueueReader.class.getName()).log(Level.DEBUG, "A delivery could not be noted", e);
        }
    }

    /** Gives the cause to record against the message last dequeued if its unit rolls back. */
    void fail(String cause);

    /** Says that the message last dequeued never reached the application, so a rollback counts no delivery. */
    void excuse();

    /**
     * Rejects the message last dequeued. Its unit can then only roll back, and that rollback removes the message and
     * sends this notice in one record. The space addresses and correlates the notice, and its feedback, if it has
     * any, becomes the failure's reason code.
     */
    void reject(Envelope notice);

    /** Returns the next available message after the one last browsed, and leaves it in place. */
    Optional<Delivery> browse();

    /** Makes {@link #get} and {@link #claim} find nothing until {@link #resume}. Their waits go on. */
    void pause();

    void resume();

    /** Ends any wait and releases a claim. Messages already dequeued stay with their unit. Harmless when repeated. */
    @Override
    void close();
}
