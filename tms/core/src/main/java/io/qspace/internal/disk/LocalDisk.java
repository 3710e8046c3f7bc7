package io.qspace.internal.disk;

import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A real directory.
 *
 * <p>Application threads do the writing, and an interrupt would close a {@code FileChannel} under everyone. So files are
 * read and written as {@link RandomAccessFile}s and synced through {@link AsynchronousFileChannel#force}, which, despite
 * its class, is a plain uninterruptible {@code fdatasync} on the calling thread.
 */
public final class LocalDisk implements Disk {
    private static final boolean POSIX = File.separatorChar == '/';

    private final Path directory;

    public LocalDisk(Path directory) {
        this.directory = directory;
    }

    /** Creates a directory and its missing parents durably, each for its owner alone. */
    public static void createDirectory(Path directory) throws IOException {
        Path parent = directory.toAbsolutePath().getParent();
        if (parent == null || Files.isDirectory(directory)) {
            return;
        }
        createDirectory(parent);
        if (POSIX) {
            Files.createDirectories(
                    directory, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } else {
            Files.createDirectories(directory);
        }
        new LocalDisk(parent).syncDirectory();
    }

    @Override
    public List<String> list() throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.map(file -> String.valueOf(file.getFileName())).toList();
        }
    }

    @Override
    public DiskFile create(String name) throws IOException {
        delete(name);
        Files.createFile(directory.resolve(name));
        return openForWriting(name);
    }

    @Override
    public DiskFile openForWriting(String name) throws IOException {
        Path path = directory.resolve(name);
        AsynchronousFileChannel syncer = AsynchronousFileChannel.open(path, StandardOpenOption.WRITE);
        try {
            return new LocalFile(path, new RandomAccessFile(path.toFile(), "rw"), syncer);
        } catch (IOException e) {
            syncer.close();
            throw e;
        }
    }

    @Override
    public DiskFile openForReading(String name) throws IOException {
        Path path = directory.resolve(name);
        if (Files.notExists(path)) {
            throw new NoSuchFileException(path.toString());
        }
        return new LocalFile(path, new RandomAccessFile(path.toFile(), "r"), null);
    }

    @Override
    public void rename(String from, String to) throws IOException {
        Files.move(directory.resolve(from), directory.resolve(to), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void delete(String name) throws IOException {
        Files.deleteIfExists(directory.resolve(name));
    }

    @Override
    public void syncDirectory() throws IOException {
        // Java cannot open a directory on Windows.
        if (POSIX) {
            try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(directory, StandardOpenOption.READ)) {
                channel.force(true);
            }
        }
    }

    @Override
    public long usableBytes() {
        return directory.toFile().getUsableSpace();
    }

    @Override
    public String describe(String name) {
        return directory.resolve(name).toString();
    }

    private static final class LocalFile implements DiskFile {
        private static final long UNKNOWN = -1;

        private final Path path;
        private final RandomAccessFile file;
        private final @Nullable AsynchronousFileChannel syncer;

        /** The file's pointer, kept here to spare an append its seek. */
        private long pointer;

        LocalFile(Path path, RandomAccessFile file, @Nullable AsynchronousFileChannel syncer) {
            this.path = path;
            this.file = file;
            this.syncer = syncer;
        }

        @Override
        public long length() throws IOException {
            return file.length();
        }

        @Override
        public void read(long position, byte[] into, int offset, int length) throws IOException {
            try {
                moveTo(position);
                file.readFully(into, offset, length);
                pointer = position + length;
            } catch (EOFException e) {
                throw e;
            } catch (IOException e) {
                throw new IOException(
                        "%s fails to give %d bytes at offset %d: %s".formatted(path, length, position, e.getMessage()),
                        e);
            }
        }

        @Override
        public void write(long position, byte[] from, int offset, int length) throws IOException {
            moveTo(position);
            file.write(from, offset, length);
            pointer = position + length;
        }

        @Override
        public void truncate(long length) throws IOException {
            pointer = UNKNOWN;
            file.setLength(length);
        }

        @Override
        public void sync() throws IOException {
            if (syncer == null) {
                throw new IOException("The file is open for reading only");
            }
            syncer.force(false);
        }

        @Override
        public void close() throws IOException {
            try (syncer) {
                file.close();
            }
        }

        /** Leaves the pointer unknown, as it is if the read or write that follows fails. */
        private void moveTo(long position) throws IOException {
            boolean there = pointer == position;
            pointer = UNKNOWN;
            if (!there) {
                file.seek(position);
            }
        }
    }
}
