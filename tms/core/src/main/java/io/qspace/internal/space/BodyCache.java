package io.qspace.internal.space;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The body records most recently written or read, up to a number of bytes. Has a monitor of its own. */
final class BodyCache {
    private static final int OVERHEAD_BYTES = 96;

    private final long capacityBytes;
    private final Map<Long, byte[]> records = new LinkedHashMap<>(16, 0.75f, true);
    private long bytes;

    BodyCache(long capacityBytes) {
        this.capacityBytes = capacityBytes;
    }

    synchronized byte @Nullable [] get(long number) {
        return records.get(number);
    }

    synchronized void put(long number, byte[] record) {
        if (weight(record) > capacityBytes / 4 || records.put(number, record) != null) {
            return;
        }
        bytes += weight(record);
        for (Iterator<byte[]> oldest = records.values().iterator(); bytes > capacityBytes; oldest.remove()) {
            bytes -= weight(oldest.next());
        }
    }

    synchronized void remove(long number) {
        byte[] record = records.remove(number);
        if (record != null) {
            bytes -= weight(record);
        }
    }

    private static long weight(byte[] record) {
        return (long) record.length + OVERHEAD_BYTES;
    }
}
