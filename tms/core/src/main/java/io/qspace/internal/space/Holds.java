package io.qspace.internal.space;

import io.qspace.internal.record.EntryId;
import io.qspace.internal.state.Entries;
import io.qspace.internal.state.Entry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Committed messages that stay hidden until the rest of their global transaction has committed too, or until
 * the disk may be able to read them. Not durable: a restart reveals them. Every method runs under the lock.
 */
final class Holds {
    private static final Duration UNREADABLE_FOR = Duration.ofSeconds(10);

    private final Entries entries;
    private final LongConsumer alarm;
    private final Map<Long, Hidden> byUnit = new HashMap<>();
    private @Nullable EntryId lastUnreadable;

    private record Hidden(long until, List<Integer> slots) {}

    Holds(Entries entries, LongConsumer alarm) {
        this.entries = entries;
        this.alarm = alarm;
    }

    /** Returns the sink for a unit's new entries. */
    IntConsumer hide(long unit, long until) {
        Hidden hidden = new Hidden(until, new ArrayList<>());
        byUnit.put(unit, hidden);
        alarm.accept(until);
        return hidden.slots()::add;
    }

    /** Gives back a held entry that the disk failed to read. If it fails again, it steps aside for those behind it. */
    void offerUnreadable(Entry entry, long now, Numbers numbers) {
        if (entry.id().equals(lastUnreadable)) {
            hide(numbers.next(), Times.after(now, UNREADABLE_FOR)).accept(entry.slot());
        } else {
            entries.offer(entry.slot());
        }
        lastUnreadable = entry.id();
    }

    void reveal(long unit) {
        Hidden hidden = byUnit.remove(unit);
        if (hidden != null) {
            hidden.slots().forEach(entries::offer);
        }
    }

    /** Reveals what has been hidden for as long as it may be, and returns when that next happens. */
    long revealOverdue(long now) {
        byUnit.entrySet().stream()
                .filter(hold -> hold.getValue().until() <= now)
                .map(Map.Entry::getKey)
                .toList()
                .forEach(this::reveal);
        return byUnit.values().stream().mapToLong(Hidden::until).min().orElse(Times.NEVER);
    }
}
