package io.qspace.internal.state;

import io.qspace.internal.port.Measure.Flow;

/** What one queue holds, what unfinished units will add to it or have taken from it, and what has passed through it. */
public final class Tally {
    private static final int MQ_PRIORITIES = 10;

    private final long[] committedByPriority = new long[MQ_PRIORITIES];
    private final long[] reservedByPriority = new long[MQ_PRIORITIES];
    private long depth;
    private long reserved;
    private long taken;
    private long nonPersistent;
    private long persistentBytes;
    private long nonPersistentBytes;
    private long borrowedIds;
    private long arrived;
    private long left;
    private long retried;
    private long parked;

    /** Counts the committed messages. */
    public long depth() {
        return depth;
    }

    /** Counts the places promised to units that have not finished. */
    public long reserved() {
        return reserved;
    }

    /** Counts the messages that unfinished units have dequeued. */
    public long taken() {
        return taken;
    }

    public long nonPersistent() {
        return nonPersistent;
    }

    /** Returns the stored size of the persistent messages, or of the others. */
    public long bytes(boolean persistent) {
        return persistent ? persistentBytes : nonPersistentBytes;
    }

    /** Tells whether some report bears another message's id, under which no index will find it. */
    public boolean hasBorrowedIds() {
        return borrowedIds > 0;
    }

    /** Counts the messages whose priority, on MQ's scale of ten, is at least this one's. */
    public long fromPriority(int priority, boolean withReserved) {
        long count = 0;
        for (int level = levelOf(priority); level < MQ_PRIORITIES; level++) {
            count += committedByPriority[level] + (withReserved ? reservedByPriority[level] : 0);
        }
        return count;
    }

    /** Adds 1 or -1 to the places promised. */
    public void reserve(int priority, int sign) {
        reserved += sign;
        reservedByPriority[levelOf(priority)] += sign;
    }

    /** Adds to the messages dequeued, or takes from them. */
    public void take(int messages) {
        taken += messages;
    }

    public Flow flow() {
        return new Flow(arrived, left, retried, parked);
    }

    public void notePassage(boolean inward) {
        if (inward) {
            arrived++;
        } else {
            left++;
        }
    }

    public void noteFailure(boolean parkedForIt) {
        if (parkedForIt) {
            parked++;
        } else {
            retried++;
        }
    }

    void count(EntryRows rows, int slot, long bytes, int sign) {
        depth += sign;
        committedByPriority[levelOf(rows.priority(slot))] += sign;
        borrowedIds += rows.has(slot, EntryRows.BORROWED_ID) ? sign : 0;
        if (rows.has(slot, EntryRows.NON_PERSISTENT)) {
            nonPersistent += sign;
            nonPersistentBytes += sign * bytes;
        } else {
            persistentBytes += sign * bytes;
        }
    }

    private static int levelOf(int priority) {
        return (priority - 1) / MQ_PRIORITIES;
    }
}
