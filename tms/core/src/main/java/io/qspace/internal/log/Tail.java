package io.qspace.internal.log;

import java.util.NavigableMap;

/** The sizes of the newest segments, back to the first hole. Every append asks about these, so they are summed once. */
final class Tail {
    private final int first;

    /** For each segment, its size and those of all after it; and then 0. */
    private final long[] bytesFrom;

    Tail(NavigableMap<Integer, Long> capacities) {
        int newest = capacities.isEmpty() ? 0 : capacities.lastKey();
        int oldest = newest + 1;
        while (capacities.containsKey(oldest - 1)) {
            oldest--;
        }
        first = oldest;
        bytesFrom = new long[newest - oldest + 2];
        for (int i = bytesFrom.length - 2; i >= 0; i--) {
            bytesFrom[i] = bytesFrom[i + 1] + capacities.getOrDefault(first + i, 0L);
        }
    }

    int newest() {
        return first + bytesFrom.length - 2;
    }

    /** Returns 0 for a segment that is not among these. */
    long capacityOf(int number) {
        return number < first ? 0 : bytesAfter(number - 1) - bytesAfter(number);
    }

    long bytesAfter(int number) {
        return bytesFrom[Math.max(0, Math.min(number + 1 - first, bytesFrom.length - 1))];
    }
}
