package io.qspace.internal.space;

import io.qspace.internal.state.Entries;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.LongConsumer;

/**
 * Committed messages that stay hidden until the rest of their global transaction has committed too. Not durable: a
 * restart reveals them. Every method runs under the lock.
 */
final class Holds {
    private final Entries entries;
    private final LongConsumer alarm;
    private final Map<Long, Hidden> byUnit = new HashMap<>();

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
