package io.qspace.internal.log;

import io.qspace.internal.disk.DiskFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.LongToIntFunction;
import org.jspecify.annotations.Nullable;

/** Reads one file's frames through a window that moves forward. One thread at a time. */
final class FrameScanner {
    private static final int LARGEST_FRAME = Frame.HEADER_BYTES + Frame.MAX_PAYLOAD;
    private static final byte[] ZEROS = new byte[4096];

    private final DiskFile file;
    private final long salt;
    private final long fileLength;
    private final byte[] bytes;
    private final ByteBuffer window;
    private long windowStart;

    FrameScanner(DiskFile file, long salt) throws IOException {
        this.file = file;
        this.salt = salt;
        this.fileLength = file.length();
        this.bytes = new byte[(int) Math.min(fileLength, 4 * LARGEST_FRAME)];
        this.window = ByteBuffer.wrap(bytes).limit(0);
    }

    @Nullable
    Frame frameAt(long offset) throws IOException {
        return frameAt(offset, salt);
    }

    @Nullable
    Frame frameAt(long offset, long supposedSalt) throws IOException {
        return offset < fileLength ? Frame.decode(window, show(offset), supposedSalt) : null;
    }

    /** If a frame may start here, returns its checksum's error as a function of the salt, valid until the next call. */
    @Nullable
    LongToIntFunction checksumErrorAt(long offset) throws IOException {
        int at = show(offset);
        Frame frame = Frame.plausibleAt(window, at);
        return frame == null ? null : supposedSalt -> frame.checksumError(window, at, supposedSalt);
    }

    byte[] payload(long offset, Frame frame) throws IOException {
        int from = show(offset) + Frame.HEADER_BYTES;
        return Arrays.copyOfRange(bytes, from, from + frame.length());
    }

    /** Returns the offset just past the last byte that is not zero, or {@code from} if there is none after it. */
    long endOfData(long from) throws IOException {
        long end = from;
        for (long offset = from; offset < fileLength; offset += ZEROS.length) {
            int at = show(offset);
            int length = (int) Math.min(ZEROS.length, fileLength - offset);
            if (!Arrays.equals(bytes, at, at + length, ZEROS, 0, length)) {
                end = offset + length;
            }
        }
        return end;
    }

    /** Returns the offset of the first intact frame in this range, or {@code to}. */
    long nextFrame(long from, long to) throws IOException {
        long offset = from;
        while (offset < to && frameAt(offset) == null) {
            offset++;
        }
        return offset;
    }

    /** Tells whether any intact frame from this offset on was written after {@code sequence} had been synced. */
    boolean vouchesFor(long sequence, long from) throws IOException {
        long to = endOfData(from);
        long offset = nextFrame(from, to);
        for (Frame frame = frameAt(offset); frame != null; frame = frameAt(offset)) {
            if (frame.synced() >= sequence) {
                return true;
            }
            offset = nextFrame(offset + frame.span(), to);
        }
        return false;
    }

    /** Tells whether nothing but a header was ever written. */
    boolean isBlank() throws IOException {
        return frameAt(FileHeader.BYTES) == null && endOfData(FileHeader.BYTES) == FileHeader.BYTES;
    }

    /** Moves the window so that it holds any frame that starts at this offset, and returns the offset's index. */
    private int show(long offset) throws IOException {
        long needed = Math.min(fileLength, offset + LARGEST_FRAME);
        if (offset < windowStart || needed > windowStart + window.limit()) {
            windowStart = offset;
            window.limit((int) Math.min(bytes.length, fileLength - offset));
            file.read(offset, bytes, 0, window.limit());
        }
        return (int) (offset - windowStart);
    }
}
