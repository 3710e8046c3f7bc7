package io.qspace.internal.log;

import io.qspace.internal.disk.DiskFile;
import java.io.IOException;
import java.util.function.LongToIntFunction;

/**
 * Works out the salt of a file whose header is destroyed, without which none of its frames could be salvaged. A CRC is
 * linear, so any one frame yields a salt that is as good as the real one, and the next frame confirms it.
 *
 * <p>A message may itself hold frames, under a salt of its sender's choosing. So only a run of frames that reaches the
 * end of the file's data is believed.
 */
final class LostSalt {
    private LostSalt() {}

    static long of(DiskFile file) throws IOException {
        long damaged = FileHeader.uncheckedSaltOf(file);
        FrameScanner scanner = new FrameScanner(file, damaged);
        long endOfData = scanner.endOfData(FileHeader.BYTES);
        for (long offset = FileHeader.BYTES; offset < endOfData; ) {
            LongToIntFunction error = scanner.checksumErrorAt(offset);
            long salt = error == null ? damaged : solve(error);
            long end = endOfConfirmedRun(scanner, offset, salt);
            if (end > offset && scanner.endOfData(end) == end) {
                return salt;
            }
            offset = Math.max(end, offset + 1);
        }
        return damaged;
    }

    /** Returns where the frames that start here end, or their start if there are fewer than two. */
    private static long endOfConfirmedRun(FrameScanner scanner, long start, long salt) throws IOException {
        long end = start;
        int frames = 0;
        for (Frame frame = scanner.frameAt(end, salt); frame != null; frame = scanner.frameAt(end, salt)) {
            end += frame.span();
            frames++;
        }
        return frames < 2 ? start : end;
    }

    /** Gaussian elimination. A row's low half is some bits of a salt, and its high half what they do to the checksum. */
    private static long solve(LongToIntFunction error) {
        int unsalted = error.applyAsInt(0);
        long[] rows = new long[Integer.SIZE];
        for (int bit = 0; bit < Integer.SIZE; bit++) {
            long effect = error.applyAsInt(1L << bit) ^ unsalted;
            long row = reduce((effect << Integer.SIZE) | (1L << bit), rows);
            rows[Long.numberOfLeadingZeros(row)] = row;
        }
        return reduce((long) unsalted << Integer.SIZE, rows);
    }

    private static long reduce(long row, long[] rows) {
        for (int pivot = 0; pivot < rows.length; pivot++) {
            if (row << pivot < 0) {
                row ^= rows[pivot];
            }
        }
        return row;
    }
}
