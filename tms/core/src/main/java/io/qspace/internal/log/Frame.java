package io.qspace.internal.log;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The bounded, checksummed unit of storage. A record larger than {@link #MAX_PAYLOAD} is a run of frames
 * from {@link #FIRST} to {@link #LAST}, and counts only if all are there.
 *
 * <pre>
 *  0  CRC32C of the file's salt and of bytes 4 onwards (4)
 *  4  kind (1), payload length (3)
 *  8  sequence number (8)
 * 16  highest sequence number known to be synced when this was written (8)
 * 24  payload
 * </pre>
 */
record Frame(int kind, int length, long sequence, long synced) {
    static final int HEADER_BYTES = 24;
    static final int MAX_PAYLOAD = 256 * 1024;

    static final int WHOLE = 1;
    static final int FIRST = 2;
    static final int MIDDLE = 3;
    static final int LAST = 4;
    /** The log goes on in the next segment, which therefore must exist. */
    static final int NEXT_SEGMENT = 5;
    /** A clean close. It vouches for the last batch, which no other frame does. */
    static final int SEAL = 6;

    private static final int LENGTH_MASK = 0xffffff;

    static int countFor(int recordBytes) {
        return Math.max(1, (recordBytes + MAX_PAYLOAD - 1) / MAX_PAYLOAD);
    }

    /** Returns the room that a record takes in a file. */
    static int spanOf(int recordBytes) {
        return recordBytes + countFor(recordBytes) * HEADER_BYTES;
    }

    boolean leavesRecordOpen() {
        return kind == FIRST || kind == MIDDLE;
    }

    int span() {
        return HEADER_BYTES + length;
    }

    void encode(byte[] payload, int from, long salt, ByteBuffer into) {
        int start = into.position();
        into.putInt(0).putInt(kind << 24 | length).putLong(sequence).putLong(synced);
        into.put(payload, from, length);
        into.putInt(start, checksum(into, start, span(), salt));
    }

    /** Returns the frame at this index if it is whole and its checksum is right. */
    static @Nullable Frame decode(ByteBuffer bytes, int at, long salt) {
        Frame frame = plausibleAt(bytes, at);
        return frame != null && frame.checksumError(bytes, at, salt) == 0 ? frame : null;
    }

    /** Makes every check but the checksum. They are cheap, and a search through a torn tail tries every offset. */
    static @Nullable Frame plausibleAt(ByteBuffer bytes, int at) {
        if (bytes.limit() - at < HEADER_BYTES) {
            return null;
        }
        int kind = bytes.get(at + 4);
        int length = bytes.getInt(at + 4) & LENGTH_MASK;
        if (kind < WHOLE || kind > SEAL || length > MAX_PAYLOAD || length > bytes.limit() - at - HEADER_BYTES) {
            return null;
        }
        Frame frame = new Frame(kind, length, bytes.getLong(at + 8), bytes.getLong(at + 16));
        return frame.synced >= 0 && frame.synced < frame.sequence && frame.sequence >>> 56 == 0 ? frame : null;
    }

    /** Returns the bits in which the stored checksum differs from the one that this salt gives. */
    int checksumError(ByteBuffer bytes, int at, long salt) {
        return bytes.getInt(at) ^ checksum(bytes, at, span(), salt);
    }

    private static int checksum(ByteBuffer bytes, int start, int span, long salt) {
        CRC32C crc = new CRC32C();
        crc.update(ByteBuffer.allocate(Long.BYTES).putLong(salt).array());
        crc.update(bytes.slice(start + Integer.BYTES, span - Integer.BYTES));
        return (int) crc.getValue();
    }
}
