package io.qspace.internal.state;

import static io.qspace.internal.index.Table.NONE;
import static io.qspace.internal.state.EntryRows.ALONE;
import static io.qspace.internal.state.EntryRows.ATTEMPTED;
import static io.qspace.internal.state.EntryRows.BORROWED_ID;
import static io.qspace.internal.state.EntryRows.DELAYED;
import static io.qspace.internal.state.EntryRows.EDITED;
import static io.qspace.internal.state.EntryRows.NON_PERSISTENT;
import static io.qspace.internal.state.EntryRows.READY;
import static io.qspace.internal.state.EntryRows.TRAITS_SHIFT;

import io.qspace.internal.index.SortedSlots;
import io.qspace.internal.index.Table;
import io.qspace.internal.record.Attempts;
import io.qspace.internal.record.Change;
import io.qspace.internal.record.EntryId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.LongFunction;

/** The committed messages of every queue, each known by a slot. The public methods change nothing durable. */
public final class Entries {
    private final Table table = new Table();
    private final Bodies bodies;
    private final LongFunction<Optional<QueueState>> queues;
    private final SortedSlots byId;
    private final Ordering ordering;
    private final Availability availability;
    final EntryRows rows;
    private StateListener listener = StateListener.NONE;
    private long nonPersistent;

    /** An entry that was with application code when the process died. */
    public record Interrupted(Entry entry, boolean alone) {}

    /** How far a search for a queue's oldest entry has come. */
    public record Sighting(boolean ended, Optional<Entry> oldest) {}

    Entries(Bodies bodies, LongFunction<Optional<QueueState>> queues) {
        this.bodies = bodies;
        this.queues = queues;
        this.rows = new EntryRows(table, bodies::numberOf);
        this.byId = new SortedSlots((a, b) -> rows.compareTo(a, rows.bodyNumber(b), rows.copy.get(b)));
        this.ordering = new Ordering(rows);
        this.availability = new Availability(rows);
    }

    public int size() {
        return table.size();
    }

    public long nonPersistent() {
        return nonPersistent;
    }

    public Entry describe(int slot) {
        return rows.describe(slot);
    }

    /** Returns the change that removes an entry. */
    public Change.Take takeOf(int slot) {
        return new Change.Take(rows.id(slot), !rows.has(slot, NON_PERSISTENT));
    }

    public Place placeOf(int slot) {
        return rows.place(slot);
    }

    public int correlationOf(int slot) {
        return rows.correlation.get(slot);
    }

    public int groupOf(int slot) {
        return rows.group.get(slot);
    }

    /** Tells whether an entry's message may have the id that was given out with this number. */
    public boolean mayHaveId(int slot, long number) {
        return rows.bodyNumber(slot) == number || rows.has(slot, BORROWED_ID);
    }

    /** Returns a queue's readable entry of this body that comes after a place, or NONE. */
    public int readyWithBody(QueueState queue, long body, Place after) {
        return withBody(queue, body, slot -> rows.has(slot, READY) && rows.compareTo(slot, after) > 0);
    }

    /** Returns a queue's entry of this body, in whatever state, or NONE. */
    public int withBody(QueueState queue, long body) {
        return withBody(queue, body, slot -> true);
    }

    /** Tells whether a slot has an entry of this queue that no one holds, due or not. */
    public boolean isUnheld(int slot, QueueState queue) {
        return table.has(slot) && rows.queue.get(slot) == queue && rows.has(slot, READY | DELAYED);
    }

    /** Returns a queue's entries that no one holds, due or not, in order. */
    public int[] unheld(QueueState queue) {
        int[] ready = queue.ready().toArray();
        SortedSlots delayed = rows.byPlace();
        if (ready.length < queue.depth()) {
            Arrays.stream(availability.delayedSlots())
                    .filter(slot -> rows.queue.get(slot) == queue)
                    .forEach(delayed::add);
        }
        return rows.merge(ready, delayed.toArray());
    }

    /**
     * Goes on seeking the entry of a queue that was enqueued first, apart from those that their senders' delays hold
     * back. All searches together pass each entry about once for each queue.
     */
    public Sighting seekOldest(QueueState queue, int steps) {
        Seniority seniority = queue.seniority();
        int slot = queue.depth() == 0 ? NONE : firstFrom(seniority.floor, 0);
        for (int step = 0; slot != NONE; step++) {
            long body = rows.bodyNumber(slot);
            boolean advanced = body > seniority.floor;
            seniority.floor = body;
            if (rows.queue.get(slot) == queue && !availability.isScheduled(slot)) {
                return new Sighting(true, Optional.of(describe(slot)));
            }
            if (step >= steps && advanced) {
                return new Sighting(false, Optional.empty());
            }
            slot = firstFrom(body, rows.copy.get(slot) + 1);
        }
        seniority.floor = Long.MAX_VALUE;
        return new Sighting(true, Optional.empty());
    }

    /** Keeps an entry from readers. */
    public void hold(int slot) {
        availability.withdraw(slot);
    }

    /** Gives a held entry back to its queue, or drops it if that is gone. */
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

    void listen(StateListener listener) {
        this.listener = listener;
        availability.listen(listener);
    }

    int find(EntryId id) {
        // Entries are mostly taken in the order in which they came.
        int slot = byId.likelyNext();
        if (slot == NONE || rows.compareTo(slot, id.body(), id.copy()) != 0) {
            slot = firstFrom(id.body(), id.copy());
        }
        return slot != NONE && rows.compareTo(slot, id.body(), id.copy()) == 0 ? slot : NONE;
    }

