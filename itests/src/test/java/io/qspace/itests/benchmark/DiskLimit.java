package io.qspace.itests.benchmark;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Random;

/** What the disk allows: writing records to a file that is allocated already, and syncing, with nothing else to do. */
final class DiskLimit {
    /** A 1 KiB body and about what a provider adds to it. */
    private static final int RECORD_BYTES = 1200;

    private DiskLimit() {}

    static double syncsPerSecond(Path directory, int recordsPerSync, int syncs) throws IOException {
        ByteBuffer records = ByteBuffer.allocateDirect(recordsPerSync * RECORD_BYTES);
        Random random = new Random(1);
        while (records.hasRemaining()) {
            records.putLong(random.nextLong());
        }
        try (FileChannel file = FileChannel.open(
                directory.resolve("limit"),
                StandardOpenOption.CREATE,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE)) {
            // A page at a time, which leaves the later syncs cheapest.
            while (file.size() < (long) syncs * records.capacity()) {
                file.write(ByteBuffer.allocate(4096));
            }
            file.position(0).force(true);
            long start = System.nanoTime();
            for (int i = 0; i < syncs; i++) {
                for (records.clear(); records.hasRemaining(); ) {
                    file.write(records);
                }
                file.force(false);
            }
            return syncs / ((System.nanoTime() - start) / 1e9);
        }
    }
}
