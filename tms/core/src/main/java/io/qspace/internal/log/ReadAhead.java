package io.qspace.internal.log;

import io.qspace.internal.disk.DiskFile;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Serves a run of small reads through one segment, as when a backlog drains, from a few large ones. For one thread. */
final class ReadAhead {
    private static final int WINDOW_BYTES = 64 * 1024;

    /** How far past the last read the next may begin and still count as following it. */
    private static final int GAP_BYTES = 4096;

    private byte[] window = {};
    private @Nullable DiskFile file;
    private long start;
    private int length;
    private long lastEnd;

    /** Fills the array. Only bytes before the offset {@code settled} are read ahead, since later ones may yet change. */
    void read(DiskFile from, long offset, byte[] into, long settled) throws IOException {
        if (from != file) {
            file = from;
            length = 0;
            lastEnd = Long.MAX_VALUE;
        }
        boolean follows = offset >= lastEnd && offset - lastEnd <= GAP_BYTES;
        lastEnd = offset + into.length;
        if (!holds(offset, into.length) && follows && into.length <= GAP_BYTES && settled - lastEnd > GAP_BYTES) {
            fetch(from, offset, settled);
        }
        if (holds(offset, into.length)) {
            System.arraycopy(window, (int) (offset - start), into, 0, into.length);
        } else {
            from.read(offset, into, 0, into.length);
        }
    }

    private boolean holds(long offset, int bytes) {
        return offset >= start && offset + bytes <= start + length;
    }

    private void fetch(DiskFile from, long offset, long settled) {
        if (window.length == 0) {
            window = new byte[WINDOW_BYTES];
        }
        start = offset;
        try {
            length = (int) Math.max(0, Math.min(WINDOW_BYTES, Math.min(settled, from.length()) - offset));
            from.read(offset, window, 0, length);
        } catch (IOException e) {
            // A bad block further on is not this record's trouble. If it is, the plain read reports it.
            length = 0;
        }
    }
}
