package io.qspace.internal.space;

import static io.qspace.internal.index.Table.NONE;

import io.qspace.internal.state.Entries;
import io.qspace.internal.state.Groups;
import io.qspace.internal.state.Place;
import io.qspace.internal.state.QueueState;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * How far a filtering reader has got through its queue, so that it does not read again what it has refused. Every method
 * runs under the lock.
 */
final class Scan {
    private static final int MAX_BEHIND = 4096;

    private final QueueState queue;
    private final Groups groups;
    private final Entries entries;
    private final Filter filter;

    /** Entries that became readable behind the scan: retries, delayed messages and higher priorities. */
    private final NavigableSet<Place> behind = new TreeSet<>();

    /** The groups that were passed over because they had to wait, and the place after which each is taken up again. */
    private final Map<Integer, Place> passedOver = new LinkedHashMap<>();

    /** The groups whose every new entry matters, whatever the filter says. */
    private final Set<Integer> watched = new HashSet<>();

    private Place reached = Place.START;
    private int respacings;

    Scan(QueueState queue, Entries entries, Filter filter) {
        this.queue = queue;
        this.groups = queue.ready().groups();
        this.entries = entries;
        this.filter = filter;
    }

    /** Returns the first candidate not yet looked at that its group lets this consumer have, or NONE. */
    int next(Object consumer) {
        if (respacings != queue.ready().respacings()) {
            respacings = queue.ready().respacings();
            restart();
        }
        int slot = nextBehind(consumer);
        slot = slot != NONE ? slot : nextPassedOver(consumer);
        return slot != NONE ? slot : nextAhead(consumer);
    }

    /** Notes that an entry has become readable, and tells whether it is a candidate. */
    boolean notice(int slot) {
        if (!watched.isEmpty() && watched.contains(entries.groupOf(slot))) {
            behind.add(entries.placeOf(slot));
            return true;
        }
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
            restart();
        }
    }

    void watch(int group) {
        watched.add(group);
    }

    boolean awaits(int group) {
        return passedOver.containsKey(group);
    }

    private void restart() {
        behind.clear();
        passedOver.clear();
        reached = Place.START;
    }

    private int nextBehind(Object consumer) {
        for (Place place = behind.pollFirst(); place != null; place = behind.pollFirst()) {
            int slot = queue.ready().at(place);
            if (slot != NONE && !passOver(slot, consumer)) {
                return slot;
            }
        }
        return NONE;
    }

    private int nextPassedOver(Object consumer) {
        for (var each = passedOver.entrySet().iterator(); each.hasNext(); ) {
            Map.Entry<Integer, Place> group = each.next();
            int slot = groups.after(group.getValue(), group.getKey());
            for (;
                    slot != NONE && groups.admit(slot, consumer) && isPassed(slot);
                    slot = groups.after(group.getValue(), group.getKey())) {
                group.setValue(entries.placeOf(slot));
                if (watched.contains(group.getKey()) || filter.isCandidate(slot, entries)) {
                    return slot;
                }
            }
            if (slot == NONE || !isPassed(slot)) {
                each.remove();
            }
        }
        return NONE;
    }

    private boolean isPassed(int slot) {
        return watched.contains(entries.groupOf(slot)) || entries.placeOf(slot).compareTo(reached) <= 0;
    }

    private int nextAhead(Object consumer) {
        int slot;
        do {
            slot = filter.candidateAfter(reached, queue, entries);
            reached = slot == NONE ? reached : entries.placeOf(slot);
        } while (slot != NONE && passOver(slot, consumer));
        return slot;
    }

    /** An entry behind one that was passed over is passed over too, which keeps the group in order. */
    private boolean passOver(int slot, Object consumer) {
        int group = entries.groupOf(slot);
        if (group == 0 || (!awaits(group) && groups.admit(slot, consumer))) {
            return false;
        }
        passedOver.merge(group, entries.placeOf(slot).justBefore(), (a, b) -> a.compareTo(b) <= 0 ? a : b);
        return true;
    }
}
