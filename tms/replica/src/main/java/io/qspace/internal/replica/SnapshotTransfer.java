package io.qspace.internal.replica;

import io.qspace.internal.disk.Disk;
import io.qspace.internal.disk.DiskFile;
import io.qspace.internal.disk.LocalDisk;
import io.qspace.internal.record.FieldWriter;
import io.qspace.internal.record.Fields;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.apache.ratis.server.protocol.TermIndex;

/**
 * Copies a snapshot from one member to another, a chunk at a time, as stale reads on Ratis's own port.
 *
 * <pre>
 * question   5 borrower, for the latest snapshot;  and for a chunk 1 term, 2 index, 3 file, 4 offset
 * answer     1 term, 2 index, 3 each file: 1 name, 2 length;  or the chunk itself
 * </pre>
 */
final class SnapshotTransfer {
    private static final int CHUNK_BYTES = 1 << 20;

    /** Bounds the dirty pages that a sync of the shared log could get stuck behind. */
    private static final int CHUNKS_BETWEEN_SYNCS = 8;

    private static final Pattern FILE_NAME = Pattern.compile("checkpoint|\\d{10}\\.log");

    /** A snapshot that has arrived and is synced, but is not yet on the shelf. */
    record Fetched(TermIndex place, Path directory) {}

    private record Listed(String name, long length) {}

    private SnapshotTransfer() {}

    /** Gives the lender's answer. */
    static byte[] answer(SnapshotShelf shelf, byte[] bytes) throws IOException {
        Fields question = Fields.of(bytes);
        String borrower = question.text(5);
        if (question.optionalText(3) == null) {
            TermIndex place = shelf.lendLatest(borrower);
            FieldWriter listing = about(place);
            for (Path file : Directories.list(shelf.renewLoan(borrower, place))) {
                long length = Files.size(file);
                listing.nested(
                        3,
                        out -> out.text(1, String.valueOf(file.getFileName())).number(2, length));
            }
            return listing.finish();
        }
        Disk snapshot = new LocalDisk(shelf.renewLoan(borrower, placeIn(question)));
        try (DiskFile file = snapshot.openForReading(checked(question.text(3)))) {
            byte[] chunk = new byte[(int) Math.min(CHUNK_BYTES, file.length() - question.number(4))];
            file.read(question.number(4), chunk, 0, chunk.length);
            return chunk;
        }
    }

    /** Fetches another member's latest snapshot. */
    static Fetched fetch(Colleague lender, String borrower, SnapshotShelf shelf, BooleanSupplier wanted)
            throws IOException {
        Fields listing =
                Fields.of(lender.ask(new FieldWriter().text(5, borrower).finish()));
        TermIndex place = placeIn(listing);
        Path directory = shelf.workshop("fetching");
        for (Listed listed : listing.all(3, file -> new Listed(file.text(1), file.number(2)))) {
            try (DiskFile file = new LocalDisk(directory).create(checked(listed.name()))) {
                for (long offset = 0, chunks = 1; offset < listed.length(); chunks++) {
                    byte[] chunk = lender.ask(about(place)
                            .text(3, listed.name())
                            .number(4, offset)
                            .text(5, borrower)
                            .finish());
                    if (chunk.length == 0 || !wanted.getAsBoolean()) {
                        throw new IOException("The transfer of snapshot " + place + " was cut short");
                    }
                    file.write(offset, chunk, 0, chunk.length);
                    offset += chunk.length;
                    if (chunks % CHUNKS_BETWEEN_SYNCS == 0) {
                        file.sync();
                    }
                }
                file.sync();
            }
        }
        return new Fetched(place, directory);
    }

    private static FieldWriter about(TermIndex place) {
        return new FieldWriter().number(1, place.getTerm()).number(2, place.getIndex());
    }

    private static TermIndex placeIn(Fields fields) {
        return TermIndex.valueOf(fields.number(1), fields.number(2));
    }

    private static String checked(String name) throws IOException {
        if (!FILE_NAME.matcher(name).matches()) {
            throw new IOException("A snapshot has no file of that name");
        }
        return name;
    }
}
