package io.qspace.internal.log;

import io.qspace.internal.disk.Disk;
import io.qspace.internal.disk.DiskFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.random.RandomGenerator;

/** Names, creates, opens and deletes the log's files. Thread-safe. */
public final class Segments {
    private static final String SUFFIX = ".log";
    private static final String UNFINISHED = "segment.tmp";
    private static final int FIRST_BYTES = 1 << 20;
    private static final int ZEROS_BYTES = 1 << 16;

    private final Disk disk;
    private final UUID space;
    private final int fullBytes;
    private final RandomGenerator random;

    /** An open segment. */
    record Open(DiskFile file, long salt, String path) implements Closeable {
        @Override
        public void close() throws IOException {
            file.close();
        }
    }

    public Segments(Disk disk, UUID space, int fullBytes, RandomGenerator random) {
        this.disk = disk;
        this.space = space;
        this.fullBytes = fullBytes;
        this.random = random;
    }

    /** Returns the numbers of the segments in a directory, in order. */
    public static List<Integer> list(Disk disk) throws IOException {
        return disk.list().stream()
                .filter(name -> name.matches("[01][0-9]{9}\\.log"))
                .map(name -> Integer.valueOf(name.substring(0, name.length() - SUFFIX.length())))
                .sorted()
                .toList();
    }

    public List<Integer> list() throws IOException {
        return list(disk);
    }

    /** Tells whether a directory's log was ever written to, or is no more than a creation that was cut short. */
    public static boolean holdRecords(Disk disk) throws IOException {
        List<Integer> numbers = list(disk);
        if (!numbers.equals(List.of(1))) {
            return !numbers.isEmpty();
        }
        try (DiskFile file = disk.openForReading(nameOf(1))) {
            return new FrameScanner(file, 0).endOfData(FileHeader.BYTES) > FileHeader.BYTES;
        }
    }

    /** Returns a segment's preallocated size. The first few double, so that a small space stays small. */
    public long capacityOf(int number) {
        return Math.min(fullBytes, (long) FIRST_BYTES << Math.min(number - 1, 16));
    }

    public String describe(int number) {
        return disk.describe(nameOf(number));
    }

    /**
     * Creates a segment. It is filled with zeros, so that a sync has no size or extent to record, and gets its name only
     * once it is whole.
     */
    public synchronized void create(int number) throws IOException {
        try {
            try (DiskFile file = disk.create(UNFINISHED)) {
                new FileHeader(FileHeader.SEGMENT, space, number, random.nextLong(), capacityOf(number)).write(file);
                erase(file, FileHeader.BYTES, capacityOf(number));
                file.sync();
            }
            disk.rename(UNFINISHED, nameOf(number));
        } catch (IOException e) {
            disk.delete(UNFINISHED);
            throw e;
        }
        disk.syncDirectory();
    }

    void delete(int number) throws IOException {
        disk.delete(nameOf(number));
    }

    Open open(int number, boolean forWriting) throws IOException {
        String path = describe(number);
        DiskFile file;
        try {
            file = forWriting ? disk.openForWriting(nameOf(number)) : disk.openForReading(nameOf(number));
        } catch (NoSuchFileException e) {
            throw Damage.missing(path);
        }
        try {
            FileHeader header = FileHeader.read(file, path, FileHeader.SEGMENT);
            if (!header.space().equals(space) || header.number() != number) {
                throw Damage.at(path, 0, "it is segment %d of space %s".formatted(header.number(), header.space()));
            }
            if (file.length() < header.length()) {
                throw Damage.at(path, file.length(), "the file was cut short of its " + header.length() + " bytes");
            }
            return new Open(file, header.salt(), path);
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    void syncDirectory() throws IOException {
        disk.syncDirectory();
    }

    static void erase(DiskFile file, long from, long to) throws IOException {
        byte[] zeros = new byte[(int) Math.min(ZEROS_BYTES, to - from)];
        for (long offset = from; offset < to; offset += zeros.length) {
            file.write(offset, zeros, 0, (int) Math.min(zeros.length, to - offset));
        }
    }

    private static String nameOf(int number) {
        return String.format(Locale.ROOT, "%010d%s", number, SUFFIX);
    }
}
