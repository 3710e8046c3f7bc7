package io.qspace.internal.log;

import java.io.IOException;
import java.util.function.Supplier;

/**
 * The segments that are allocated but not yet written: where a record will go, and whether that leaves a reserve for the
 * records that must never be refused. Thread-safe.
 *
 * <p>The reserve is at least two whole segments, so that on a full disk the log can move from one to the other while the
 * first is reclaimed.
 */
public final class Headroom {
    private static final int RESERVE_SEGMENTS = 2;

    private final Segments segments;
    private final Supplier<Position> end;

    Headroom(Segments segments, Supplier<Position> end) {
        this.segments = segments;
        this.end = end;
    }

    /** Tells, without I/O, whether a record fits in what is allocated with this much to spare. */
    public boolean admits(int recordBytes, long reserveBytes) {
        int segment = allocatedFor(end.get(), Frame.spanOf(recordBytes));
        return segment != 0 && hasReserveAfter(segment, reserveBytes);
    }

    /** Allocates until {@link #admits} holds. */
    public void makeRoom(int recordBytes, long reserveBytes) throws IOException {
        int span = Frame.spanOf(recordBytes);
        while (!admits(recordBytes, reserveBytes)) {
            synchronized (segments) {
                if (allocatedFor(end.get(), span) == 0) {
                    segments.createNext((long) FileHeader.BYTES + span + Frame.HEADER_BYTES);
                } else if (!admits(recordBytes, reserveBytes)) {
                    segments.createNext(0);
                }
            }
        }
    }

    /** Tells, without I/O, whether the log is about to need another segment. */
    public boolean isLow(long reserveBytes) {
        Position now = end.get();
        boolean pastHalf = now.offset() > segments.capacityOf(now.segment()) / 2;
        return !hasReserveAfter(now.segment() + (pastHalf ? 1 : 0), reserveBytes);
    }

    /** Allocates ahead of need, so that no caller has to. */
    public void replenish(long reserveBytes) throws IOException {
        while (isLow(reserveBytes)) {
            segments.createNext(0);
        }
    }

    /** Returns the size of the segments not yet begun. */
    public long spareBytes() {
        return segments.bytesAfter(end.get().segment());
    }

    /** A record never spans segments. If none that is allocated can hold it, it goes in a fresh one, which grows. */
    int segmentFor(Position at, int span) {
        int allocated = allocatedFor(at, span);
        if (allocated != 0) {
            return allocated;
        }
        return at.offset() == FileHeader.BYTES || fits(at.segment(), at.offset(), span)
                ? at.segment()
                : at.segment() + 1;
    }

    private int allocatedFor(Position at, int span) {
        int newest = segments.newest();
        for (int segment = at.segment(); segment <= newest; segment++) {
            if (fits(segment, segment == at.segment() ? at.offset() : FileHeader.BYTES, span)) {
                return segment;
            }
        }
        return 0;
    }

    /** Leaves room for the link to the next segment. */
    private boolean fits(int segment, long offset, int span) {
        return offset + span + Frame.HEADER_BYTES <= segments.capacityOf(segment);
    }

    private boolean hasReserveAfter(int segment, long reserveBytes) {
        return segments.newest() - segment >= RESERVE_SEGMENTS && segments.bytesAfter(segment) >= reserveBytes;
    }
}
