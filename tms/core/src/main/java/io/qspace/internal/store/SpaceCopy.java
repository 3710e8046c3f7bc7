package io.qspace.internal.store;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.disk.Disk;
import io.qspace.internal.disk.LocalDisk;
import io.qspace.internal.log.Log;
import io.qspace.internal.log.Position;
import io.qspace.internal.log.Segments;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.state.Bodies;
import io.qspace.internal.state.Checkpoint;
import io.qspace.internal.state.CheckpointFormat.Header;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes a state into an empty directory: a fresh log of its live bodies, each checked on the way, and a checkpoint. */
public final class SpaceCopy {
    private SpaceCopy() {}

    /** Where the copy gets its bodies. */
    public interface BodySource {
        byte[] read(Bodies.Stored body) throws IOException;
    }

    /** Refuses a directory with nothing to copy, before a target is made for it. */
    public static void requireSource(Disk disk) throws IOException {
        Loaded.requireSpaceOn(disk);
    }

    /** Returns the directory for a copy, creating it if need be. */
    public static Disk targetAt(Path directory) throws IOException {
        if (Files.exists(directory) && !Files.isDirectory(directory)) {
            throw new QSpaceException(Reason.INVALID_ARGUMENT, directory + " is a file; name a new or empty directory");
        }
        LocalDisk.createDirectory(directory);
        return new LocalDisk(directory);
    }

    /** Writes the copy durably. If that fails, the directory is left empty. */
    public static void write(
            Checkpoint checkpoint, BodySource source, SpaceIdentity identity, boolean backup, Environment target)
            throws IOException {
        Disk disk = target.disk();
        requireEmpty(disk);
        try {
            Position end = writeBodies(checkpoint.bodies(), source, target.segmentsOf(identity.id()));
            target.write(checkpoint, new Header(identity, end, backup));
        } catch (IOException | RuntimeException e) {
            for (String name : filesIn(disk)) {
                disk.delete(name);
            }
            throw e;
        }
    }

    static void requireEmpty(Disk disk) throws IOException {
        if (!filesIn(disk).isEmpty()) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT, disk.describe("") + " is not empty; name a new or empty directory");
        }
    }

    private static Position writeBodies(Bodies.Snapshot bodies, BodySource source, Segments segments)
            throws IOException {
        try (Log log = Log.create(segments)) {
            for (int slot = bodies.slots().nextSetBit(0);
                    slot >= 0;
                    slot = bodies.slots().nextSetBit(slot + 1)) {
                byte[] record = source.read(bodies.at(slot));
                log.headroom().makeRoom(record.length, 0);
                bodies.locations().set(slot, log.append(record).location());
                log.flushIfLarge();
            }
            log.seal();
            for (int spare : List.copyOf(
                    segments.numbers().tailSet(log.end().segment(), false).descendingSet())) {
                log.delete(spare);
            }
            return log.end();
        }
    }

    /** The root of a fresh volume counts as empty. */
    private static List<String> filesIn(Disk disk) throws IOException {
        return disk.list().stream().filter(name -> !name.equals("lost+found")).toList();
    }
}
