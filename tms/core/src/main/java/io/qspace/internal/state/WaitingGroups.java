package io.qspace.internal.state;

import io.qspace.internal.index.SortedSlots;
import java.util.HashMap;
import java.util.Map;

/**
 * The message groups that have a retry pending, and the entries found waiting behind it. Groups are known by a hash, so
 * two may very rarely wait for each other; that delays a message and never reorders one.
 */
final class WaitingGroups {
    private static final int[] NO_SLOTS = {};

    private final EntryRows rows;
    private final Map<Key, Group> groups = new HashMap<>();

    private record Key(QueueState queue, int hash) {}

    private record Group(SortedSlots retries, SortedSlots followers) {}

    WaitingGroups(EntryRows rows) {
        this.rows = rows;
    }

    /** Notes that an entry is delayed, which concerns its group if the delay is a retry's and not its sender's. */
    void delayed(int slot) {
        if (isGroupedRetry(slot)) {
            groups.computeIfAbsent(keyOf(slot), key -> new Group(inQueueOrder(), inQueueOrder()))
                    .retries()
                    .add(slot);
        }
    }

    /** Notes that an entry is no longer delayed, and returns those that were waiting in its group. */
    int[] undelayed(int slot) {
        Group group = isGroupedRetry(slot) ? groups.remove(keyOf(slot)) : null;
        if (group == null) {
            return NO_SLOTS;
        }
        group.retries().remove(slot);
        if (group.retries().size() > 0) {
            groups.put(keyOf(slot), new Group(group.retries(), inQueueOrder()));
        }
        return group.followers().toArray();
    }

    /** Takes an entry in as a follower if it stands behind a pending retry, and tells whether it did. */
    boolean follow(int slot) {
        Group group = rows.group.get(slot) == 0 ? null : groups.get(keyOf(slot));
        if (group == null || rows.comparePlaces(slot, group.retries().first()) < 0) {
            return false;
        }
        group.followers().add(slot);
        return true;
    }

    void unfollow(int slot) {
        Group group = groups.get(keyOf(slot));
        if (group != null) {
            group.followers().remove(slot);
        }
    }

    private boolean isGroupedRetry(int slot) {
        return rows.group.get(slot) != 0 && rows.attempts(slot).next() > 1;
    }

    private Key keyOf(int slot) {
        return new Key(rows.queue.get(slot), rows.group.get(slot));
    }

    private SortedSlots inQueueOrder() {
        return new SortedSlots(rows::comparePlaces);
    }
}
