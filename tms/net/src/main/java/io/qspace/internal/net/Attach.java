package io.qspace.internal.net;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.disk.DirectoryLock;
import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.log.CheckpointFile;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceUrl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Function;

/** How a tool gets at a space, whether it is running or stopped. */
public final class Attach {
    private static final long POLL_MILLIS = 50;

    private Attach() {}

    /** What a tool does when no owner answers. */
    public interface Stopped<T, E extends Exception> {
        T use() throws E;
    }

    /**
     * Reaches a directory's owner through its socket or, if there is none, opens the space here, with no listener. An
     * owner that starts meanwhile waits until the result and its sessions are closed.
     *
     * <p>Waits for up to a minute for another tool to finish, or for an owner that is starting or stopping, and then
     * throws {@link Reason#SPACE_IN_USE}.
     */
    public static Space open(SpaceUrl url) {
        return open(url, DirectoryLock.PATIENCE);
    }

    /** Opens each session with whichever process then owns a directory's space. Never opens the space itself. */
    public static Sessions toOwnerOf(SpaceUrl url) {
        return (caller, autoCreate) -> {
            try {
                return RemoteSpace.connect(url.with("autoCreate", String.valueOf(autoCreate)), caller);
            } catch (IOException e) {
                throw new QSpaceException(Reason.UNAVAILABLE, "No process answers for the space; start its owner", e);
            }
        };
    }

    /** Tells whether {@link #open} found this space with no owner. */
    public static boolean openedHere(SpaceUrl url, Space space) {
        return new FileSpaceProvider().handles(url) && !(space instanceof RemoteSpace);
    }

    static Space open(SpaceUrl url, Duration patience) {
        FileSpaceProvider files = new FileSpaceProvider();
        if (!files.handles(url)) {
            return Space.open(url);
        }
        return reachOr(
                url,
                patience,
                () -> {
                    refuseRootInAnothersSpace(FileSpaceProvider.directoryOf(url));
                    return files.openAsTool(url);
                },
                owner -> owner);
    }

    /**
     * Hands a directory's running space to {@code running}, or else calls {@code stopped}, and waits as {@link #open}
     * does for as long as that throws {@link Reason#SPACE_IN_USE}. Never opens the space itself.
     */
    public static <T, E extends Exception> T reachOr(SpaceUrl url, Stopped<T, E> stopped, Function<Space, T> running)
            throws E {
        return reachOr(url, DirectoryLock.PATIENCE, stopped, running);
    }

    private static <T, E extends Exception> T reachOr(
            SpaceUrl url, Duration patience, Stopped<T, E> stopped, Function<Space, T> running) throws E {
        long deadline = System.nanoTime() + patience.toNanos();
        while (true) {
            IOException silence;
            try {
                return running.apply(RemoteSpace.reach(url));
            } catch (IOException e) {
                silence = e;
            }
            try {
                return stopped.use();
            } catch (QSpaceException e) {
                if (e.reason() != Reason.SPACE_IN_USE) {
                    throw e;
                }
                if (System.nanoTime() - deadline >= 0) {
                    String message = "Waited %d seconds, and no owner answered (%s). %s"
                            .formatted(patience.toSeconds(), silence.getMessage(), e.getMessage());
                    throw new QSpaceException(Reason.SPACE_IN_USE, message, silence);
                }
            }
            pause(url);
        }
    }

    /** Root could open anyone's space, but the files that it made there would then be closed to the owner. */
    private static void refuseRootInAnothersSpace(Path directory) {
        if (!"root".equals(System.getProperty("user.name"))) {
            return;
        }
        String owner;
        try {
            owner = Files.getOwner(directory.resolve(CheckpointFile.NAME)).getName();
        } catch (IOException e) {
            // There is no space yet, or opening it will say what is wrong.
            return;
        }
        if (!owner.equals("root")) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "The space in %s belongs to %s, who could not use the files that root would leave; run this as that user"
                            .formatted(directory, owner));
        }
    }

    private static void pause(SpaceUrl url) {
        try {
            Thread.sleep(POLL_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new QSpaceException(Reason.INTERRUPTED, "Interrupted while waiting for " + url, e);
        }
    }
}
