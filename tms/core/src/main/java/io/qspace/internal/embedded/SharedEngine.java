package io.qspace.internal.embedded;

import static java.lang.System.Logger.Level.WARNING;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.disk.DirectoryLock;
import io.qspace.internal.disk.LocalDisk;
import io.qspace.internal.log.CheckpointFile;
import io.qspace.internal.log.Segments;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.space.Engine;
import io.qspace.internal.space.Environment;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The one engine of a directory in this class loader: opened for its first user, reopened after a failure, and closed
 * after its last user. Its monitor guards it, so a slow recovery delays no other directory.
 */
final class SharedEngine {
    private static final System.Logger LOG = System.getLogger(SharedEngine.class.getName());
    private static final Map<Path, SharedEngine> BY_DIRECTORY = new ConcurrentHashMap<>();

    private final Path directory;
    private @Nullable DirectoryLock lock;
    private @Nullable Engine engine;
    private int users;

    private SharedEngine(Path directory) {
        this.directory = directory;
    }

    static SharedEngine of(Path realDirectory) {
        return BY_DIRECTORY.computeIfAbsent(realDirectory, SharedEngine::new);
    }

    static void requireSpaceIn(Path directory) throws IOException {
        LocalDisk disk = new LocalDisk(directory);
        if (!Files.isDirectory(directory) || !(CheckpointFile.exists(disk) || Segments.holdRecords(disk))) {
            throw new QSpaceException(
                    Reason.UNKNOWN_SPACE,
                    "There is no space in " + directory + ", and one was expected; check that its volume is mounted");
        }
    }

    static QSpaceException cannotOpen(Path directory, IOException cause) {
        return new QSpaceException(
                Reason.UNAVAILABLE,
                "Cannot open the space in %s: %s; check the path, its permissions and the free disk space"
                        .formatted(directory, cause),
                cause);
    }

    /** Adds a user. A new space gets the name given, else its directory's. */
    synchronized Engine acquire(Optional<String> name) {
        users++;
        try {
            return workingEngine(name);
        } catch (IOException e) {
            release();
            throw cannotOpen(directory, e);
        } catch (RuntimeException | Error e) {
            release();
            throw e;
        }
    }

    /** Opens a session, which is a user until it is closed. */
    synchronized SpaceSession openSession(String principal, boolean autoCreate) {
        Engine working = acquire(Optional.empty());
        try {
            return working.openSession(principal, autoCreate, this::release);
        } catch (RuntimeException e) {
            release();
            throw e;
        }
    }

    synchronized void release() {
        if (--users == 0) {
            close(engine);
            engine = null;
            close(lock);
            lock = null;
        }
    }

    private Engine workingEngine(Optional<String> name) throws IOException {
        if (engine != null && engine.isWorking()) {
            return engine;
        }
        if (lock == null) {
            lock = DirectoryLock.acquire(directory);
        } else {
            // A volume that failed and went away must not come back as an empty space.
            close(engine);
            engine = null;
            requireSpaceIn(directory);
        }
        Engine opened = Engine.open(Environment.on(new LocalDisk(directory)), name.orElseGet(this::defaultName));
        opened.startHousekeeping();
        engine = opened;
        return opened;
    }

    private String defaultName() {
        String name = String.valueOf(directory.getFileName()).replaceAll("[^\\p{L}\\p{Nd}._%-]", "_");
        return name.substring(0, Math.min(name.length(), 127));
    }

    /** What was acknowledged is durable already, so a failure here costs only a longer recovery. */
    private void close(@Nullable Closeable part) {
        try {
            if (part != null) {
                part.close();
            }
        } catch (IOException | QSpaceException e) {
            LOG.log(
                    WARNING,
                    "The space in " + directory + " did not close cleanly, and will recover when next opened",
                    e);
        }
    }
}
