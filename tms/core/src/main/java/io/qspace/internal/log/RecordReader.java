package io.qspace.internal.log;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;

/** Reads single records from anywhere in the log, keeping a bounded number of files open. Thread-safe. */
public final class RecordReader implements Closeable {
    private static final int MAX_OPEN_FILES = 64;

    private final Opener opener;
    private final ReadAhead readAhead = new ReadAhead();
    private final Map<Integer, Segments.Open> open = new LinkedHashMap<>(16, 0.75f, true);
    private boolean closed;

    interface Opener {
        Segments.Open open(int number) throws IOException;
    }

    RecordReader(Opener opener) {
        this.opener = opener;
    }

    /**
     * Reads and checks the record of this size at a {@link Position#location}. It must be the one expected, since a file
     * from another copy of the space passes every checksum.
     */
    public byte[] read(long location, int size, Predicate<byte[]> expected) throws IOException {
        return read(location, size, expected, Position.START);
    }

    /** May read ahead, as far as the log is known to be written. */
    byte[] read(long location, int size, Predicate<byte[]> expected, Position written) throws IOException {
        long offset = Position.offsetOf(location);
        byte[] frames = new byte[Frame.spanOf(size)];
        Segments.Open segment = fill(frames, Position.segmentOf(location), offset, written);

        byte[] record = new byte[size];
        int at = 0;
        for (int filled = 0; at < frames.length; filled += Frame.MAX_PAYLOAD) {
            Frame frame = Frame.decode(ByteBuffer.wrap(frames), at, segment.salt());
            if (frame == null || frame.length() != Math.min(Frame.MAX_PAYLOAD, size - filled)) {
                throw Damage.at(segment.path(), offset + at, "a message fails its checksum");
            }
            System.arraycopy(frames, at + Frame.HEADER_BYTES, record, filled, frame.length());
            at += frame.span();
        }
        if (!expected.test(record)) {
            throw Damage.at(segment.path(), offset, "another record is in a message's place");
        }
        return record;
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        while (!open.isEmpty()) {
            forget(open.keySet().iterator().next());
        }
    }

    private synchronized Segments.Open fill(byte[] frames, int number, long offset, Position written)
            throws IOException {
        if (closed) {
            throw new IOException("The log is closed");
        }
        Segments.Open segment = open.get(number);
        if (segment == null) {
            if (open.size() == MAX_OPEN_FILES) {
                forget(open.keySet().iterator().next());
            }
            segment = opener.open(number);
            open.put(number, segment);
        }
        try {
            long settled =
                    number < written.segment() ? Long.MAX_VALUE : number == written.segment() ? written.offset() : 0;
            readAhead.read(segment.file(), offset, frames, settled);
        } catch (EOFException e) {
            throw Damage.at(segment.path(), segment.file().length(), "the file ends inside a message");
        }
        return segment;
    }

    synchronized void forget(int number) throws IOException {
        Segments.Open segment = open.remove(number);
        if (segment != null) {
            segment.close();
        }
    }
}
