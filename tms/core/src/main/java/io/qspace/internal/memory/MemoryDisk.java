package io.qspace.internal.memory;

import io.qspace.internal.disk.Disk;
import io.qspace.internal.disk.DiskFile;
import java.io.EOFException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A directory on the heap. Its monitor guards the names, and each file's its bytes. */
final class MemoryDisk implements Disk {
    private final Map<String, DiskFile> files = new HashMap<>();

    @Override
    public synchronized List<String> list() {
        return List.copyOf(files.keySet());
    }

    @Override
    public synchronized DiskFile create(String name) {
        DiskFile file = new MemoryFile();
        files.put(name, file);
        return file;
    }

    @Override
    public DiskFile openForWriting(String name) throws NoSuchFileException {
        return openForReading(name);
    }

    @Override
    public synchronized DiskFile openForReading(String name) throws NoSuchFileException {
        DiskFile file = files.get(name);
        if (file == null) {
            throw new NoSuchFileException(describe(name));
        }
        return file;
    }

    @Override
    public synchronized void rename(String from, String to) throws NoSuchFileException {
        DiskFile file = openForReading(from);
        files.remove(from);
        files.put(to, file);
    }

    @Override
    public synchronized void delete(String name) {
        files.remove(name);
    }

    @Override
    public void syncDirectory() {}

    /** Only the heap sets a limit, and what is free of it says little before a collection. */
    @Override
    public long usableBytes() {
        return Long.MAX_VALUE / 2;
    }

    @Override
    public String describe(String name) {
        return "memory:" + name;
    }

    private static final class MemoryFile implements DiskFile {
        /** All zero beyond the length. */
        private byte[] bytes = new byte[0];

        private int length;

        @Override
        public synchronized long length() {
            return length;
        }

        @Override
        public synchronized void read(long position, byte[] into, int offset, int count) throws EOFException {
            if (position + count > length) {
                throw new EOFException("The file ends at " + length + ", before " + (position + count));
            }
            System.arraycopy(bytes, (int) position, into, offset, count);
        }

        @Override
        public synchronized void write(long position, byte[] from, int offset, int count) {
            int end = Math.toIntExact(position + count);
            if (end > bytes.length) {
                bytes = Arrays.copyOf(bytes, Math.max(end, 2 * bytes.length));
            }
            System.arraycopy(from, offset, bytes, (int) position, count);
            length = Math.max(length, end);
        }

        @Override
        public synchronized void truncate(long newLength) {
            length = Math.toIntExact(newLength);
            bytes = Arrays.copyOf(bytes, length);
        }

        @Override
        public void sync() {}

        @Override
        public void close() {}
    }
}
