package io.qspace.internal.disk;

import java.io.Closeable;
import java.io.IOException;

/** An open file, for one thread at a time. An interrupt neither closes it nor fails a call. */
public interface DiskFile extends Closeable {
    long length() throws IOException;

    /** Reads exactly {@code length} bytes, or throws {@link java.io.EOFException}. */
    void read(long position, byte[] into, int offset, int length) throws IOException;

    void write(long position, byte[] from, int offset, int length) throws IOException;

    void truncate(long length) throws IOException;

    /** Makes what was written durable. After a failure, a later success proves nothing about earlier writes. */
    void sync() throws IOException;
}
