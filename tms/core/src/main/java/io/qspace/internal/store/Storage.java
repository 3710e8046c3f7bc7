package io.qspace.internal.store;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.disk.Disk;
import io.qspace.internal.log.CheckpointFile;
import io.qspace.internal.log.Log;
import io.qspace.internal.log.LogRecovery;
import io.qspace.internal.log.Position;
import io.qspace.internal.log.Segments;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.state.Checkpoint;
import io.qspace.internal.state.CheckpointFormat.Header;
import io.qspace.internal.state.SpaceState;
import java.io.IOException;
import java.nio.file.Path;

/** A space's files, opened for writing, and the state that they held. A replica's come from {@link ReplicaFiles}. */
public record Storage(
        Environment environment,
        SpaceIdentity identity,
        SpaceState state,
        Segments segments,
        Log log,
        Position checkpointed,
        boolean replica) {

    /** Loads the checkpoint and replays the log after it. A directory with no space gets one of this name. */
    public static Storage open(Environment environment, String nameIfNew) throws IOException {
        Disk disk = environment.disk();
        ReplicaFiles.refuseMember(disk);
        if (!CheckpointFile.exists(disk) && !Segments.holdRecords(disk)) {
            create(environment, nameIfNew);
        }
        Loaded loaded = Loaded.checkpointOf(disk);
        Header header = loaded.header();
        if (header.backup()) {
            throw new QSpaceException(
                    Reason.UNKNOWN_SPACE,
                    "%s holds a backup of space %s, which would repeat its message ids; run qspace restore on it"
                            .formatted(disk.describe(""), header.identity().name()));
        }
        Segments segments = environment.segmentsOf(header.identity().id());
        LogRecovery recovery = loaded.replayAll(segments);
        CheckpointFile.deleteUnfinished(disk);
        Log log = recovery.reopen();
        return new Storage(environment, header.identity(), loaded.state(), segments, log, header.replayFrom(), false);
    }

    /** Returns the name that a new space gets from its directory. */
    public static String defaultName(Path directory) {
        String name = String.valueOf(directory.getFileName()).replaceAll("[^\\p{L}\\p{Nd}._%-]", "_");
        return name.substring(0, Math.min(name.length(), 127));
    }

    public Storage checkpointedAt(Position position) {
        return new Storage(environment, identity, state, segments, log, position, replica);
    }

    /** Replaces the checkpoint. The log must be durable up to the last body in it. */
    public void write(Checkpoint checkpoint, Position replayFrom) throws IOException {
        environment.write(checkpoint, new Header(identity, replayFrom, replica));
    }

    /** The checkpoint comes last, so a creation that is cut short leaves no space, and is begun again. */
    private static void create(Environment environment, String name) throws IOException {
        SpaceIdentity identity = new SpaceIdentity(name, environment.randomUuid(), environment.randomUuid());
        environment.segmentsOf(identity.id()).createFirst();
        environment.write(new Checkpoint(new SpaceState()), new Header(identity, Position.START, false));
    }
}
