package io.qspace.internal.log;

import io.qspace.internal.disk.DiskFile;
import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Replays a log and finds its end.
 *
 * <p>The first frame that fails its checks is either the torn tail of a crash or damage. It is damage if a later frame
 * says that it had been synced, or if a later segment was written to. Nothing is changed until that is ruled out.
 */
final class LogRecovery {
    private final Segments segments;
    private final BiConsumer<Position, byte[]> replay;

    /** Just past the last whole record. */
    private Position end;

    /** The sequence number of the first frame that is missing or bad. */
    private long firstBad;

    private long firstBadOffset;

    /** Where the frames begin that no later frame vouches for. */
    private long lastBatchOffset;

    LogRecovery(Segments segments, Position from, BiConsumer<Position, byte[]> replay) {
        this.segments = segments;
        this.end = from;
        this.replay = replay;
    }

    /** Replays every record, and returns where the next one goes. Only reads. */
    Position replay() throws IOException {
        boolean more = true;
        while (more) {
            try (Segments.Open segment = segments.open(end.segment(), false)) {
                FrameScanner scanner = new FrameScanner(segment.file(), segment.salt());
                more = replaySegment(scanner);
                if (!more && scanner.vouchesFor(firstBad, firstBadOffset, scanner.endOfData(firstBadOffset))) {
                    throw damage("a record that had been synced fails its checksum");
                }
            }
        }
        for (int spare : spares()) {
            try (Segments.Open segment = segments.open(spare, false)) {
                if (new FrameScanner(segment.file(), segment.salt()).endOfData(FileHeader.BYTES) > FileHeader.BYTES) {
                    throw damage("the log breaks off here, yet goes on in " + segment.path());
                }
            }
        }
        return end;
    }

    /** Erases what lies beyond the end, and makes what was replayed durable before anything is built on it. */
    void repair() throws IOException {
        try (Segments.Open segment = segments.open(end.segment(), true)) {
            DiskFile file = segment.file();
            Segments.erase(file, end.offset(), new FrameScanner(file, segment.salt()).endOfData(end.offset()));
            rewriteLastBatch(file);
            file.sync();
        }
        // Only now, because what was erased may have been the link to a spare.
        for (int spare : spares()) {
            segments.delete(spare);
        }
        segments.syncDirectory();
    }

    /** Returns true if the log goes on in the next segment. */
    private boolean replaySegment(FrameScanner scanner) throws IOException {
        RecordAssembler assembler = new RecordAssembler();
        Position at = end;
        lastBatchOffset = at.offset();
        long lastSynced = -1;
        while (true) {
            Frame frame = scanner.frameAt(at.offset());
            if (frame == null || frame.sequence() != at.sequence()) {
                firstBad = at.sequence();
                firstBadOffset = at.offset();
                return false;
            }
            if (frame.synced() != lastSynced) {
                lastSynced = frame.synced();
                lastBatchOffset = at.offset();
            }
            switch (frame.kind()) {
                case Frame.PART -> assembler.addPart(scanner.payload(at.offset(), frame));
                case Frame.RECORD -> replay.accept(end, assembler.finish(scanner.payload(at.offset(), frame)));
                case Frame.NEXT_SEGMENT -> {
                    if (isBlank(at.segment() + 1)) {
                        // The link itself may not be durable yet. Treating it as torn loses nothing.
                        firstBad = at.sequence();
                        firstBadOffset = at.offset();
                        return false;
                    }
                    end = at.nextSegment();
                    return true;
                }
                default -> {}
            }
            at = at.after(frame.span(), 1);
            if (frame.kind() != Frame.PART) {
                end = at;
            }
        }
    }

    private boolean isBlank(int number) throws IOException {
        try (Segments.Open segment = segments.open(number, false)) {
            FrameScanner scanner = new FrameScanner(segment.file(), segment.salt());
            return scanner.frameAt(FileHeader.BYTES) == null && scanner.endOfData(FileHeader.BYTES) == FileHeader.BYTES;
        }
    }

    /** After a failed sync the kernel may serve these bytes from pages that it will never write unless they are dirtied. */
    private void rewriteLastBatch(DiskFile file) throws IOException {
        byte[] bytes = new byte[(int) Math.min(Frame.MAX_PAYLOAD, end.offset() - lastBatchOffset)];
        for (long offset = lastBatchOffset; offset < end.offset(); offset += bytes.length) {
            int length = (int) Math.min(bytes.length, end.offset() - offset);
            file.read(offset, bytes, 0, length);
            file.write(offset, bytes, 0, length);
        }
    }

    private List<Integer> spares() throws IOException {
        return segments.list().stream().filter(number -> number > end.segment()).toList();
    }

    private RuntimeException damage(String problem) {
        return Damage.at(segments.describe(end.segment()), firstBadOffset, problem);
    }
}
