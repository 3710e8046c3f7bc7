package io.qspace.internal.disk;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;

/**
 * Makes one owner of a directory, among processes and among the class loaders of this one.
 *
 * <p>POSIX drops a process's lock when it closes <em>any</em> descriptor of the file, so a second class loader must be
 * refused before it opens the lock file. System properties are the one registry that all loaders share.
 */
public final class DirectoryLock implements Closeable {
    private static final String FILE = "lock";

    private final String claim;
    private final RandomAccessFile file;

    private DirectoryLock(String claim, RandomAccessFile file) {
        this.claim = claim;
        this.file = file;
    }

    /** Takes the lock or throws {@link Reason#SPACE_IN_USE}. The path must be a real one, free of links. */
    public static DirectoryLock acquire(Path directory) throws IOException {
        String claim = "io.qspace.owner:" + directory;
        if (System.getProperties().putIfAbsent(claim, "held") != null) {
            throw inUse(directory, "another copy of QSpace in this JVM", "deploy one copy and share it");
        }
        try {
            return new DirectoryLock(claim, lock(directory));
        } catch (IOException | RuntimeException e) {
            System.clearProperty(claim);
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        try {
            file.close();
        } finally {
            System.clearProperty(claim);
        }
    }

    private static RandomAccessFile lock(Path directory) throws IOException {
        RandomAccessFile file = new RandomAccessFile(directory.resolve(FILE).toFile(), "rw");
        try {
            // A region beyond the text, which Windows would otherwise keep others from reading.
            if (file.getChannel().tryLock(Integer.MAX_VALUE, 1, false) == null) {
                String pid = String.valueOf(file.readLine());
                throw inUse(directory, pid.matches("\\d+") ? "process " + pid : "another process", "stop it first");
            }
            file.setLength(0);
            file.write((ProcessHandle.current().pid() + "\n").getBytes(US_ASCII));
            return file;
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    private static QSpaceException inUse(Path directory, String owner, String advice) {
        return new QSpaceException(
                Reason.SPACE_IN_USE,
                "The space in %s is in use by %s. An embedded space has one owner: %s, or use another directory"
                        .formatted(directory, owner, advice));
    }
}
