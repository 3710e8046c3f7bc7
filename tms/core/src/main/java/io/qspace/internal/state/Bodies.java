package io.qspace.internal.state;

import static io.qspace.internal.index.Table.NONE;

import io.qspace.internal.index.IntColumn;
import io.qspace.internal.index.LongColumn;
import io.qspace.internal.index.SortedSlots;
import io.qspace.internal.index.Table;
import io.qspace.internal.log.Position;
import io.qspace.internal.record.Fields;
import io.qspace.internal.record.RecordCodec;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where each stored message or note is in this node's log, and how many entries and units need it. */
public final class Bodies {
    private final Table table = new Table();
    private final LongColumn numbers = table.longColumn();
    private final LongColumn locations = table.longColumn();
    private final IntColumn sizes = table.intColumn();
    private final IntColumn users = table.intColumn();
    private final SortedSlots byNumber = new SortedSlots((a, b) -> Long.compare(numbers.get(a), numbers.get(b)));
    private final Map<Integer, LiveBytes> liveBytes = new HashMap<>();
    private final LongConsumer freed;

    // Bodies are mostly met in the order in which they came, so these spare most searches.
    private long highestNumber;
    private int lastFound;
    private LiveBytes lastCounted = new LiveBytes(NONE);

    private static final class LiveBytes {
        final int segment;
        long bytes;

        LiveBytes(int segment) {
            this.segment = segment;
        }
    }

    /** A body's record in the log. */
    public record Stored(long number, long location, int size) {
        public boolean matches(byte[] record) {
            return RecordCodec.bodyNumber(Fields.of(record)) == number;
        }
    }

    /** The table at one moment, readable without the lock. */
    public record Snapshot(BitSet slots, LongColumn numbers, LongColumn locations, IntColumn sizes) {
        public Stream<Stored> all() {
            return slots.stream().mapToObj(this::at);
        }

        public Stored at(int slot) {
            return new Stored(numbers.get(slot), locations.get(slot), sizes.get(slot));
        }
    }

    Bodies(LongConsumer freed) {
        this.freed = freed;
    }

    /** Notes a new body, which has no user yet, or a newer copy of a known one. */
    public void place(Stored body) {
        int slot = slotOf(body.number());
        if (slot == NONE) {
            slot = table.add();
            numbers.set(slot, body.number());
            byNumber.add(slot);
            highestNumber = Math.max(highestNumber, body.number());
            lastFound = slot;
        } else {
            count(slot, -1);
        }
        locations.set(slot, body.location());
        sizes.set(slot, body.size());
        count(slot, 1);
    }

    public @Nullable Stored find(long number) {
        int slot = slotOf(number);
        return slot == NONE ? null : new Stored(number, locations.get(slot), sizes.get(slot));
    }

    /** Adds a user, and returns the slot by which to {@link #release} it. */
    public int retain(long number) {
        int slot = existing(number);
        users.set(slot, users.get(slot) + 1);
        return slot;
    }

    /** Removes a user. The last one to go frees the body. */
    public void release(int slot) {
        users.set(slot, users.get(slot) - 1);
        freeIfUnused(slot);
    }

    /** Frees what recovery found no user for: non-persistent messages, and work that never committed. */
    public void sweep() {
        BitSet slots = table.slots();
        for (int slot = slots.nextSetBit(0); slot >= 0; slot = slots.nextSetBit(slot + 1)) {
            freeIfUnused(slot);
        }
    }

    /** Returns the bytes still needed in each segment that has any. */
    public Map<Integer, Long> liveBytesBySegment() {
        return liveBytes.values().stream().collect(Collectors.toMap(live -> live.segment, live -> live.bytes));
    }

    public int size() {
        return table.size();
    }

    public Snapshot snapshot() {
        return new Snapshot(table.slots(), numbers.snapshot(), locations.snapshot(), sizes.snapshot());
    }

    boolean isUsed(int slot) {
        return users.get(slot) > 0;
    }

    int sizeOf(int slot) {
        return sizes.get(slot);
    }

    long numberOf(int slot) {
        return numbers.get(slot);
    }

    int existing(long number) {
        int slot = slotOf(number);
        if (slot == NONE) {
            throw new IllegalStateException("body " + number + " is not in the log");
        }
        return slot;
    }

    private int slotOf(long number) {
        if (number > highestNumber || number <= 0) {
            return NONE;
        }
        int slot = numbers.get(lastFound) == number ? lastFound : lastFound + 1;
        if (numbers.get(slot) != number) {
            slot = byNumber.firstWhere(other -> numbers.get(other) >= number);
        }
        if (slot == NONE || numbers.get(slot) != number) {
            return NONE;
        }
        lastFound = slot;
        return slot;
    }

    private void freeIfUnused(int slot) {
        if (users.get(slot) == 0) {
            freed.accept(numbers.get(slot));
            count(slot, -1);
            byNumber.remove(slot);
            table.remove(slot);
        }
    }

    private void count(int slot, long sign) {
        int segment = Position.segmentOf(locations.get(slot));
        if (lastCounted.segment != segment || lastCounted.bytes == 0) {
            lastCounted = liveBytes.computeIfAbsent(segment, LiveBytes::new);
        }
        lastCounted.bytes += sign * sizes.get(slot);
        if (lastCounted.bytes == 0) {
            liveBytes.remove(segment);
        }
    }
}
