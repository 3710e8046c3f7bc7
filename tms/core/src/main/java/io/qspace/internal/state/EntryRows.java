package io.qspace.internal.state;

import io.qspace.internal.index.IntColumn;
import io.qspace.internal.index.LongColumn;
import io.qspace.internal.index.ObjectColumn;
import io.qspace.internal.index.Table;
import io.qspace.internal.record.Attempts;
import io.qspace.internal.record.EntryId;
import java.util.BitSet;
import java.util.function.IntToLongFunction;

/** The columns of the queue entries. The first four are set for every entry, 20 bytes in all; the rest as needed. */
final class EntryRows {
    // The low byte of the flags is the priority. Those up to ALONE are stored in checkpoints.
    static final int PRIORITY = 0xff;
    /** Arrived on a FIFO queue, so it ranks as the default priority does. */
    static final int UNRANKED = 1 << 8;

    static final int SUSPECT = 1 << 9;
    static final int ATTEMPTED = 1 << 10;
    static final int ALONE = 1 << 11;
    static final int NON_PERSISTENT = 1 << 24;
    static final int READY = 1 << 25;
    static final int DELAYED = 1 << 26;
    static final int BEHIND_GROUP = 1 << 27;

    private static final int DEFAULT_RANK = 50;

    final IntColumn body;
    final ObjectColumn<QueueState> queue;
    final LongColumn label;
    final IntColumn flags;

    final IntColumn copy;
    final IntColumn correlation;
    final IntColumn group;
    final LongColumn availableAt;
    final LongColumn expiresAt;
    final IntColumn failed;
    final IntColumn excused;
    final LongColumn note;

    private final IntToLongFunction bodyNumbers;

    /** The rows at one moment, readable without the lock. */
    record Snapshot(BitSet slots, EntryRows rows) {}

    EntryRows(Table table, IntToLongFunction bodyNumbers) {
        this.bodyNumbers = bodyNumbers;
        body = table.intColumn();
        queue = table.objectColumn();
        label = table.longColumn();
        flags = table.intColumn();
        copy = table.intColumn();
        correlation = table.intColumn();
        group = table.intColumn();
        availableAt = table.longColumn();
        expiresAt = table.longColumn();
        failed = table.intColumn();
        excused = table.intColumn();
        note = table.longColumn();
    }

    EntryRows(EntryRows live, Bodies.Snapshot bodies) {
        bodyNumbers = bodies.numbers()::get;
        body = live.body.snapshot();
        queue = live.queue.snapshot();
        label = live.label.snapshot();
        flags = live.flags.snapshot();
        copy = live.copy.snapshot();
        correlation = live.correlation.snapshot();
        group = live.group.snapshot();
        availableAt = live.availableAt.snapshot();
        expiresAt = live.expiresAt.snapshot();
        failed = live.failed.snapshot();
        excused = live.excused.snapshot();
        note = live.note.snapshot();
    }

    boolean has(int slot, int flag) {
        return (flags.get(slot) & flag) != 0;
    }

    void mark(int slot, int flag, boolean on) {
        flags.set(slot, on ? flags.get(slot) | flag : flags.get(slot) & ~flag);
    }

    long bodyNumber(int slot) {
        return bodyNumbers.applyAsLong(body.get(slot));
    }

    EntryId id(int slot) {
        return new EntryId(bodyNumber(slot), copy.get(slot));
    }

    Attempts attempts(int slot) {
        return new Attempts(failed.get(slot), excused.get(slot), has(slot, SUSPECT));
    }

    void setAttempts(int slot, Attempts attempts) {
        failed.set(slot, attempts.failed());
        excused.set(slot, attempts.excused());
        mark(slot, SUSPECT, attempts.suspect());
    }

    Place place(int slot) {
        return new Place(rank(slot), label.get(slot));
    }

    int comparePlaces(int a, int b) {
        return Place.compare(rank(a), label.get(a), rank(b), label.get(b));
    }

    int compareTo(int slot, Place place) {
        return Place.compare(rank(slot), label.get(slot), place.rank(), place.label());
    }

    int compareTo(int slot, long bodyNumber, int copyNumber) {
        int byBody = Long.compare(bodyNumber(slot), bodyNumber);
        return byBody != 0 ? byBody : Integer.compare(copy.get(slot), copyNumber);
    }

    private int rank(int slot) {
        int bits = flags.get(slot);
        return (bits & UNRANKED) != 0 ? DEFAULT_RANK : bits & PRIORITY;
    }
}
