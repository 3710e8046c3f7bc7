package io.qspace.internal.state;

import static io.qspace.internal.index.Table.NONE;
import static io.qspace.internal.state.EntryRows.DELAYED;
import static io.qspace.internal.state.EntryRows.READY;

import io.qspace.internal.index.LongColumn;
import io.qspace.internal.index.SortedSlots;

/**
 * Which entries can be read. An entry is ready, delayed, or held, whether by a reader, a
 * unit or its expiry. Only ready ones are in their queue's order, so no read steps over the others. None of this is
 * durable.
 */
final class Availability {
    private final EntryRows rows;
    private final SortedSlots delayed;
    private final SortedSlots expiring;

    private final SortedSlots expired = new SortedSlots(Integer::compare);
    private StateListener listener = StateListener.NONE;

    /** The time last given to {@link #advance}. Applying a record goes by this and never by a clock. */
    private long now;

    Availability(EntryRows rows) {
        this.rows = rows;
        this.delayed = byTime(rows.availableAt);
        this.expiring = byTime(rows.expiresAt);
    }

    static SortedSlots byTime(LongColumn times) {
        return new SortedSlots((a, b) -> {
            int byTime = Long.compare(times.get(a), times.get(b));
            return byTime != 0 ? byTime : Integer.compare(a, b);
        });
    }

    void listen(StateListener listener) {
        this.listener = listener;
    }

    /** Lets go of a held entry. */
    void offer(int slot) {
        if (rows.expiresAt.get(slot) != 0) {
            expiring.add(slot);
            listener.dueAt(rows.expiresAt.get(slot));
        }
        if (rows.availableAt.get(slot) > now) {
            rows.mark(slot, DELAYED, true);
            delayed.add(slot);
            rows.queue.get(slot).seniority().include(rows.bodyNumber(slot));
            rows.queue.get(slot).ready().groups().delayed(slot);
            listener.dueAt(rows.availableAt.get(slot));
        } else {
            makeReady(slot);
        }
    }

    /** Holds an entry, unless it is held already. */
    void withdraw(int slot) {
        if (rows.has(slot, READY)) {
            rows.queue.get(slot).ready().remove(slot);
            rows.mark(slot, READY, false);
        } else if (rows.has(slot, DELAYED)) {
            endDelay(slot);
        } else {
            return;
        }
        if (rows.expiresAt.get(slot) != 0) {
            expiring.remove(slot);
        }
    }

    /** Holds what has expired by this time, and readies what has come due. */
    void advance(long time) {
        now = time;
        for (int slot = expiring.first(); slot != NONE && rows.expiresAt.get(slot) <= now; slot = expiring.first()) {
            withdraw(slot);
            expired.add(slot);
        }
        for (int slot = delayed.first(); slot != NONE && rows.availableAt.get(slot) <= now; slot = delayed.first()) {
            endDelay(slot);
            makeReady(slot);
        }
    }

    /** Hands over an expired entry for removal, or returns NONE. */
    int pollExpired() {
        int slot = expired.first();
        if (slot != NONE) {
            expired.remove(slot);
        }
        return slot;
    }

    long nextDue() {
        if (expired.size() > 0) {
            return now;
        }
        return Math.min(
                delayed.size() == 0 ? Long.MAX_VALUE : rows.availableAt.get(delayed.first()),
                expiring.size() == 0 ? Long.MAX_VALUE : rows.expiresAt.get(expiring.first()));
    }

    /** Tells whether an entry is delayed, and not for a retry. */
    boolean isScheduled(int slot) {
        return rows.has(slot, DELAYED) && rows.attempts(slot).next() == 1;
    }

    int[] delayedSlots() {
        return delayed.toArray();
    }

    private void endDelay(int slot) {
        delayed.remove(slot);
        rows.mark(slot, DELAYED, false);
        rows.queue.get(slot).ready().groups().undelayed(slot);
    }

    private void makeReady(int slot) {
        QueueState queue = rows.queue.get(slot);
        rows.mark(slot, READY, true);
        queue.ready().add(slot);
        queue.seniority().include(rows.bodyNumber(slot));
        listener.ready(queue, slot);
    }
}