    BitSet slots() {
        return table.slots();
    }

    /** Adds a held entry to a queue. */
    int add(Change.Put put, QueueState queue) {
        int next = put.before() > 0 ? withBody(queue, put.before()) : NONE;
        int slot = addBlank(put.entry().body(), queue);
        rows.copy.set(slot, put.entry().copy());
        rows.flags.set(slot, put.traits() << TRAITS_SHIFT);
        rows.mark(slot, NON_PERSISTENT, !put.persistent());
        rows.setTerms(slot, put.terms());
        rows.correlation.set(slot, put.correlation());
        rows.group.set(slot, put.group());
        setNote(slot, put.note());
        join(slot, queue);
        if (next != NONE) {
            ordering.arriveBefore(slot, next);
        } else if (put.before() != 0) {
            ordering.arriveAtTop(slot);
        }
        byId.add(slot);
        return slot;
    }

    /** Adds a row whose other columns a checkpoint will fill, before {@link #restore}. */
    int addBlank(long body, QueueState queue) {
        int slot = table.add();
        rows.body.set(slot, bodies.retain(body));
        rows.queue.set(slot, queue);
        return slot;
    }

    /** Enters a row that a checkpoint has filled in the indexes and counts. */
    void restore(int slot) {
        if (rows.note.get(slot) != 0) {
            bodies.retain(rows.note.get(slot));
        }
        ordering.adopt(slot);
        count(slot, 1);
        holdGroup(slot, rows.awaitedOn.get(slot));
        byId.add(slot);
        availability.offer(slot);
    }

    void remove(int slot) {
        hold(slot);
        setNote(slot, 0);
        releaseGroup(slot);
        leave(slot);
        ordering.leave(slot);
        byId.remove(slot);
        bodies.release(rows.body.get(slot));
        table.remove(slot);
    }

    void retry(Change.Retry retry) {
        int slot = endAttempt(retry.entry());
        listener.failed(rows.queue.get(slot), false);
        rows.setAttempts(slot, retry.attempts());
        rows.availableAt.set(slot, retry.availableAt());
        offer(slot);
    }

    void park(Change.Park park, QueueState errorQueue) {
        int slot = endAttempt(park.entry());
        listener.failed(rows.queue.get(slot), true);
        if (park.holdsGroup() && rows.awaitedOn.get(slot) == 0) {
            holdGroup(slot, rows.queue.get(slot).id());
        }
        startAfresh(slot, errorQueue, new Change.Terms(rows.priority(slot), 0, 0));
        setNote(slot, park.note());
        offer(slot);
    }

    void move(Change.Move move, QueueState queue) {
        int slot = endAttempt(move.entry());
        rows.mark(slot, EDITED, true);
        if (rows.queue.get(slot) == queue) {
            ordering.reconsider(slot, move.terms());
            count(slot, -1);
            rows.setTerms(slot, move.terms());
            count(slot, 1);
        } else {
            startAfresh(slot, queue, move.terms());
            if (rows.awaitedOn.get(slot) == queue.id()) {
                ordering.comeBack(slot);
            }
            releaseGroup(slot);
        }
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
        Arrays.stream(unheld(queue)).forEach(this::remove);
    }

    EntryRows.Snapshot snapshot(Bodies.Snapshot bodiesNow) {
        return new EntryRows.Snapshot(table.slots(), new EntryRows(rows, bodiesNow));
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

    private int firstFrom(long body, int copy) {
        return byId.firstWhere(slot -> rows.compareTo(slot, body, copy) >= 0);
    }

    private int withBody(QueueState queue, long body, IntPredicate test) {
        int slot = firstFrom(body, 0);
        while (slot != NONE && rows.bodyNumber(slot) == body) {
            if (rows.queue.get(slot) == queue && test.test(slot)) {
                return slot;
            }
            slot = firstFrom(body, rows.copy.get(slot) + 1);
        }
        return NONE;
    }

    private void startAfresh(int slot, QueueState queue, Change.Terms terms) {
        leave(slot);
        rows.setTerms(slot, terms);
        rows.setAttempts(slot, new Attempts(0, 0, rows.attempts(slot).suspect()));
        join(slot, queue);
    }

    private void join(int slot, QueueState queue) {
        rows.queue.set(slot, queue);
        ordering.arrive(slot);
        count(slot, 1);
        listener.depthChanged(queue, true);
    }

    private void leave(int slot) {
        count(slot, -1);
        listener.depthChanged(rows.queue.get(slot), false);
    }

    private void count(int slot, int sign) {
        nonPersistent += rows.has(slot, NON_PERSISTENT) ? sign : 0;
        rows.queue.get(slot).tally().count(rows, slot, bodies.sizeOf(rows.body.get(slot)), sign);
    }

    private void holdGroup(int slot, long queue) {
        rows.awaitedOn.set(slot, queue);
        awaiting(slot).ifPresent(groups -> groups.parked(rows.group.get(slot)));
    }

    private void releaseGroup(int slot) {
        awaiting(slot).ifPresent(groups -> groups.unparked(rows.group.get(slot)));
        rows.awaitedOn.set(slot, 0);
    }

    private Optional<Groups> awaiting(int slot) {
        long id = rows.awaitedOn.get(slot);
        return id == 0
                ? Optional.empty()
                : queues.apply(id).map(queue -> queue.ready().groups());
    }
}
