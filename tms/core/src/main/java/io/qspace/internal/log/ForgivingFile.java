package io.qspace.internal.log;

import io.qspace.internal.disk.DiskFile;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;

/** A file in which a sector that the disk refuses to read comes back as rubbish, and so is damage like any other. */
record ForgivingFile(DiskFile file) implements DiskFile {
    private static final int SECTOR_BYTES = 4096;

    /** Not zero, which would pass for room that was never written. */
    private static final byte RUBBISH = -1;

    @Override
    public long length() throws IOException {
        return file.length();
    }

    @Override
    public void read(long position, byte[] into, int offset, int length) throws IOException {
        try {
            file.read(position, into, offset, length);
        } catch (EOFException e) {
            throw e;
        } catch (IOException e) {
            if (position % SECTOR_BYTES + length <= SECTOR_BYTES) {
                Arrays.fill(into, offset, offset + length, RUBBISH);
            } else {
                readBySector(position, into, offset, length);
            }
        }
    }

    @Override
    public void write(long position, byte[] from, int offset, int length) throws IOException {
        file.write(position, from, offset, length);
    }

    @Override
    public void truncate(long length) throws IOException {
        file.truncate(length);
    }

    @Override
    public void sync() throws IOException {
        file.sync();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private void readBySector(long position, byte[] into, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            int part = (int) Math.min(length - done, SECTOR_BYTES - (position + done) % SECTOR_BYTES);
            read(position + done, into, offset + done, part);
            done += part;
        }
    }
}
