package io.qspace.internal.state;

import static io.qspace.internal.index.Table.NONE;

import io.qspace.internal.index.LongColumn;
import io.qspace.internal.index.SortedSlots;
import io.qspace.internal.index.Table;
import io.qspace.internal.record.Change.Remember;
import io.qspace.internal.record.KeyHash;
import java.util.BitSet;
import java.util.stream.Stream;

/** The committed idempotency keys, at about 42 bytes each until their window ends. */
public final class Keys {
    private final Table table = new Table();
    private final LongColumn highs = table.longColumn();
    private final LongColumn lows = table.longColumn();
    private final LongColumn messages = table.longColumn();
    private final LongColumn untils = table.longColumn();
    private final SortedSlots byHash = new SortedSlots((a, b) -> compare(a, highs.get(b), lows.get(b)));
    private final SortedSlots byEnd = Availability.byTime(untils);

    record Snapshot(BitSet slots, LongColumn highs, LongColumn lows, LongColumn messages, LongColumn untils) {
        Stream<Remember> all() {
            return slots.stream()
                    .mapToObj(slot -> new Remember(
                            new KeyHash(highs.get(slot), lows.get(slot)), messages.get(slot), untils.get(slot)));
        }
    }

    Keys() {}

    /** Returns the number of the message that used this key within its window, or 0. */
    public long messageOf(KeyHash key, long now) {
        int slot = find(key);
        return slot != NONE && untils.get(slot) > now ? messages.get(slot) : 0;
    }

    /** Frees up to {@code most} keys whose window has ended, and tells whether it stopped at that limit. */
    public boolean forgetEnded(long now, int most) {
        int forgotten = 0;
        for (; forgotten < most && byEnd.size() > 0 && untils.get(byEnd.first()) <= now; forgotten++) {
            remove(byEnd.first());
        }
        return forgotten == most;
    }

    public int size() {
        return table.size();
    }

    void remember(Remember change) {
        int earlier = find(change.key());
        if (earlier != NONE) {
            remove(earlier);
        }
        int slot = table.add();
        highs.set(slot, change.key().high());
        lows.set(slot, change.key().low());
        messages.set(slot, change.message());
        untils.set(slot, change.until());
        byHash.add(slot);
        byEnd.add(slot);
    }

    Snapshot snapshot() {
        return new Snapshot(table.slots(), highs.snapshot(), lows.snapshot(), messages.snapshot(), untils.snapshot());
    }

    private int find(KeyHash key) {
        int slot = byHash.firstWhere(other -> compare(other, key.high(), key.low()) >= 0);
        return slot != NONE && compare(slot, key.high(), key.low()) == 0 ? slot : NONE;
    }

    private void remove(int slot) {
        byHash.remove(slot);
        byEnd.remove(slot);
        table.remove(slot);
    }

    private int compare(int slot, long high, long low) {
        int byHigh = Long.compare(highs.get(slot), high);
        return byHigh != 0 ? byHigh : Long.compare(lows.get(slot), low);
    }
}
