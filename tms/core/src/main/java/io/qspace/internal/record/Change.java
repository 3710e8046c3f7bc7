package io.qspace.internal.record;

import io.qspace.internal.model.Definition;
import io.qspace.internal.port.ChannelPosition;
import io.qspace.internal.port.ChannelStanding;
import java.util.Map;

/**
 * One effect of a unit of work. Times are milliseconds since the epoch, with 0 for none. A {@code note} is the number
 * of a stored {@link io.qspace.api.Failure}, or 0.
 */
public sealed interface Change {
    /** False for a change to a non-persistent message or a temporary object, which is applied in its turn but never written. */
    boolean persistent();

    /**
     * Adds an entry to a queue. The correlation and the group are hashes of those ids, or 0.
     *
     * @param before the body of the entry that it goes ahead of, {@link #TOP}, or 0 for its place in the queue's order
     */
    record Put(
            EntryId entry,
            long queue,
            Terms terms,
            int correlation,
            int group,
            long note,
            long before,
            int traits,
            boolean persistent)
            implements Change {
        public static final long TOP = -1;

        /** A trait: its sender wants to hear if it expires. */
        public static final int REPORTS_EXPIRY = 1;

        /** A trait: it is a report that bears another message's id. */
        public static final int BORROWED_ID = 2;

        /** A trait: it is for a subscription, which may end before the put commits. */
        public static final int PUBLISHED = 4;

        public Put at(long before) {
            return new Put(entry, queue, terms, correlation, group, note, before, traits, persistent);
        }

        /** Returns this put as one that does nothing if its queue has ended. */
        public Put published() {
            return new Put(entry, queue, terms, correlation, group, note, before, traits | PUBLISHED, persistent);
        }

        /** Returns this put with an availability time, unless it has one. */
        public Put dated(long time) {
            Terms dated = terms.availableAt() != 0 ? terms : new Terms(terms.priority(), time, terms.expiresAt());
            return new Put(entry, queue, dated, correlation, group, note, before, traits, persistent);
        }
    }

    /** What an operator can change of a queued message. */
    record Terms(int priority, long availableAt, long expiresAt) {}

    /** Removes an entry: dequeued, expired or rejected. */
    record Take(EntryId entry, boolean persistent) implements Change {}

    /** Puts an entry back in its place after a failed delivery. */
    record Retry(EntryId entry, Attempts attempts, long availableAt, boolean persistent) implements Change {}

    /**
     * Moves an entry to the back of an error queue, where it starts afresh and never expires.
     *
     * @param holdsGroup its group waits, on the queue that it leaves, until it is removed or moved again
     */
    record Park(EntryId entry, long queue, long note, boolean holdsGroup, boolean persistent) implements Change {}

    /** Gives an entry new terms and, if the queue is not its own, a fresh start there. */
    record Move(EntryId entry, long queue, Terms terms, boolean persistent) implements Change {}

    /** Creates an object, or replaces the definition of the one with this id. */
    record Define(long object, Definition definition, boolean persistent) implements Change {}

    /** Sets some attributes of an object, if it still exists. */
    record Alter(long object, Map<String, String> attributes, boolean persistent) implements Change {}

    /** Deletes an object, and a queue's entries with it. */
    record Delete(long object, boolean persistent) implements Change {}

    /** Sets a channel's position with one peer. */
    record Reach(ChannelPosition position) implements Change {
        @Override
        public boolean persistent() {
            return true;
        }
    }

    /** Sets what has been asked of a channel. */
    record Stand(ChannelStanding standing) implements Change {
        @Override
        public boolean persistent() {
            return true;
        }
    }

    /** Records that an idempotency key produced a message. */
    record Remember(KeyHash key, long message, long until) implements Change {
        @Override
        public boolean persistent() {
            return true;
        }
    }
}
