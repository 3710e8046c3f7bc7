package io.qspace.internal.space;

import io.qspace.internal.disk.Disk;
import java.security.SecureRandom;
import java.time.InstantSource;
import java.util.random.RandomGenerator;

/** All that an engine takes from the world, so that a test can replay any history from a seed. */
public record Environment(Disk disk, InstantSource clock, RandomGenerator random, int segmentBytes, long cacheBytes) {
    /** Returns the settings of production. */
    public static Environment on(Disk disk) {
        return new Environment(disk, InstantSource.system(), new SecureRandom(), 32 << 20, 8 << 20);
    }
}
