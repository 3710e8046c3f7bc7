package io.qspace.internal.record;

/**
 * One effect of a unit of work. Times are milliseconds since the epoch, with 0 for none. A {@code note} is the number
 * of a stored {@link io.qspace.api.Failure}, or 0.
 */
public sealed interface Change {
    /** False for a change to a non-persistent message, which is applied in its turn but never written. */
    boolean persistent();

    /** Adds an entry to a queue. The correlation and the group are hashes of those ids, or 0. */
    record Put(
            EntryId entry,
            long queue,
            int priority,
            int correlation,
            int group,
            long availableAt,
            long expiresAt,
            long note,
            boolean persistent)
            implements Change {}

    /** Removes an entry: dequeued, expired or rejected. */
    record Take(EntryId entry, boolean persistent) implements Change {}

    /** Puts an entry back in its place after a failed delivery. */
    record Retry(EntryId entry, Attempts attempts, long availableAt, boolean persistent) implements Change {}

    /** Moves an entry to the back of an error queue, where it starts afresh and never expires. */
    record Park(EntryId entry, long queue, long note, boolean persistent) implements Change {}

    /** Records that an idempotency key produced a message. */
    record Remember(KeyHash key, long message, long until) implements Change {
        @Override
        public boolean persistent() {
            return true;
        }
    }
}
