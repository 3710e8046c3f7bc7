package io.qspace.internal.replica;

import io.qspace.internal.disk.LocalDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.ratis.util.FileUtils;

/** Work on whole directories. */
final class Directories {
    private Directories() {}

    /** Returns a directory's files in the order of their names, or none if it is missing. */
    static List<Path> list(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.sorted().toList();
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }

    /** Returns the directory, empty. */
    static Path renew(Path directory) throws IOException {
        delete(directory);
        LocalDisk.createDirectory(directory);
        return directory;
    }

    static void delete(Path directory) throws IOException {
        if (Files.exists(directory)) {
            FileUtils.deleteFully(directory);
        }
    }

    static void sync(Path directory) throws IOException {
        new LocalDisk(directory).syncDirectory();
    }
}
