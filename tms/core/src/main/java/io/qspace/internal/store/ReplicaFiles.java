package io.qspace.internal.store;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.disk.Disk;
import io.qspace.internal.log.CheckpointFile;
import io.qspace.internal.log.Log;
import io.qspace.internal.log.Position;
import io.qspace.internal.log.Segments;
import io.qspace.internal.state.Checkpoint;
import io.qspace.internal.state.CheckpointFormat.Header;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;

/**
 * The files of one member of a replicated space. Its segments hold only bodies, since the records are in the shared log.
 * Its checkpoints are marked as backups, so they can be restored, but never run by themselves.
 */
public final class ReplicaFiles {
    /** The file by which a member's directory is known. */
    public static final String MARKER = "replica";

    /** The subdirectory with the checkpoint and segments that a member works on. */
    public static final String COPY = "copy";

    private ReplicaFiles() {}

    /** Keeps a member's directory from being taken for a space, or for an empty directory. */
    public static void refuseMember(Disk disk) throws IOException {
        if (disk.list().contains(MARKER)) {
            throw new QSpaceException(
                    Reason.UNKNOWN_SPACE,
                    ("%s holds one member of a replicated space. Start it with qspace serve --replica, and use the space"
                                    + " at its qspace:// URL. To verify or restore the member's own copy, stop it and name %s")
                            .formatted(disk.describe(""), disk.describe(COPY)));
        }
    }

    /** Opens the files as of their checkpoint. The bodies that were written after it are erased. */
    public static Storage open(Environment environment) throws IOException {
        Loaded loaded = Loaded.checkpointOf(environment.disk());
        Header header = loaded.header();
        Segments segments = environment.segmentsOf(header.identity().id());
        segments.eraseFrom(header.replayFrom());
        CheckpointFile.deleteUnfinished(environment.disk());
        Log log = loaded.replayAll(segments).reopen();
        return new Storage(environment, header.identity(), loaded.state(), segments, log, header.replayFrom(), true);
    }

    /** Writes a replica's checkpoint of a single space that has just been opened, and returns the segments that it needs. */
    public static Set<Integer> writeFirstCheckpoint(Storage single, Disk target) throws IOException {
        Position end = single.log().end();
        single.environment()
                .withDisk(target)
                .write(new Checkpoint(single.state()), new Header(single.identity(), end, true));
        Set<Integer> needed =
                new HashSet<>(single.state().bodies().liveBytesBySegment().keySet());
        needed.add(end.segment());
        return needed;
    }
}
