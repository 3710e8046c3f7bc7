package io.qspace.internal.embedded;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.disk.LocalDisk;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.SpaceProvider;
import io.qspace.internal.port.SpaceUrl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Turns {@code qspace:file:DIR} into a hold on the space in that directory. */
public final class FileSpaceProvider implements SpaceProvider {
    private static final String PREFIX = "file:";

    @Override
    public boolean handles(SpaceUrl url) {
        return url.location().startsWith(PREFIX);
    }

    @Override
    public Space open(SpaceUrl url) {
        return open(url, false);
    }

    /**
     * Opens a stopped space for a short job: with no listener, and so that an owner that starts meanwhile waits. Throws
     * {@link Reason#SPACE_IN_USE} at once if another process or class loader has it open.
     */
    public Space openAsTool(SpaceUrl url) {
        return open(url, true);
    }

    /** Returns what a listener needs to serve a space that this provider opened, across any reopening of its engine. */
    public static Sessions guestsOf(Space embedded) {
        return ((EmbeddedSpace) embedded).guests();
    }

    /** Refuses a space that has another name than its URL says. */
    public static void requireName(SpaceUrl url, SpaceIdentity identity) {
        if (!url.name().orElse(identity.name()).equals(identity.name())) {
            throw new QSpaceException(
                    Reason.INVALID_URL,
                    "Cannot use URL '%s': the space there is named %s; mend the name or the location"
                            .formatted(url, identity.name()));
        }
    }

    private static Space open(SpaceUrl url, boolean asTool) {
        Path directory = directoryOf(url);
        try {
            if (Files.exists(directory) && !Files.isDirectory(directory)) {
                throw new QSpaceException(
                        Reason.INVALID_URL,
                        "Cannot use URL '%s': %s is a file; name a directory".formatted(url, directory));
            }
            if (url.mustExist()) {
                SharedEngine.requireSpaceIn(directory);
            }
            LocalDisk.createDirectory(directory);
            return new EmbeddedSpace(SharedEngine.of(directory.toRealPath()), url, asTool);
        } catch (IOException e) {
            throw SharedEngine.cannotOpen(directory, e);
        }
    }

    /** Returns the absolute path that a {@code qspace:file:} URL names. */
    public static Path directoryOf(SpaceUrl url) {
        try {
            return Path.of(url.location().substring(PREFIX.length())).toAbsolutePath();
        } catch (InvalidPathException e) {
            throw new QSpaceException(
                    Reason.INVALID_URL, "Cannot use URL '%s': %s; mend the path".formatted(url, e.getReason()), e);
        }
    }
}
