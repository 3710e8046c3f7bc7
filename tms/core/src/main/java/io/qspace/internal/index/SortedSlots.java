package io.qspace.internal.index;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;

/**
 * A sorted set of a table's slots, at four to eight bytes each: a list of short sorted arrays. The keys stay in the
 * table's columns and must not change while a slot is in the set.
 *
 * <p>Adding at the end, and removing the first or the one after the last removed, need no search. That is what queues
 * mostly do.
 */
public final class SortedSlots {
    private static final int CHUNK_SLOTS = 256;

    private final IntBinaryOperator order;
    private final List<Chunk> chunks = new ArrayList<>(0);
    private int size;

    // Where the last removal was. Only a hint, which later changes may leave pointing anywhere.
    private int hintChunk;
    private int hintAt;

    /** Creates a set whose order compares two slots as a comparator does, and finds no two equal. */
    public SortedSlots(IntBinaryOperator order) {
        this.order = order;
    }

    public int size() {
        return size;
    }

    /** Returns the lowest slot, or {@link Table#NONE}. */
    public int first() {
        return size == 0 ? Table.NONE : chunks.get(0).slots[0];
    }

    /** Returns a guess at the slot that will be removed next, or {@link Table#NONE}. */
    public int likelyNext() {
        if (hintChunk < chunks.size() && hintAt >= chunks.get(hintChunk).size) {
            hintChunk++;
            hintAt = 0;
        }
        return hintChunk < chunks.size() ? chunks.get(hintChunk).slots[hintAt] : Table.NONE;
    }

    /** Returns the lowest slot that passes a test, or {@link Table#NONE}. Every slot after it must pass too. */
    public int firstWhere(IntPredicate test) {
        int index = firstChunkWhere(test);
        if (index == chunks.size()) {
            return Table.NONE;
        }
        Chunk chunk = chunks.get(index);
        return chunk.slots[chunk.firstIndexWhere(test)];
    }

    /** Returns the highest slot that passes a test, or {@link Table#NONE}. Every slot before it must pass too. */
    public int lastWhere(IntPredicate test) {
        IntPredicate fails = test.negate();
        int index = firstChunkWhere(fails);
        int at = index < chunks.size() ? chunks.get(index).firstIndexWhere(fails) : 0;
        if (at > 0) {
            return chunks.get(index).slots[at - 1];
        }
        return index > 0 ? chunks.get(index - 1).last() : Table.NONE;
    }

    public void add(int slot) {
        if (size == 0 || order.applyAsInt(chunks.get(chunks.size() - 1).last(), slot) < 0) {
            append(slot);
        } else {
            insert(slot);
        }
        size++;
    }

    public void remove(int slot) {
        int index = 0;
        int at = 0;
        if (likelyNext() == slot) {
            index = hintChunk;
            at = hintAt;
        } else if (first() != slot) {
            IntPredicate notBefore = other -> order.applyAsInt(other, slot) >= 0;
            index = firstChunkWhere(notBefore);
            at = index < chunks.size() ? chunks.get(index).firstIndexWhere(notBefore) : 0;
            if (index == chunks.size() || chunks.get(index).slots[at] != slot) {
                throw new IllegalStateException("Slot " + slot + " is not in the index");
            }
        }
        chunks.get(index).remove(at);
        size--;
        hintChunk = index;
        hintAt = at;
        shrinkAround(index);
    }

    /** Returns the slots in order. */
    public int[] toArray() {
        return chunks.stream()
                .flatMapToInt(chunk -> Arrays.stream(chunk.slots, 0, chunk.size))
                .toArray();
    }

    private void append(int slot) {
        if (chunks.isEmpty()) {
            chunks.add(new Chunk(new int[4], 0));
        } else if (chunks.get(chunks.size() - 1).size == CHUNK_SLOTS) {
            // A set that has filled one chunk will probably fill the next.
            chunks.add(new Chunk(new int[CHUNK_SLOTS], 0));
        }
        chunks.get(chunks.size() - 1).append(slot);
    }

    private void insert(int slot) {
        IntPredicate after = other -> order.applyAsInt(other, slot) > 0;
        int index = firstChunkWhere(after);
        Chunk chunk = chunks.get(index);
        if (chunk.size == CHUNK_SLOTS) {
            Chunk upper = chunk.splitOffUpperHalf();
            chunks.add(index + 1, upper);
            chunk = after.test(chunk.last()) ? chunk : upper;
        }
        chunk.insert(chunk.firstIndexWhere(after), slot);
    }

    /** Keeps scattered removals from leaving many nearly empty chunks. */
    private void shrinkAround(int index) {
        Chunk chunk = chunks.get(index);
        if (chunk.size == 0) {
            chunks.remove(index);
        } else if (index > 0 && chunks.get(index - 1).size + chunk.size <= CHUNK_SLOTS / 2) {
            hintChunk--;
            hintAt += chunks.get(index - 1).size;
            chunks.get(index - 1).absorb(chunks.remove(index));
        } else if (index + 1 < chunks.size() && chunks.get(index + 1).size + chunk.size <= CHUNK_SLOTS / 2) {
            chunk.absorb(chunks.remove(index + 1));
        }
    }

    private int firstChunkWhere(IntPredicate test) {
        return lowestWhere(chunks.size(), index -> test.test(chunks.get(index).last()));
    }

    private static int lowestWhere(int count, IntPredicate test) {
        int low = 0;
        int high = count;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (test.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    private static final class Chunk {
        int[] slots;
        int size;

        Chunk(int[] slots, int size) {
            this.slots = slots;
            this.size = size;
        }

        int last() {
            return slots[size - 1];
        }

        int firstIndexWhere(IntPredicate test) {
            return lowestWhere(size, index -> test.test(slots[index]));
        }

        void append(int slot) {
            if (size == slots.length) {
                slots = Arrays.copyOf(slots, Math.min(CHUNK_SLOTS, size + Math.max(4, size / 4)));
            }
            slots[size++] = slot;
        }

        void insert(int at, int slot) {
            append(slot);
            System.arraycopy(slots, at, slots, at + 1, size - 1 - at);
            slots[at] = slot;
        }

        void remove(int at) {
            size--;
            System.arraycopy(slots, at + 1, slots, at, size - at);
        }

        Chunk splitOffUpperHalf() {
            Chunk upper = new Chunk(Arrays.copyOfRange(slots, size / 2, size), size - size / 2);
            size /= 2;
            slots = Arrays.copyOf(slots, size);
            return upper;
        }

        void absorb(Chunk next) {
            slots = Arrays.copyOf(slots, size + next.size);
            System.arraycopy(next.slots, 0, slots, size, next.size);
            size += next.size;
        }
    }
}
