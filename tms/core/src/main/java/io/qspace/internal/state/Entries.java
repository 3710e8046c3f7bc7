package io.qspace.internal.state;

import static io.qspace.internal.index.Table.NONE;
import static io.qspace.internal.state.EntryRows.ALONE;
import static io.qspace.internal.state.EntryRows.ATTEMPTED;
import static io.qspace.internal.state.EntryRows.NON_PERSISTENT;
import static io.qspace.internal.state.EntryRows.READY;
import static io.qspace.internal.state.EntryRows.UNRANKED;

import io.qspace.api.QueueDefinition.Order;
import io.qspace.internal.index.SortedSlots;
import io.qspace.internal.index.Table;
import io.qspace.internal.record.Attempts;
import io.qspace.internal.record.Change;
import io.qspace.internal.record.EntryId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The committed messages of every queue, each known by a slot. The public methods change nothing durable. */
public final class Entries {
    private final Table table = new Table();
    private final Bodies bodies;
    private final SortedSlots byId;
    final EntryRows rows;
    final Availability availability;
    private long lastLabel;

    /** An entry that was with application code when the process died. */
    public record Interrupted(Entry entry, boolean alone) {}

    Entries(Bodies bodies) {
        this.bodies = bodies;
        this.rows = new EntryRows(table, bodies::numberOf);
        this.byId = new SortedSlots((a, b) -> rows.compareTo(a, rows.bodyNumber(b), rows.copy.get(b)));
        this.availability = new Availability(rows);
    }

    public int size() {
        return table.size();
    }

    public Entry describe(int slot) {
        return new Entry(
                slot,
                rows.id(slot),
                rows.queue.get(slot),
                rows.place(slot),
                rows.attempts(slot),
                rows.note.get(slot),
                !rows.has(slot, NON_PERSISTENT));
    }

    public Place placeOf(int slot) {
        return rows.place(slot);
    }

    public int correlationOf(int slot) {
        return rows.correlation.get(slot);
    }

    public long bodyOf(int slot) {
        return rows.bodyNumber(slot);
    }

    /** Returns a queue's readable entry of this body that comes after a place, or NONE. */
    public int readyWithBody(QueueState queue, long body, Place after) {
        int slot = firstFrom(body, 0);
        while (slot != NONE && rows.bodyNumber(slot) == body) {
            if (rows.queue.get(slot) == queue && rows.has(slot, READY) && rows.compareTo(slot, after) > 0) {
                return slot;
            }
            slot = firstFrom(body, rows.copy.get(slot) + 1);
        }
        return NONE;
    }

    /** Tells whether a readable entry must wait for a retry in its group, and if so keeps it from readers until then. */
    public boolean deferToGroup(int slot) {
        return availability.deferToGroup(slot);
    }

    /** Keeps an entry from readers. */
    public void hold(int slot) {
        availability.withdraw(slot);
    }

    /** Gives a held entry back to its queue, or drops it if that was a temporary one and is gone. */
    public void offer(int slot) {
        if (rows.queue.get(slot).isDeleted()) {
            remove(slot);
        } else {
            availability.offer(slot);
        }
    }

    /** Brings availability and expiry up to this time. */
    public void advance(long now) {
        availability.advance(now);
    }

    /** Hands over expired entries, held, for removal. */
    public List<Entry> takeExpired(int most) {
        List<Entry> expired = new ArrayList<>();
        for (int slot; expired.size() < most && (slot = availability.pollExpired()) != NONE; ) {
            expired.add(describe(slot));
        }
        return expired;
    }

    /** Returns when an entry next becomes available or expires. */
    public long nextDue() {
        return availability.nextDue();
    }

    /** Scans for attempts with no end. Meant for the moment after recovery. */
    public List<Interrupted> interrupted() {
        return table.slots().stream()
                .filter(slot -> rows.has(slot, ATTEMPTED))
                .mapToObj(slot -> new Interrupted(describe(slot), rows.has(slot, ALONE)))
                .toList();
    }

