package io.qspace.internal.log;

import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Puts frames into the newest segment and moves on to the next. One thread writes at a time; another may meanwhile sync
 * what was written before.
 */
final class SegmentWriter implements Closeable {
    private final Segments segments;
    private FrameWriter frames;

    /** Held during a sync, since of two at once only one might learn of a failure. */
    private final ReentrantLock syncing = new ReentrantLock();

    private boolean syncFailed;
    private volatile long synced;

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
        frames.flush();
        syncing.lock();
        try {
            sync(at.sequence());
            frames.close();
            frames = openAt(segments, at.nextSegment());
        } finally {
            syncing.unlock();
        }
    }

    void flush() throws IOException {
        frames.flush();
    }

    /** Makes durable what has been flushed, up to this sequence number. Earlier segments were synced as they were left. */
    void sync(long lastFlushed) throws IOException {
        syncing.lock();
        try {
            if (syncFailed) {
                throw new IOException("An earlier sync failed");
            }
            if (synced < lastFlushed) {
                syncFailed = true;
                frames.syncFlushed();
                syncFailed = false;
                synced = lastFlushed;
            }
        } finally {
            syncing.unlock();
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
