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

    /** Returns the id of the space, as the oldest segment with a readable header has it. */
    public Optional<UUID> space() throws IOException {
        for (int number : numbers) {
            Optional<FileHeader> header = headerOf(number);
            if (header.isPresent()) {
                return header.map(FileHeader::space);
            }
        }
        return Optional.empty();
    }

    /** Returns a reader of a space's records that does not mind a damaged header or a short file. */
    public RecordReader reader(UUID space) {
        return new RecordReader(number -> {
            Optional<String> mismatch = mismatchOf(number, space);
            if (mismatch.isPresent()) {
                throw Damage.at(disk.describe(Segments.nameOf(number)), 0, mismatch.get());
            }
            return open(Segments.nameOf(number));
        });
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
            String path = disk.describe(Segments.nameOf(number));
            linked = false;
            if (!numbers.contains(number)) {
                gaps.accept(new Gap(start.location(), true, path + " is missing"));
                continue;
            }
            Optional<String> mismatch = mismatchOf(number, space);
            if (mismatch.isPresent()) {
                gaps.accept(new Gap(start.location(), true, Damage.findingIn(Damage.at(path, 0, mismatch.get()))));
                continue;
            }
            try (Segments.Open segment = open(Segments.nameOf(number))) {
                linked = new Pass(segment, records, gaps).over(start, before, number < newestWritten);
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

    private Optional<String> mismatchOf(int number, UUID space) throws IOException {
        return headerOf(number).flatMap(header -> header.mismatchWith(space, number));
    }

    private Optional<FileHeader> headerOf(int number) throws IOException {
        String name = Segments.nameOf(number);
        try (DiskFile file = new ForgivingFile(Segments.openFile(disk, name, false))) {
            return FileHeader.salvage(file, disk.describe(name));
        }
    }

    private Segments.Open open(String name) throws IOException {
        DiskFile file = new ForgivingFile(Segments.openFile(disk, name, false));
        try {
            Optional<FileHeader> header = FileHeader.salvage(file, disk.describe(name));
            long salt = header.isPresent() ? header.get().salt() : LostSalt.of(file);
            return new Segments.Open(file, salt, disk.describe(name));
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    private record Pass(Segments.Open file, BiConsumer<Position, byte[]> records, Consumer<Gap> gaps) {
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
