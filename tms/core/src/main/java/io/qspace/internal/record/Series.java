package io.qspace.internal.record;

import java.util.Arrays;
import java.util.function.IntToLongFunction;

/**
 * A run of numbers as one field: each one's difference from the last, as a varint with its sign in the lowest bit.
 * Neighbouring rows of a table differ little, so most take a byte, and a run of zeros is left out altogether.
 */
public final class Series {
    private static final int MAX_VARINT_BYTES = 10;

    private Series() {}

    /** Writes the value of each of these slots. */
    public static void write(FieldWriter out, int tag, int[] slots, IntToLongFunction values) {
        int zeros = 0;
        while (zeros < slots.length && values.applyAsLong(slots[zeros]) == 0) {
            zeros++;
        }
        if (zeros == slots.length) {
            return;
        }
        byte[] bytes = new byte[MAX_VARINT_BYTES * slots.length];
        int size = 0;
        long previous = 0;
        for (int slot : slots) {
            long value = values.applyAsLong(slot);
            long rest = (value - previous) << 1 ^ (value - previous) >> 63;
            for (; rest >>> 7 != 0; rest >>>= 7) {
                bytes[size++] = (byte) (rest | 0x80);
            }
            bytes[size++] = (byte) rest;
            previous = value;
        }
        out.bytes(tag, Arrays.copyOf(bytes, size));
    }

    public static long[] read(Fields in, int tag, int count) {
        long[] values = new long[count];
        byte[] bytes = in.optionalBytes(tag);
        int at = 0;
        long previous = 0;
        for (int i = 0; bytes != null && i < count; i++) {
            long coded = 0;
            for (int shift = 0, next = -1; next < 0; shift += 7) {
                if (at == bytes.length || shift >= Long.SIZE) {
                    throw new IllegalArgumentException("series " + tag + " is cut short");
                }
                next = bytes[at++];
                coded |= (long) (next & 0x7f) << shift;
            }
            previous += coded >>> 1 ^ -(coded & 1);
            values[i] = previous;
        }
        return values;
    }
}
