package io.qspace.internal.state;

import static io.qspace.internal.index.Table.NONE;

import io.qspace.internal.index.SortedSlots;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/** The entries of one queue that are due and that no one holds, in order. Those in a group are kept by {@link Groups}. */
public final class Ready {
    private final EntryRows rows;
    private final SortedSlots ungrouped;
    private final SortedSlots byCorrelation;
    private final Groups groups;
    private int respacings;

    Ready(EntryRows rows, IntConsumer groupFreed) {
        this.rows = rows;
        this.ungrouped = rows.byPlace();
        this.byCorrelation = rows.byHash(rows.correlation);
        this.groups = new Groups(rows, groupFreed);
    }

    public Groups groups() {
        return groups;
    }

    /** Tells whether there is an entry that any consumer could take. */
    public boolean hasFree() {
        return ungrouped.size() > 0 || groups.hasFree();
    }

    /** Returns the first entry that this consumer may take, or NONE. */
    public int firstFor(Object consumer) {
        return rows.earlier(ungrouped.first(), groups.firstFor(consumer));
    }

    /** Returns the first entry after a place, whether or not its group lets it be taken, or NONE. */
    public int after(Place place) {
        IntPredicate later = slot -> rows.compareTo(slot, place) > 0;
        return rows.earlier(ungrouped.firstWhere(later), groups.firstWhere(later));
    }

    /** Returns the first entry after a place that has this correlation hash, or NONE. */
    public int after(Place place, int correlation) {
        return rows.firstWithHash(byCorrelation, rows.correlation, correlation, place);
    }

    /** Returns an entry with the lowest correlation hash above a number, or NONE. */
    public int withCorrelationAbove(long hash) {
        return byCorrelation.firstWhere(slot -> rows.correlation.get(slot) > hash);
    }

    /** Returns the entry at exactly this place, or NONE. */
    public int at(Place place) {
        int found = after(place.justBefore());
        return found != NONE && rows.compareTo(found, place) == 0 ? found : NONE;
    }

    /** Changes whenever places that were noted earlier have stopped being those of their entries. */
    public int respacings() {
        return respacings;
    }

    int[] toArray() {
        return rows.merge(ungrouped.toArray(), groups.toArray());
    }

    void noteRespacing() {
        respacings++;
    }

    void add(int slot) {
        if (rows.group.get(slot) == 0) {
            ungrouped.add(slot);
        } else {
            groups.add(slot);
        }
        if (rows.correlation.get(slot) != 0) {
            byCorrelation.add(slot);
        }
    }

    void remove(int slot) {
        if (rows.group.get(slot) == 0) {
            ungrouped.remove(slot);
        } else {
            groups.remove(slot);
        }
        if (rows.correlation.get(slot) != 0) {
            byCorrelation.remove(slot);
        }
    }
}
