package io.qspace.internal.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads what {@link FieldWriter} wrote. Malformed input is an {@link IllegalArgumentException}. */
public final class Fields {
    private static final int ABSENT = -1;

    private final byte[] bytes;
    private final int end;
    private final Allowance allowance;
    private int cursor;

    /** Two elements a field: its key, and its number or else its offset and length. */
    private long[] table = new long[8];

    private int tableSize;

    /** How many more fields a record and those nested in it may have. */
    private static final class Allowance {
        long left;

        Allowance(long fields) {
            left = fields;
        }
    }

    private Fields(byte[] bytes, int start, int end, Allowance allowance) {
        this.allowance = allowance;
        this.bytes = bytes;
        this.cursor = start;
        this.end = end;
        while (cursor < end) {
            readField();
        }
    }

    public static Fields of(byte[] bytes) {
        return atMost(Long.MAX_VALUE, bytes);
    }

    /** For input from another process: a field takes two bytes, and many times that once it is read. */
    public static Fields atMost(long fields, byte[] bytes) {
        return new Fields(bytes, 0, bytes.length, new Allowance(fields));
    }

    public long number(int tag) {
        int at = find(tag * 2L, 0);
        return at == ABSENT ? 0 : table[at + 1];
    }

    public int integer(int tag) {
        long value = number(tag);
        if (value != (int) value) {
            throw new IllegalArgumentException("field " + tag + " is out of range");
        }
        return (int) value;
    }

    public boolean hasBytes(int tag) {
        return find(tag * 2L + 1, 0) != ABSENT;
    }

    public boolean flag(int tag) {
        return number(tag) != 0;
    }

    /** Returns a view of a field's bytes. */
    public @Nullable ByteBuffer buffer(int tag) {
        int at = find(tag * 2L + 1, 0);
        return at == ABSENT ? null : ByteBuffer.wrap(bytes, offset(at), length(at));
    }

    public byte @Nullable [] optionalBytes(int tag) {
        int at = find(tag * 2L + 1, 0);
        return at == ABSENT ? null : Arrays.copyOfRange(bytes, offset(at), offset(at) + length(at));
    }

    public byte[] bytes(int tag) {
        return required(optionalBytes(tag), tag);
    }

    public @Nullable String optionalText(int tag) {
        int at = find(tag * 2L + 1, 0);
        return at == ABSENT ? null : new String(bytes, offset(at), length(at), UTF_8);
    }

    public String text(int tag) {
        return required(optionalText(tag), tag);
    }

    /** Decodes each nested field with this tag, in order. */
    public <T> List<T> all(int tag, Function<Fields, T> decoder) {
        if (!hasBytes(tag)) {
            return List.of();
        }
        List<T> values = new ArrayList<>();
        for (int at = find(tag * 2L + 1, 0); at != ABSENT; at = find(tag * 2L + 1, at + 2)) {
            values.add(decoder.apply(new Fields(bytes, offset(at), offset(at) + length(at), allowance)));
        }
        return values;
    }

    /** Decodes a nested field that must occur exactly once. */
    public <T> T one(int tag, Function<Fields, T> decoder) {
        int at = find(tag * 2L + 1, 0);
        if (at == ABSENT || find(tag * 2L + 1, at + 2) != ABSENT) {
            throw new IllegalArgumentException("field " + tag + " does not occur exactly once");
        }
        return decoder.apply(new Fields(bytes, offset(at), offset(at) + length(at), allowance));
    }

    private void readField() {
        if (--allowance.left < 0) {
            throw new IllegalArgumentException("a record has too many fields");
        }
        long key = varint();
        long value = varint();
        if ((key & 1) == 1) {
            if (value < 0 || value > end - cursor) {
                throw new IllegalArgumentException("a field runs past the end of its record");
            }
            int length = (int) value;
            value |= (long) cursor << 32;
            cursor += length;
        }
        if (tableSize == table.length) {
            table = Arrays.copyOf(table, 2 * tableSize);
        }
        table[tableSize++] = key;
        table[tableSize++] = value;
    }

    private long varint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE && cursor < end; shift += 7) {
            byte next = bytes[cursor++];
            value |= (long) (next & 0x7f) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw new IllegalArgumentException("a number has no end");
    }

    private int find(long key, int from) {
        for (int at = from; at < tableSize; at += 2) {
            if (table[at] == key) {
                return at;
            }
        }
        return ABSENT;
    }

    private int offset(int at) {
        return (int) (table[at + 1] >>> 32);
    }

    private int length(int at) {
        return (int) table[at + 1];
    }

    private static <T> T required(@Nullable T value, int tag) {
        if (value == null) {
            throw new IllegalArgumentException("field " + tag + " is missing");
        }
        return value;
    }
}
