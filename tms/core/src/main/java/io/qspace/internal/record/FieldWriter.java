package io.qspace.internal.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes tagged fields. A reader skips tags that it does not know, and takes a missing number as zero.
 *
 * <pre>
 * number:  varint(tag * 2)      varint(value)
 * bytes:   varint(tag * 2 + 1)  varint(length)  bytes    also UTF-8 text, and nested fields
 * varint:  seven bits a byte, lowest first; the top bit says that more follow
 * </pre>
 */
public final class FieldWriter {
    private static final int MAX_VARINT_BYTES = 10;

    private byte[] bytes = new byte[128];
    private int size;

    public FieldWriter number(int tag, long value) {
        if (value != 0) {
            varint(tag * 2L);
            varint(value);
        }
        return this;
    }

    public FieldWriter flag(int tag, boolean value) {
        return number(tag, value ? 1 : 0);
    }

    public FieldWriter text(int tag, @Nullable String value) {
        return value == null ? this : bytes(tag, value.getBytes(UTF_8));
    }

    public FieldWriter bytes(int tag, byte @Nullable [] value) {
        if (value != null) {
            varint(tag * 2L + 1);
            varint(value.length);
            makeRoom(value.length);
            System.arraycopy(value, 0, bytes, size, value.length);
            size += value.length;
        }
        return this;
    }

    public FieldWriter nested(int tag, Consumer<FieldWriter> fields) {
        varint(tag * 2L + 1);
        int lengthAt = size;
        varint(0);
        fields.accept(this);

        // One byte was left for the length. A longer one pushes the contents along.
        int length = size - lengthAt - 1;
        int extra = (31 - Integer.numberOfLeadingZeros(length | 1)) / 7;
        makeRoom(extra + MAX_VARINT_BYTES);
        if (extra > 0) {
            System.arraycopy(bytes, lengthAt + 1, bytes, lengthAt + 1 + extra, length);
        }
        size = lengthAt;
        varint(length);
        size += length;
        return this;
    }

    public int size() {
        return size;
    }

    public byte[] finish() {
        return Arrays.copyOf(bytes, size);
    }

    /** Finishes with a last field that may be large, copying it once. */
    public byte[] finishWith(int tag, ByteBuffer value) {
        varint(tag * 2L + 1);
        varint(value.remaining());
        byte[] whole = Arrays.copyOf(bytes, size + value.remaining());
        value.get(value.position(), whole, size, value.remaining());
        return whole;
    }

    private void varint(long value) {
        makeRoom(MAX_VARINT_BYTES);
        long rest = value;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            bytes[size++] = (byte) (rest | 0x80);
        }
        bytes[size++] = (byte) rest;
    }

    private void makeRoom(int more) {
        if (bytes.length - size < more) {
            // The spare bytes save a second copy for the few fields that follow a large one.
            bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, size + more + 128));
        }
    }
}
