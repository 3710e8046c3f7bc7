package io.qspace.internal.log;

import io.qspace.internal.disk.DiskFile;
import java.io.IOException;
import java.util.function.BiConsumer;

/**
 * Replays a log and finds its end.
 *
 * <p>The first frame that fails its checks is either the torn tail of a crash or damage. It is damage if a later frame
 * says that it had been synced, or if a later segment was written to. Only {@link #reopen} changes anything.
 */
public final class LogRecovery {
    private final Segments segments;
    private final BiConsumer<Position, byte[]> records;

    /** Just past the last whole record. */
    private Position end;

    /** The first frame that is missing or bad. */
    private Position stop;

    /**
     * Where the last two batches begin. Frames written while the one before the last was synced share its mark, and were
     * no part of that sync.
     */
    private long unvouchedOffset;

    public LogRecovery(Segments segments, Position from, BiConsumer<Position, byte[]> records) {
        this.segments = segments;
        this.end = from;
        this.stop = from;
        this.records = records;
    }

    /** Hands over every record of a log that no one is writing. */
    public void replayAll() throws IOException {
        replay(Long.MAX_VALUE);
        try (Segments.Open segment = segments.open(end.segment(), false)) {
            if (segment.scanner().vouchesFor(stop.sequence(), stop.offset())) {
                throw damage();
            }
        }
        for (int later : segments.numbers().tailSet(end.segment(), false)) {
            if (!isBlank(later)) {
                throw damage();
            }
        }
    }

    /** Hands over the records up to a sequence number that is known to be synced, while others write beyond it. */
    public void replayThrough(long synced) throws IOException {
        replay(synced);
        if (stop.sequence() <= synced) {
            throw damage();
        }
    }

    /** After {@link #replayAll}, erases what lies beyond the end, and makes the rest durable before it is built on. */
    public Log reopen() throws IOException {
        if (segments.numbers().contains(end.segment() + 1)) {
            // It may be blank only because an earlier recovery erased it, and was killed before it could sync.
            try (Segments.Open spare = segments.open(end.segment() + 1, true)) {
                spare.file().sync();
            }
        }
        try (Segments.Open segment = segments.open(end.segment(), true)) {
            Segments.erase(segment.file(), end.offset(), segment.scanner().endOfData(end.offset()));
            rewriteUnvouched(segment.file());
            segment.file().sync();
        }
        segments.syncDirectory();
        return new Log(segments, end);
    }

    private void replay(long last) throws IOException {
        boolean more = true;
        while (more) {
            try (Segments.Open segment = segments.open(end.segment(), false)) {
                more = replaySegment(segment.scanner(), last);
            }
        }
    }

    /** Returns true if the log goes on in the next segment. */
    private boolean replaySegment(FrameScanner scanner, long last) throws IOException {
        RecordAssembler assembler = new RecordAssembler();
        stop = end;
        unvouchedOffset = end.offset();
        long latestOffset = end.offset();
        long lastSynced = -1;
        while (stop.sequence() <= last) {
            Frame frame = scanner.frameAt(stop.offset());
            if (frame == null || frame.sequence() != stop.sequence()) {
                break;
            }
            if (frame.synced() != lastSynced) {
                lastSynced = frame.synced();
                unvouchedOffset = latestOffset;
                latestOffset = stop.offset();
            }
            if (frame.kind() == Frame.NEXT_SEGMENT) {
                // A link to a blank segment may not be durable yet. To treat it as torn loses nothing.
                if (last == Long.MAX_VALUE && isBlank(stop.segment() + 1)) {
                    break;
                }
                end = stop.nextSegment();
                return true;
            }
            assembler.add(frame, scanner.payload(stop.offset(), frame), record -> records.accept(end, record));
            stop = stop.after(frame.span(), 1);
            if (!frame.leavesRecordOpen()) {
                end = stop;
            }
        }
        return false;
    }

    private boolean isBlank(int number) throws IOException {
        try (Segments.Open segment = segments.open(number, false)) {
            return segment.scanner().isBlank();
        }
    }

    /** After a failed sync the kernel may serve these bytes from pages that it will never write unless they are dirtied. */
    private void rewriteUnvouched(DiskFile file) throws IOException {
        byte[] bytes = new byte[(int) Math.min(Frame.MAX_PAYLOAD, end.offset() - unvouchedOffset)];
        for (long offset = unvouchedOffset; offset < end.offset(); offset += bytes.length) {
            int length = (int) Math.min(bytes.length, end.offset() - offset);
            file.read(offset, bytes, 0, length);
            file.write(offset, bytes, 0, length);
        }
    }

    private RuntimeException damage() {
        return Damage.at(
                segments.describe(stop.segment()), stop.offset(), "a record that had been synced fails its checks");
    }
}
