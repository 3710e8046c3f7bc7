package io.qspace.internal.embedded;

import static java.lang.System.Logger.Level.WARNING;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.disk.DirectoryLock;
import io.qspace.internal.disk.LocalDisk;
import io.qspace.internal.log.CheckpointFile;
import io.qspace.internal.log.Segments;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.space.Engine;
import io.qspace.internal.store.Environment;
import io.qspace.internal.store.ReplicaFiles;
import io.qspace.internal.store.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The one engine of a directory in this class loader: opened for its first user, reopened after a failure, and closed
 * after its last user. Its own mutex guards it, so a slow recovery delays no other directory.
 *
 * <p>While all its users have been tools, it locks the directory as a tool, does not listen, and starts no attendant.
 */
final class SharedEngine {
    private static final System.Logger LOG = System.getLogger(SharedEngine.class.getName());
    private static final Map<Path, SharedEngine> BY_DIRECTORY = new ConcurrentHashMap<>();

    private final Path directory;
    private final ReentrantLock mutex = new ReentrantLock();
    private @Nullable DirectoryLock lock;
    private boolean owner;
    private @Nullable Closeable listener;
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
        if (Files.isDirectory(directory)) {
            ReplicaFiles.refuseMember(disk);
        }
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
    Engine acquire(Optional<String> name, boolean asTool) {
        mutex.lock();
        try {
            users++;
            Engine working = workingEngine(name, asTool);
            if (!asTool && listener == null) {
                listener = Listeners.start(directory, guests());
            }
            return working;
        } catch (RuntimeException | Error e) {
            release();
            throw e;
        } finally {
            mutex.unlock();
        }
    }

    /** Opens a session, which is a user until it is closed. */
    SpaceSession openSession(Caller caller, boolean autoCreate, boolean asTool) {
        Engine working = acquire(Optional.empty(), asTool);
        try {
            return working.openSession(caller, autoCreate, this::release);
        } catch (RuntimeException e) {
            release();
            throw e;
        }
    }

    Sessions guests() {
        return new Sessions() {
            @Override
            public SpaceSession open(Caller caller, boolean autoCreate) {
                return openGuestSession(caller, autoCreate);
            }

            @Override
            public Sessions serving() {
                return engineForGuest().attendants().sessions();
            }
        };
    }

    void release() {
        mutex.lock();
        try {
            if (--users == 0) {
                close(listener);
                listener = null;
                closeEngine();
                close(lock);
                lock = null;
            }
        } finally {
            mutex.unlock();
        }
    }

    /**
     * A guest is no user, so that a tool cannot keep the owner from stopping. The owner holds the mutex while it waits
     * for the listener's threads, and interrupts those that wait here.
     */
    private SpaceSession openGuestSession(Caller caller, boolean autoCreate) {
        // Outside the mutex, since a password takes long to check.
        return engineForGuest().openSession(caller, autoCreate, () -> {});
    }

    private Engine engineForGuest() {
        try {
            mutex.lockInterruptibly();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new QSpaceException(Reason.INTERRUPTED, "Interrupted while opening the space in " + directory, e);
        }
        try {
            if (users == 0) {
                throw new QSpaceException(Reason.UNAVAILABLE, "The space in " + directory + " was closed; try again");
            }
            return workingEngine(Optional.empty(), false);
        } finally {
            mutex.unlock();
        }
    }

    private Engine workingEngine(Optional<String> name, boolean asTool) {
        try {
            boolean wasOpen = lock != null;
            lockDirectory(asTool);
            if (engine != null && engine.isWorking()) {
                return served(engine);
            }
            if (wasOpen) {
                // A volume that failed and went away must not come back as an empty space.
                closeEngine();
                requireSpaceIn(directory);
            }
            Engine opened = Engine.open(
                    Environment.on(new LocalDisk(directory)), name.orElseGet(() -> Storage.defaultName(directory)));
            opened.startHousekeeping();
            engine = opened;
            return served(opened);
        } catch (IOException e) {
            throw cannotOpen(directory, e);
        }
    }

    private Engine served(Engine working) {
        if (owner) {
            working.attendants().start();
        }
        return working;
    }

    private void closeEngine() {
        close(engine);
        engine = null;
    }

    private void lockDirectory(boolean asTool) throws IOException {
        if (lock == null) {
            lock = asTool ? DirectoryLock.acquireAsTool(directory) : DirectoryLock.acquire(directory);
            owner = !asTool;
        } else if (!asTool && !owner) {
            lock.promote();
            owner = true;
        }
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
