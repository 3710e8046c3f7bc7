package io.qspace.internal.server;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.disk.Disk;
import io.qspace.internal.disk.LocalDisk;
import io.qspace.internal.disk.ReadingLock;
import io.qspace.internal.store.Environment;
import io.qspace.internal.store.SpaceCopy;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Reads the files of a space or backup that no one is running, and writes nothing there. */
final class StoppedSpace {
    private StoppedSpace() {}

    interface Reading<T> {
        T from(Disk disk) throws IOException;
    }

    interface Copying<T> {
        T copy(Disk source, Environment target, String operator) throws IOException;
    }

    /** Returns nothing if the space is in use. */
    static <T> Optional<T> tryRead(Path directory, Reading<T> reading) throws IOException {
        if (!Files.isDirectory(directory)) {
            throw new QSpaceException(Reason.UNKNOWN_SPACE, directory + " is not a directory; check the path");
        }
        Optional<Closeable> lock = ReadingLock.tryAcquire(directory);
        if (lock.isEmpty()) {
            return Optional.empty();
        }
        try (Closeable held = lock.get()) {
            return Optional.of(reading.from(new LocalDisk(directory)));
        }
    }

    static <T> T read(Path directory, Reading<T> reading) throws IOException {
        return tryRead(directory, reading)
                .orElseThrow(() -> new QSpaceException(
                        Reason.SPACE_IN_USE, "The space in " + directory + " is in use; stop its owner first"));
    }

    static <T> T copy(Path source, Path target, Copying<T> copying) throws IOException {
        String operator = System.getProperty("user.name", "");
        return read(source, disk -> {
            SpaceCopy.requireSource(disk);
            return copying.copy(disk, Environment.on(SpaceCopy.targetAt(target)), operator);
        });
    }
}