    public int slotOf(EntryId id) {
        int slot = find(id);
        if (slot == NONE) {
            throw new IllegalStateException(id + " is on no queue");
        }
        return slot;
    }

    int find(EntryId id) {
        int slot = firstFrom(id.body(), id.copy());
        return slot != NONE && rows.compareTo(slot, id.body(), id.copy()) == 0 ? slot : NONE;
    }

    BitSet slots() {
        return table.slots();
    }

    /** Adds a held entry at the back of a queue. */
    int add(Change.Put put, QueueState queue) {
        int slot = table.add();
        rows.body.set(slot, bodies.retain(put.entry().body()));
        rows.copy.set(slot, put.entry().copy());
        rows.flags.set(slot, put.priority());
        rows.mark(slot, NON_PERSISTENT, !put.persistent());
        rows.correlation.set(slot, put.correlation());
        rows.group.set(slot, put.group());
        rows.availableAt.set(slot, put.availableAt());
        rows.expiresAt.set(slot, put.expiresAt());
        setNote(slot, put.note());
        joinQueue(slot, queue);
        byId.add(slot);
        return slot;
    }

    /** Gives a held entry the place and history that a checkpoint recorded. */
    void restore(int slot, long label, int flags, Attempts attempts) {
        rows.label.set(slot, label);
        rows.flags.set(slot, flags);
        rows.setAttempts(slot, attempts);
        lastLabel = Math.max(lastLabel, label);
    }

    void remove(int slot) {
        hold(slot);
        setNote(slot, 0);
        rows.queue.get(slot).count(-1);
        byId.remove(slot);
        bodies.release(rows.body.get(slot));
        table.remove(slot);
    }

    void retry(Change.Retry retry) {
        int slot = endAttempt(retry.entry());
        rows.setAttempts(slot, retry.attempts());
        rows.availableAt.set(slot, retry.availableAt());
        offer(slot);
    }

    void park(Change.Park park, QueueState errorQueue) {
        int slot = endAttempt(park.entry());
        rows.queue.get(slot).count(-1);
        joinQueue(slot, errorQueue);
        rows.setAttempts(slot, new Attempts(0, 0, rows.attempts(slot).suspect()));
        rows.availableAt.set(slot, 0);
        rows.expiresAt.set(slot, 0);
        setNote(slot, park.note());
        offer(slot);
    }

    void startAttempt(EntryId id, boolean alone) {
        int slot = slotOf(id);
        rows.mark(slot, ATTEMPTED, true);
        rows.mark(slot, ALONE, alone);
    }

    /** Notes that application code is done with an entry, which is then held. */
    int endAttempt(EntryId id) {
        int slot = slotOf(id);
        hold(slot);
        rows.mark(slot, ATTEMPTED | ALONE, false);
        return slot;
    }

    /** Drops a deleted queue's entries. Held ones go when they are offered. */
    void purge(QueueState queue) {
        for (int slot : queue.depth() == 0 ? new int[0] : availability.delayedSlots()) {
            if (rows.queue.get(slot) == queue) {
                remove(slot);
            }
        }
        while (queue.hasReady()) {
            remove(queue.firstReady());
        }
    }

    EntryRows.Snapshot snapshot(Bodies.Snapshot bodiesNow) {
        return new EntryRows.Snapshot(table.slots(), new EntryRows(rows, bodiesNow));
    }

    private int firstFrom(long body, int copy) {
        return byId.firstWhere(slot -> rows.compareTo(slot, body, copy) >= 0);
    }

    private void joinQueue(int slot, QueueState queue) {
        lastLabel += Place.LABEL_GAP;
        rows.label.set(slot, lastLabel);
        rows.mark(slot, UNRANKED, queue.definition().order() == Order.FIFO);
        rows.queue.set(slot, queue);
        queue.count(1);
    }

    void setNote(int slot, long note) {
        long previous = rows.note.get(slot);
        if (note != 0) {
            bodies.retain(note);
        }
        if (previous != 0) {
            bodies.release(bodies.existing(previous));
        }
        rows.note.set(slot, note);
    }
}
