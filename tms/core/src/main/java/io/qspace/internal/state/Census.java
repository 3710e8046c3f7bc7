package io.qspace.internal.state;

import java.util.BitSet;
import java.util.Comparator;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Every entry at one moment, whoever holds it. Taken under the lock at little cost, and then searched without it. */
public final class Census {
    private final BitSet slots;
    private final EntryRows rows;

    public enum Standing {
        READY,
        DELAYED,
        HELD
    }

    public record Row(Entry entry, Standing standing) {}

    public Census(SpaceState state) {
        EntryRows.Snapshot snapshot = state.entries().snapshot(state.bodies().snapshot());
        slots = snapshot.slots();
        rows = snapshot.rows();
    }

    /** Returns a queue's entries that are delayed or held. */
    public Stream<Row> notReadyOn(QueueState queue) {
        return where(slot -> rows.queue.get(slot) == queue && !rows.has(slot, EntryRows.READY));
    }

    /** Returns the entries that report a failure. */
    public Stream<Row> withNote() {
        return where(slot -> rows.note.get(slot) != 0);
    }

    /** Returns the entries, on other queues, for which a group of this queue waits. */
    public Stream<Row> awaitedBy(QueueState queue, int group) {
        return where(slot -> rows.awaitedOn.get(slot) == queue.id() && rows.group.get(slot) == group);
    }

    /** Returns the entries with this correlation hash, and all those of a queue that is indexed by something else. */
    public Stream<Row> withCorrelation(int hash, QueueState unindexed) {
        return where(slot -> rows.correlation.get(slot) == hash || rows.queue.get(slot) == unindexed);
    }

    /** Returns the entries whose message may have the id that was given out with this number, the certain ones first. */
    public Stream<Row> withId(long number) {
        return Stream.concat(
                where(slot -> rows.bodyNumber(slot) == number),
                where(slot -> rows.bodyNumber(slot) != number && rows.has(slot, EntryRows.BORROWED_ID)));
    }

    /** Returns the entries of a queue that no one holds, and whose bodies are later than this one, in the bodies' order. */
    public Stream<Row> unheldAfter(QueueState queue, long body) {
        return slots.stream()
                .filter(slot -> rows.queue.get(slot) == queue
                        && rows.has(slot, EntryRows.READY | EntryRows.DELAYED)
                        && rows.bodyNumber(slot) > body)
                .boxed()
                .sorted(Comparator.comparingLong(rows::bodyNumber))
                .map(this::rowAt);
    }

    private Stream<Row> where(IntPredicate test) {
        return slots.stream().filter(test).mapToObj(this::rowAt);
    }

    private Row rowAt(int slot) {
        Standing unready = rows.has(slot, EntryRows.DELAYED) ? Standing.DELAYED : Standing.HELD;
        return new Row(rows.describe(slot), rows.has(slot, EntryRows.READY) ? Standing.READY : unready);
    }
}
