package io.qspace.internal.replica;

import io.qspace.internal.disk.LocalDisk;
import io.qspace.internal.log.CheckpointFile;
import io.qspace.internal.log.Segments;
import io.qspace.internal.store.ReplicaFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.ratis.server.protocol.TermIndex;
import org.jspecify.annotations.Nullable;

/**
 * A member's snapshots. Each is a directory, named {@code TERM-INDEX}, of a checkpoint and the segments that it needs.
 * They are hard links to the files of the working copy, so a snapshot takes no time and no room. Thread-safe.
 *
 * <p>The latest snapshot and the shared log after it are all that a member must keep. Its working copy is made afresh
 * from them at each start, and when it has lost the lead.
 */
final class SnapshotShelf {
    static final String DIRECTORY = "snapshots";

    private static final Pattern NAME = Pattern.compile("(\\d{1,18})-(\\d{1,18})");

    /** How long after its last read a snapshot, and the log after it, are kept for a borrower that has not caught up. */
    private static final Duration LOAN = Duration.ofSeconds(30);

    /** Ratis keeps an index of its entries in the heap, so many small ones call for a snapshot too. */
    private static final int ENTRY_WEIGHT_BYTES = 1024;

    private final Path directory;
    private final Path copy;
    private final Map<String, Loan> loans = new HashMap<>();
    private final AtomicLong bytesSinceLast = new AtomicLong();
    private volatile @Nullable TermIndex latest;
    private long previousIndex;

    private record Loan(TermIndex place, long renewedNanos) {}

    /** Takes stock, and deletes what a crash left half made. */
    SnapshotShelf(Path member) throws IOException {
        directory = member.resolve(DIRECTORY);
        copy = member.resolve(ReplicaFiles.COPY);
        LocalDisk.createDirectory(directory);
        latest = Directories.list(directory).stream()
                .flatMap(each -> placeOf(each).stream())
                .max(Comparator.naturalOrder())
                .orElse(null);
        for (Path each : Directories.list(directory)) {
            if (!placeOf(each).equals(latest())) {
                Directories.delete(each);
            }
        }
    }

    Optional<TermIndex> latest() {
        return Optional.ofNullable(latest);
    }

    void noteEntry(int bytes) {
        bytesSinceLast.addAndGet(Math.max(bytes, ENTRY_WEIGHT_BYTES));
    }

    long bytesSinceLast() {
        return bytesSinceLast.get();
    }

    /** Returns an empty directory in which to put a snapshot together. */
    Path workshop(String purpose) throws IOException {
        return Directories.renew(directory.resolve(purpose));
    }

    /** Makes a snapshot of the working copy's checkpoint. */
    void keep(TermIndex place, Set<Integer> segments) throws IOException {
        Path made = workshop("linking");
        Files.createLink(made.resolve(CheckpointFile.NAME), copy.resolve(CheckpointFile.NAME));
        linkSegments(segments, copy, made);
        add(place, made);
        bytesSinceLast.set(0);
    }

    static void linkSegments(Set<Integer> segments, Path from, Path to) throws IOException {
        for (int segment : segments) {
            Files.createLink(to.resolve(Segments.nameOf(segment)), from.resolve(Segments.nameOf(segment)));
        }
    }

    /** Takes a workshop's synced files as the latest snapshot, unless there is one as late. */
    synchronized void add(TermIndex place, Path made) throws IOException {
        long before = latest().map(TermIndex::getIndex).orElse(0L);
        if (place.getIndex() <= before) {
            Directories.delete(made);
            return;
        }
        Directories.sync(made);
        Files.move(made, pathOf(place), StandardCopyOption.ATOMIC_MOVE);
        Directories.sync(directory);
        previousIndex = before;
        latest = place;
    }

    /** Replaces the working copy with the latest snapshot, and returns its place. For the thread that tidies. */
    TermIndex unpack() throws IOException {
        TermIndex place = requireLatest();
        Directories.renew(copy);
        List<Path> files = Directories.list(pathOf(place));
        Optional<Path> lastSegment = files.stream()
                .filter(file -> !file.endsWith(CheckpointFile.NAME))
                .max(Comparator.naturalOrder());
        for (Path file : files) {
            if (lastSegment.equals(Optional.of(file))) {
                // It is about to be erased from the checkpoint on, and written again. The snapshot keeps its own.
                Files.copy(file, copy.resolve(file.getFileName()));
            } else {
                Files.createLink(copy.resolve(file.getFileName()), file);
            }
        }
        bytesSinceLast.set(0);
        return place;
    }

    synchronized TermIndex lendLatest(String borrower) throws IOException {
        TermIndex place = requireLatest();
        loans.put(borrower, new Loan(place, System.nanoTime()));
        return place;
    }

    /** Extends a loan, and returns the snapshot's directory. */
    synchronized Path renewLoan(String borrower, TermIndex place) throws IOException {
        Loan loan = loans.get(borrower);
        if (loan == null || !loan.place().equals(place)) {
            throw new IOException("Snapshot " + place + " is no longer kept");
        }
        loans.put(borrower, new Loan(place, System.nanoTime()));
        return pathOf(place);
    }

    /**
     * Deletes the snapshots that no one needs, and returns the last entry that the shared log can do without. It keeps
     * what lies between the last two snapshots, so that a follower that is a little behind needs none.
     */
    long tidy(Map<String, Long> committedByMember) throws IOException {
        List<Path> unneeded;
        long purgeable;
        synchronized (this) {
            loans.entrySet()
                    .removeIf(loan -> System.nanoTime() - loan.getValue().renewedNanos() > LOAN.toNanos()
                            || committedByMember.getOrDefault(loan.getKey(), 0L)
                                    > loan.getValue().place().getIndex());
            List<TermIndex> lent = loans.values().stream().map(Loan::place).toList();
            unneeded = Directories.list(directory).stream()
                    .filter(each -> placeOf(each)
                            .filter(place -> !place.equals(latest) && !lent.contains(place))
                            .isPresent())
                    .toList();
            purgeable = lent.stream().mapToLong(TermIndex::getIndex).reduce(previousIndex, Math::min);
        }
        for (Path each : unneeded) {
            Directories.delete(each);
        }
        return purgeable;
    }

    private TermIndex requireLatest() throws IOException {
        return latest().orElseThrow(() -> new IOException(directory + " has no snapshot"));
    }

    private Path pathOf(TermIndex place) {
        return directory.resolve(place.getTerm() + "-" + place.getIndex());
    }

    private static Optional<TermIndex> placeOf(Path snapshot) {
        Matcher name = NAME.matcher(String.valueOf(snapshot.getFileName()));
        return name.matches()
                ? Optional.of(TermIndex.valueOf(Long.parseLong(name.group(1)), Long.parseLong(name.group(2))))
                : Optional.empty();
    }
}
