package io.qspace.internal.disk;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;

/**
 * Keeps a stopped space stopped while its files are read, and writes nothing, so it works on a read-only volume. An owner
 * that starts meanwhile waits as it would for a tool.
 */
public final class ReadingLock {
    private ReadingLock() {}

    /** Returns the lock, or nothing if the space is in use. */
    public static Optional<Closeable> tryAcquire(Path directory) throws IOException {
        Path file = directory.resolve(DirectoryLock.FILE);
        if (!Files.exists(file)) {
            return Optional.of(() -> {});
        }
        if (DirectoryLock.isClaimedInThisJvm(directory.toRealPath())) {
            return Optional.empty();
        }
        FileChannel channel = FileChannel.open(file, StandardOpenOption.READ);
        try {
            if (channel.tryLock(DirectoryLock.FILES, 1, true) != null) {
                return Optional.of(channel);
            }
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
        channel.close();
        return Optional.empty();
    }
}
