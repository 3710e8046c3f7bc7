package io.qspace.internal.log;

import io.qspace.internal.disk.Disk;
import io.qspace.internal.disk.DiskFile;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Reads whatever can be read of a space's files, stepping over damage and saying where it is. Never writes. */
public final class LogSurvey {
    private final Disk disk;
    private final List<Integer> numbers;

    /** A stretch of the log that cannot be read, and a sentence about it. */
    public record Gap(long location, boolean wholeSegment, String finding) {}

    public LogSurvey(Disk disk) throws IOException {
        this.disk = disk;
        this.numbers = Segments.list(disk);
    }

    /** Returns the start of the oldest segment. */
    public Position start() {
        return new Position(numbers.isEmpty() ? Position.START.segment() : numbers.get(0), FileHeader.BYTES, 0);
    }

    /** Returns the id of the space, as its oldest segment has it. */
    public Optional<UUID> space() throws IOException {
        if (numbers.isEmpty()) {
            return Optional.empty();
        }
        String name = Segments.nameOf(numbers.get(0));
        try (DiskFile file = new ForgivingFile(disk.openForReading(name))) {
            return Optional.of(FileHeader.salvage(file, disk.describe(name)).space());
        }
    }

    /** Returns a reader that does not mind a damaged header or a short file. */
    public RecordReader reader() {
        return new RecordReader(number -> open(Segments.nameOf(number)));
    }

    /** Hands over every readable record of a space, and every gap, from a position up to a location. */
    public void scan(UUID space, Position from, long before, BiConsumer<Position, byte[]> records, Consumer<Gap> gaps)
            throws IOException {
        int newestWritten = newestWritten();
        boolean linked = true;
        for (int number = from.segment(); linked || number <= newestWritten; number++) {
            Position start = number == from.segment() ? from : new Position(number, FileHeader.BYTES, 0);
            if (start.location() >= before) {
                return;
            }
            if (numbers.contains(number)) {
                try (Segments.Open segment = open(Segments.nameOf(number))) {
                    Pass pass = new Pass(segment, records, gaps);
                    linked = pass.checkPlace(space, start) && pass.over(start, before, number < newestWritten);
                }
            } else {
                gaps.accept(new Gap(start.location(), true, disk.describe(Segments.nameOf(number)) + " is missing"));
                linked = false;
            }
        }
    }

    /** Hands over every readable block of the checkpoint. */
    public void scanCheckpoint(Consumer<byte[]> blocks) throws IOException {
        if (CheckpointFile.exists(disk)) {
            try (Segments.Open file = open(CheckpointFile.NAME)) {
                new Pass(file, (position, block) -> blocks.accept(block), gap -> {})
                        .over(Position.START, Long.MAX_VALUE, false);
            }
        }
    }

    private int newestWritten() throws IOException {
        for (int i = numbers.size() - 1; i >= 0; i--) {
            try (Segments.Open segment = open(Segments.nameOf(numbers.get(i)))) {
                if (!segment.scanner().isBlank()) {
                    return numbers.get(i);
                }
            }
        }
        return 0;
    }

    private Segments.Open open(String name) throws IOException {
        DiskFile file = new ForgivingFile(Segments.openFile(disk, name, false));
        try {
            return new Segments.Open(
                    file, FileHeader.salvage(file, disk.describe(name)).salt(), disk.describe(name));
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    private record Pass(Segments.Open file, BiConsumer<Position, byte[]> records, Consumer<Gap> gaps) {
        /** Returns false if the file is known to be another segment, whose records would pass for this one's. */
        boolean checkPlace(UUID space, Position start) throws IOException {
            Optional<FileHeader> other = FileHeader.ifIntact(file.file(), file.path())
                    .filter(header -> !header.space().equals(space) || header.number() != start.segment());
            other.ifPresent(
                    header -> report(start, "it is segment %d of space %s".formatted(header.number(), header.space())));
            return other.isEmpty();
        }

        /** Returns true if the file ends in a link to the next. */
        boolean over(Position start, long before, boolean mustLink) throws IOException {
            FrameScanner scanner = file.scanner();
            RecordAssembler assembler = new RecordAssembler();
            Position record = start;
            Position at = start;
            while (at.location() < before) {
                Frame frame = scanner.frameAt(at.offset());
                if (frame == null) {
                    long end = scanner.endOfData(at.offset());
                    long next = scanner.nextFrame(at.offset(), end);
                    if (next == end) {
                        if (end > at.offset() || mustLink) {
                            report(at, "nothing after this can be read");
                        }
                        return false;
                    }
                    report(at, (next - at.offset()) + " bytes cannot be read");
                    assembler = new RecordAssembler();
                    at = at.after(next - at.offset(), 0);
                } else if (frame.kind() == Frame.NEXT_SEGMENT) {
                    return true;
                } else {
                    Position begun = frame.kind() <= Frame.FIRST ? at : record;
                    assembler.add(frame, scanner.payload(at.offset(), frame), bytes -> records.accept(begun, bytes));
                    record = begun;
                    at = at.after(frame.span(), 1);
                }
            }
            return false;
        }

        private void report(Position at, String problem) {
            gaps.accept(new Gap(at.location(), false, Damage.findingIn(Damage.at(file.path(), at.offset(), problem))));
        }
    }
}
