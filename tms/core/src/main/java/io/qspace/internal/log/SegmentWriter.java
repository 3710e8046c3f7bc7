package io.qspace.internal.log;

import java.io.Closeable;
import java.io.IOException;

/**
 * Puts frames into the newest segment and moves on to the next. One thread writes at a time; any may {@link #prepare}.
 */
final class SegmentWriter implements Closeable {
    private final Segments segments;
    private FrameWriter frames;
    private long synced;
    private volatile int newestCreated;

    SegmentWriter(Segments segments, Position end) throws IOException {
        this.segments = segments;
        this.frames = openAt(segments, end);
        this.synced = end.sequence() - 1;
        this.newestCreated = end.segment();
    }

    void write(int kind, Position at, byte[] payload) throws IOException {
        if (kind != Frame.NEXT_SEGMENT) {
            frames.add(kind, payload, at.sequence(), synced);
            return;
        }
        // In this order, a link always leads to a file, and a file with records always has a link to it.
        prepare(at.segment() + 1);
        frames.add(kind, payload, at.sequence(), synced);
        sync(at.sequence());
        frames.close();
        frames = openAt(segments, at.nextSegment());
    }

    void flush() throws IOException {
        frames.flush();
    }

    void sync(long lastWritten) throws IOException {
        frames.sync();
        synced = lastWritten;
    }

    boolean isPrepared(int number) {
        return number <= newestCreated;
    }

    /** Creates the segments up to this one, unless that was done ahead of need. */
    void prepare(int number) throws IOException {
        while (!isPrepared(number)) {
            synchronized (this) {
                int next = newestCreated + 1;
                if (next <= number) {
                    segments.create(next);
                    newestCreated = next;
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        frames.close();
    }

    private static FrameWriter openAt(Segments segments, Position position) throws IOException {
        Segments.Open segment = segments.open(position.segment(), true);
        return new FrameWriter(segment.file(), segment.salt(), position.offset());
    }
}
