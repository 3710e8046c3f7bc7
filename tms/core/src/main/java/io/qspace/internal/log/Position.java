package io.qspace.internal.log;

/** A place in the log, and the sequence number of the frame that is or will be there. */
public record Position(int segment, long offset, long sequence) {
    public static final Position START = new Position(1, FileHeader.BYTES, 1);

    /** Packs the place into one number, for an index. Later places have greater numbers. */
    public long location() {
        return (long) segment << 32 | offset;
    }

    public static int segmentOf(long location) {
        return (int) (location >>> 32);
    }

    public static long offsetOf(long location) {
        return location & 0xffffffffL;
    }

    Position after(long bytes, int frames) {
        return new Position(segment, offset + bytes, sequence + frames);
    }

    /** Returns the position that follows a {@link Frame#NEXT_SEGMENT} frame at this one. */
    Position nextSegment() {
        return new Position(segment + 1, FileHeader.BYTES, sequence + 1);
    }
}
