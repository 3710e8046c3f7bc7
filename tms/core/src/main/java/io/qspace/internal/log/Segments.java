package io.qspace.internal.log;

import io.qspace.internal.disk.Disk;
import io.qspace.internal.disk.DiskFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;

/** Names, creates, opens and deletes the log's files, and knows their sizes. Thread-safe. */
public final class Segments {
    private static final String SUFFIX = ".log";
    private static final Pattern NAME = Pattern.compile("[01][0-9]{9}\\.log");
    private static final String UNFINISHED = "segment.tmp";
    private static final int SMALLEST_BYTES = 256 * 1024;
    /** One page. Linux caches a larger write in a larger unit, which makes every later sync of a part of it dearer. */
    private static final int ZEROS_BYTES = 4096;

    /** A commit's sync waits behind whatever the disk has been given, so a new segment is synced in steps. */
    private static final int ZEROS_PER_SYNC_BYTES = 1 << 20;

    private final Disk disk;
    private final UUID space;
    private final long fullBytes;
    private final RandomGenerator random;
    private final NavigableMap<Integer, Long> capacities = new ConcurrentSkipListMap<>();
    private volatile Tail tail;
    private boolean closed;

    /** An open segment. */
    record Open(DiskFile file, long salt, String path) implements Closeable {
        FrameScanner scanner() throws IOException {
            return new FrameScanner(file, salt);
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }

    /** Takes stock of a directory. */
    public Segments(Disk disk, UUID space, int fullBytes, RandomGenerator random) throws IOException {
        this.disk = disk;
        this.space = space;
        this.fullBytes = fullBytes;
        this.random = random;
        for (int number : list(disk)) {
            try (DiskFile file = disk.openForReading(nameOf(number))) {
                capacities.put(number, file.length());
            }
        }
        tail = new Tail(capacities);
    }

    /** Tells whether a directory's log was ever written to, or is no more than a creation that was cut short. */
    public static boolean holdRecords(Disk disk) throws IOException {
        List<Integer> numbers = list(disk);
        if (!numbers.equals(List.of(Position.START.segment()))) {
            return !numbers.isEmpty();
        }
        try (DiskFile file = disk.openForReading(nameOf(Position.START.segment()))) {
            return !new FrameScanner(file, 0).isBlank();
        }
    }

    /** Returns a live view of the segments' numbers. */
    public NavigableSet<Integer> numbers() {
        return Collections.unmodifiableNavigableSet(capacities.navigableKeySet());
    }

    /** Returns a segment's size or, if it is yet to be created, the least that it will have. */
    public long capacityOf(int number) {
        long recent = tail.capacityOf(number);
        return recent != 0 ? recent : capacities.getOrDefault(number, smallestBytes());
    }

    public long smallestBytes() {
        return Math.min(SMALLEST_BYTES, fullBytes);
    }

    public String describe(int number) {
        return disk.describe(nameOf(number));
    }

    /** Starts a log, in place of any creation that was cut short. */
    public void createFirst() throws IOException {
        create(Position.START.segment(), smallestBytes());
    }

    long bytesAfter(int number) {
        return tail.bytesAfter(number);
    }

    int newest() {
        return tail.newest();
    }

    /**
     * Adds a segment of at least this size. Sizes double up to the full one, so that a small space stays small, and
     * shrink as the disk fills, so that its last room is not tied up in one piece.
     */
    synchronized void createNext(long leastBytes) throws IOException {
        if (closed) {
            throw new IOException("The log is closed");
        }
        long least = Math.max(leastBytes, smallestBytes());
        long wanted = Math.min(Math.min(2 * capacityOf(newest()), fullBytes), disk.usableBytes() / 8);
        try {
            create(newest() + 1, Math.max(wanted, least));
        } catch (IOException e) {
            if (wanted <= least) {
                throw e;
            }
            create(newest() + 1, least);
        }
    }

    /** Waits for a creation under way and allows no other, since the directory may be about to get a new owner. */
    synchronized void close() {
        closed = true;
    }

    void delete(int number) throws IOException {
        disk.delete(nameOf(number));
        note(() -> capacities.remove(number));
    }

    Open open(int number, boolean forWriting) throws IOException {
        String path = describe(number);
        DiskFile file = openFile(disk, nameOf(number), forWriting);
        try {
            FileHeader header = FileHeader.read(file, path, FileHeader.SEGMENT);
            Optional<String> mismatch = header.mismatchWith(space, number);
            if (mismatch.isPresent()) {
                throw Damage.at(path, 0, mismatch.get());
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

    static DiskFile openFile(Disk disk, String name, boolean forWriting) throws IOException {
        try {
            return forWriting ? disk.openForWriting(name) : disk.openForReading(name);
        } catch (NoSuchFileException e) {
            throw Damage.missing(disk.describe(name));
        }
    }

    /** Reports damage to a segment's header or length. */
    public void check(int number) throws IOException {
        open(number, false).close();
    }

    /** Blanks the rest of a segment, in a log that is not open. */
    public void eraseFrom(Position position) throws IOException {
        try (Open segment = open(position.segment(), true)) {
            erase(segment.file(), position.offset(), segment.scanner().endOfData(position.offset()));
        }
    }

    /** Returns a reader of this log's records. */
    public RecordReader reader() {
        return new RecordReader(number -> open(number, false));
    }

    void syncDirectory() throws IOException {
        disk.syncDirectory();
    }

    static void erase(DiskFile file, long from, long to) throws IOException {
        byte[] zeros = new byte[ZEROS_BYTES];
        for (long offset = from; offset < to; ) {
            int toEndOfPage = (int) Math.min(ZEROS_BYTES - offset % ZEROS_BYTES, to - offset);
            file.write(offset, zeros, 0, toEndOfPage);
            offset += toEndOfPage;
        }
    }

    /** Zeros leave a later sync no size or extent to record, and the file gets its name only once it is whole. */
    private void create(int number, long bytes) throws IOException {
        try {
            try (DiskFile file = disk.create(UNFINISHED)) {
                new FileHeader(FileHeader.SEGMENT, space, number, random.nextLong(), bytes).write(file);
                for (long from = FileHeader.BYTES; from < bytes; from += ZEROS_PER_SYNC_BYTES) {
                    erase(file, from, Math.min(bytes, from + ZEROS_PER_SYNC_BYTES));
                    file.sync();
                }
            }
            disk.rename(UNFINISHED, nameOf(number));
        } catch (IOException e) {
            disk.delete(UNFINISHED);
            throw e;
        }
        disk.syncDirectory();
        note(() -> capacities.put(number, bytes));
    }

    /** Not under this object's monitor, which is held for as long as a segment takes to create. */
    private void note(Runnable change) {
        synchronized (capacities) {
            change.run();
            tail = new Tail(capacities);
        }
    }

    static List<Integer> list(Disk disk) throws IOException {
        return disk.list().stream()
                .filter(NAME.asMatchPredicate())
                .map(name -> Integer.valueOf(name.substring(0, name.length() - SUFFIX.length())))
                .sorted()
                .toList();
    }

    /** Tells whether a file of this name is a segment, or one that was being made. */
    public static boolean owns(String file) {
        return NAME.matcher(file).matches() || file.equals(UNFINISHED);
    }

    public static String nameOf(int number) {
        String digits = Integer.toString(number);
        return "0".repeat(10 - digits.length()) + digits + SUFFIX;
    }
}
