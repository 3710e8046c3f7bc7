package io.qspace.internal.space;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.log.Log;
import io.qspace.internal.port.Command.Findings;
import io.qspace.internal.port.Command.SpaceStatus;
import io.qspace.internal.state.Checkpoint;
import io.qspace.internal.store.Environment;
import io.qspace.internal.store.SpaceCopy;
import io.qspace.internal.store.Verifier;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Backs up and verifies the files of a running space. Commits go on meanwhile; only the deletion of segments waits. */
final class LiveFiles {
    private final Engine engine;
    private final Log log;

    private record Moment(Checkpoint checkpoint, SpaceStatus status) {}

    LiveFiles(Engine engine) {
        this.engine = engine;
        this.log = engine.storage.log();
    }

    Findings verify() {
        try {
            if (engine.storage.replica()) {
                // Only its checkpoint says which bodies a replica needs.
                engine.checkpoint();
            }
            return engine.reclaimer.keepingSegments(
                    () -> Verifier.verifyRunning(engine.storage.environment(), log::synced));
        } catch (IOException e) {
            throw new QSpaceException(
                    Reason.UNAVAILABLE, "The space's files cannot be read: " + e + "; check the disk", e);
        }
    }

    /** The copy is the state at one instant, which is all that was acknowledged by then. */
    SpaceStatus backUp(String directory, String who) {
        try {
            Environment target = engine.storage.environment().withDisk(SpaceCopy.targetAt(Path.of(directory)));
            SpaceStatus status = engine.reclaimer.keepingSegments(() -> copyTo(target));
            engine.audit.commit(new Audit.Deed(who, "Backed up to " + directory));
            return status;
        } catch (IOException | InvalidPathException e) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "Cannot back up to %s: %s; name a directory that the space's owner can write, with room for it"
                            .formatted(directory, e),
                    e);
        }
    }

    private SpaceStatus copyTo(Environment target) throws IOException {
        Moment moment = engine.guard.call(() -> new Moment(new Checkpoint(engine.state), engine.status()));
        SpaceCopy.write(
                moment.checkpoint(),
                body -> log.read(body.location(), body.size(), body::matches),
                engine.identity(),
                true,
                target);
        return moment.status();
    }
}
