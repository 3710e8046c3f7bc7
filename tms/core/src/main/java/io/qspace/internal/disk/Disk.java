package io.qspace.internal.disk;

import java.io.IOException;
import java.util.List;

/** One directory. Creating, renaming and deleting are durable only after {@link #syncDirectory}. Thread-safe. */
public interface Disk {
    List<String> list() throws IOException;

    /** Creates an empty file, replacing any of that name. */
    DiskFile create(String name) throws IOException;

    DiskFile openForWriting(String name) throws IOException;

    DiskFile openForReading(String name) throws IOException;

    /** Renames atomically, replacing any file of the new name. */
    void rename(String from, String to) throws IOException;

    /** Deletes a file if it exists. */
    void delete(String name) throws IOException;

    void syncDirectory() throws IOException;

    /** Estimates the room left. A write may fail before it is used up, or succeed after. */
    long usableBytes() throws IOException;

    /** Returns a file's full name, for error messages; the empty name stands for the directory. */
    String describe(String name);
}
