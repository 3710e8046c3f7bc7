package io.qspace.internal.space;

import io.qspace.internal.record.Change;
import io.qspace.internal.state.Entries;
import io.qspace.internal.state.Entry;
import io.qspace.internal.state.QueueState;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The entries that one unit has dequeued. Transactions may hold most of a deep queue, so an entry is kept as its slot
 * alone, unless something has been said about its rollback. Runs under the lock.
 */
final class Dequeues {
    private static final int[] NO_SLOTS = {};

    private final Unit unit;
    private final Map<QueueState, Integer> counts = new LinkedHashMap<>();
    private final Map<Integer, Taken> marked = new HashMap<>();
    private int[] slots = NO_SLOTS;
    private int size;

    Dequeues(Unit unit) {
        this.unit = unit;
    }

    /** Dequeues a held entry, which keeps its queue from being deleted. */
    void add(Entry entry) {
        if (size == slots.length) {
            slots = Arrays.copyOf(slots, size + 1 + size / 2);
        }
        slots[size++] = entry.slot();
        counts.merge(entry.queue(), 1, Integer::sum);
        entry.queue().tally().take(1);
    }

    /** Returns what a rollback will make of a dequeued entry, to be changed. */
    Taken mark(Entry entry) {
        return marked.computeIfAbsent(entry.slot(), slot -> new Taken(unit, entry));
    }

    boolean has(Entry entry) {
        return Arrays.stream(slots, 0, size).anyMatch(slot -> slot == entry.slot());
    }

    boolean isEmpty() {
        return size == 0;
    }

    Map<QueueState, Integer> countsByQueue() {
        return counts;
    }

    /** Adds the changes that a commit makes. */
    void addTakes(List<Change> changes, Entries entries) {
        for (int i = 0; i < size; i++) {
            changes.add(entries.takeOf(slots[i]));
        }
    }

    List<Taken> forRollback(Entries entries) {
        return Arrays.stream(slots, 0, size)
                .mapToObj(slot ->
                        Objects.requireNonNullElseGet(marked.get(slot), () -> new Taken(unit, entries.describe(slot))))
                .toList();
    }

    void release() {
        counts.forEach((queue, count) -> {
            queue.tally().take(-count);
            queue.ready().groups().takeBack(unit);
        });
        counts.clear();
        marked.clear();
        slots = NO_SLOTS;
        size = 0;
    }
}
