package io.qspace.internal.log;

import java.io.Closeable;
import java.io.IOException;

/** Puts frames into the newest segment and moves on to the next. One thread at a time. */
final class SegmentWriter implements Closeable {
    private final Segments segments;
    private FrameWriter frames;
    private long synced;

    SegmentWriter(Segments segments, Position end) throws IOException {
        this.segments = segments;
        this.frames = openAt(segments, end);
        this.synced = end.sequence() - 1;
    }

    void write(int kind, Position at, byte[] payload) throws IOException {
        if (kind != Frame.NEXT_SEGMENT) {
            frames.add(kind, payload, at.sequence(), synced);
            return;
        }
        // In this order, a link always leads to a file, and a file with records always has a link to it.
        if (segments.newest() == at.segment()) {
            segments.createNext(0);
        }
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

    @Override
    public void close() throws IOException {
        frames.close();
    }

    private static FrameWriter openAt(Segments segments, Position position) throws IOException {
        Segments.Open segment = segments.open(position.segment(), true);
        return new FrameWriter(segment.file(), segment.salt(), position.offset());
    }
}
