package io.qspace.internal.store;

import io.qspace.internal.disk.Disk;
import io.qspace.internal.log.CheckpointFile;
import io.qspace.internal.log.Segments;
import io.qspace.internal.state.Checkpoint;
import io.qspace.internal.state.CheckpointFormat;
import java.io.IOException;
import java.security.SecureRandom;
import java.time.InstantSource;
import java.util.UUID;
import java.util.random.RandomGenerator;

/** All that an engine takes from the world, so that a test can replay any history from a seed. */
public record Environment(Disk disk, InstantSource clock, RandomGenerator random, int segmentBytes, long cacheBytes) {
    /** Returns the settings of production. */
    public static Environment on(Disk disk) {
        return new Environment(disk, InstantSource.system(), new SecureRandom(), 32 << 20, 8 << 20);
    }

    public Environment withDisk(Disk other) {
        return new Environment(other, clock, random, segmentBytes, cacheBytes);
    }

    Segments segmentsOf(UUID space) throws IOException {
        return new Segments(disk, space, segmentBytes, random);
    }

    UUID randomUuid() {
        long version4 = (random.nextLong() & ~0xf000L) | 0x4000L;
        long variant2 = (random.nextLong() >>> 2) | Long.MIN_VALUE;
        return new UUID(version4, variant2);
    }

    void write(Checkpoint checkpoint, CheckpointFormat.Header header) throws IOException {
        CheckpointFile.write(disk, header.identity().id(), random.nextLong(), sink -> checkpoint.writeTo(header, sink));
    }
}
