package io.qspace.internal.space;

import static io.qspace.internal.index.Table.NONE;

import io.qspace.internal.state.Entries;
import io.qspace.internal.state.Place;
import io.qspace.internal.state.QueueState;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * How far a filtering reader has got through its queue, so that it does not read again what it has refused. Every method
 * runs under the lock.
 */
final class Scan {
    private static final int MAX_BEHIND = 4096;

    private final QueueState queue;
    private final Entries entries;
    private final Filter filter;

    /** Entries that became readable behind the scan: retries, delayed messages and higher priorities. */
    private final NavigableSet<Place> behind = new TreeSet<>();

    private Place reached = Place.START;

    Scan(QueueState queue, Entries entries, Filter filter) {
        this.queue = queue;
        this.entries = entries;
        this.filter = filter;
    }

    /** Returns the first candidate not yet looked at, or NONE. */
    int next() {
        for (Place place = behind.pollFirst(); place != null; place = behind.pollFirst()) {
            int slot = queue.readyAt(place);
            if (slot != NONE) {
                return slot;
            }
        }
        int slot = filter.candidateAfter(reached, queue, entries);
        if (slot != NONE) {
            reached = entries.placeOf(slot);
        }
        return slot;
    }

    /** Notes that an entry has become readable, and tells whether it is a candidate. */
    boolean notice(int slot) {
        if (!filter.isCandidate(slot, entries)) {
            return false;
        }
        revisit(entries.placeOf(slot));
        return true;
    }

    void revisit(Place place) {
        if (place.compareTo(reached) <= 0) {
            behind.add(place);
        }
        if (behind.size() > MAX_BEHIND) {
            behind.clear();
            reached = Place.START;
        }
    }
}
