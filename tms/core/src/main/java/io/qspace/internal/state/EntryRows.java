package io.qspace.internal.state;

import static io.qspace.internal.index.Table.NONE;

import io.qspace.internal.index.IntColumn;
import io.qspace.internal.index.LongColumn;
import io.qspace.internal.index.ObjectColumn;
import io.qspace.internal.index.SortedSlots;
import io.qspace.internal.index.Table;
import io.qspace.internal.record.Attempts;
import io.qspace.internal.record.Change;
import io.qspace.internal.record.EntryId;
import java.util.BitSet;
import java.util.function.IntToLongFunction;

/** The columns of the queue entries. The first four are set for every entry, 20 bytes in all; the rest as needed. */
final class EntryRows {
    // The flags' low byte is the priority and the next the rank. Those below NON_PERSISTENT are stored in checkpoints.
    static final int PRIORITY = 0xff;
    static final int SUSPECT = 1 << 16;
    static final int ATTEMPTED = 1 << 17;
    static final int ALONE = 1 << 18;

    /** An operator has changed its terms, which now differ from those in its body. */
    static final int EDITED = 1 << 19;

    static final int TRAITS_SHIFT = 20;
    static final int REPORTS_EXPIRY = Change.Put.REPORTS_EXPIRY << TRAITS_SHIFT;
    static final int BORROWED_ID = Change.Put.BORROWED_ID << TRAITS_SHIFT;
    static final int NON_PERSISTENT = 1 << 24;
    static final int READY = 1 << 25;
    static final int DELAYED = 1 << 26;

    private static final int RANK_SHIFT = 8;
    private static final int RANK = 0xff << RANK_SHIFT;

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
    final LongColumn major;
    final LongColumn minor;
    final LongColumn nudge;

    /** The id of the queue on which the entry's group waits for it, or 0. */
    final LongColumn awaitedOn;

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
        major = table.longColumn();
        minor = table.longColumn();
        nudge = table.longColumn();
        awaitedOn = table.longColumn();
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
        major = live.major.snapshot();
        minor = live.minor.snapshot();
        nudge = live.nudge.snapshot();
        awaitedOn = live.awaitedOn.snapshot();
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

    Entry describe(int slot) {
        return new Entry(
                slot,
                id(slot),
                queue.get(slot),
                place(slot),
                terms(slot),
                group.get(slot),
                attempts(slot),
                note.get(slot),
                !has(slot, NON_PERSISTENT),
                has(slot, EDITED),
                has(slot, REPORTS_EXPIRY));
    }

    Attempts attempts(int slot) {
        return new Attempts(failed.get(slot), excused.get(slot), has(slot, SUSPECT));
    }

    void setAttempts(int slot, Attempts attempts) {
        failed.set(slot, attempts.failed());
        excused.set(slot, attempts.excused());
        mark(slot, SUSPECT, attempts.suspect());
    }

    Change.Terms terms(int slot) {
        return new Change.Terms(priority(slot), availableAt.get(slot), expiresAt.get(slot));
    }

    void setTerms(int slot, Change.Terms terms) {
        flags.set(slot, (flags.get(slot) & ~PRIORITY) | terms.priority());
        availableAt.set(slot, terms.availableAt());
        expiresAt.set(slot, terms.expiresAt());
    }

    int priority(int slot) {
        return flags.get(slot) & PRIORITY;
    }

    Place place(int slot) {
        return new Place(major.get(slot), minor.get(slot), rank(slot), label.get(slot), nudge.get(slot));
    }

    void setPlace(int slot, Place place) {
        major.set(slot, place.major());
        minor.set(slot, place.minor());
        flags.set(slot, (flags.get(slot) & ~RANK) | place.rank() << RANK_SHIFT);
        label.set(slot, place.label());
        nudge.set(slot, place.nudge());
    }

    /** Returns an empty set in queue order. */
    SortedSlots byPlace() {
        return new SortedSlots(this::comparePlaces);
    }

    /** Returns an empty set in the order of a hash, and then in queue order. */
    SortedSlots byHash(IntColumn hashes) {
        return new SortedSlots((a, b) -> {
            int byHash = Integer.compare(hashes.get(a), hashes.get(b));
            return byHash != 0 ? byHash : comparePlaces(a, b);
        });
    }

    /** Returns the first entry after a place that has this hash, in a set made by {@link #byHash}, or NONE. */
    int firstWithHash(SortedSlots set, IntColumn hashes, int hash, Place after) {
        int found = set.firstWhere(
                slot -> hashes.get(slot) > hash || (hashes.get(slot) == hash && compareTo(slot, after) > 0));
        return found != NONE && hashes.get(found) == hash ? found : NONE;
    }

    /** Returns whichever comes first in queue order. Either may be NONE. */
    int earlier(int a, int b) {
        return a == NONE || (b != NONE && comparePlaces(b, a) < 0) ? b : a;
    }

    /** Merges two runs that are each in queue order. */
    int[] merge(int[] a, int[] b) {
        int[] merged = new int[a.length + b.length];
        for (int i = 0, j = 0; i + j < merged.length; ) {
            int at = i + j;
            merged[at] = j == b.length || (i < a.length && comparePlaces(a[i], b[j]) < 0) ? a[i++] : b[j++];
        }
        return merged;
    }

    int comparePlaces(int a, int b) {
        return compareTo(a, place(b));
    }

    int compareTo(int slot, Place place) {
        return -place.compareTo(major.get(slot), minor.get(slot), rank(slot), label.get(slot), nudge.get(slot));
    }

    int compareTo(int slot, long bodyNumber, int copyNumber) {
        int byBody = Long.compare(bodyNumber(slot), bodyNumber);
        return byBody != 0 ? byBody : Integer.compare(copy.get(slot), copyNumber);
    }

    private int rank(int slot) {
        return (flags.get(slot) & RANK) >>> RANK_SHIFT;
    }
}
