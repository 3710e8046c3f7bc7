package io.qspace.internal.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.internal.disk.DiskFile;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ReadAheadTest {
    private static final int RECORD_BYTES = 1000;

    private final byte[] contents = new byte[200 * RECORD_BYTES];
    private final ReadAhead readAhead = new ReadAhead();
    private long badOffset = Long.MAX_VALUE;
    private int reads;

    private final DiskFile file = new DiskFile() {
        @Override
        public long length() {
            return contents.length;
        }

        @Override
        public void read(long position, byte[] into, int offset, int length) throws IOException {
            reads++;
            if (position + length > badOffset) {
                throw new IOException("bad block");
            }
            System.arraycopy(contents, (int) position, into, offset, length);
        }

        @Override
        public void write(long position, byte[] from, int offset, int length) {}

        @Override
        public void truncate(long length) {}

        @Override
        public void sync() {}

        @Override
        public void close() {}
    };

    ReadAheadTest() {
        new Random(1).nextBytes(contents);
    }

    @Test
    void recordsInOrderShareAFewReads() throws IOException {
        assertRead(0, 200, Long.MAX_VALUE);

        assertThat(reads).isEqualTo(5);
    }

    @Test
    void whatIsWrittenLaterIsReadAfresh() throws IOException {
        assertRead(0, 10, 10 * RECORD_BYTES);
        Arrays.fill(contents, 10 * RECORD_BYTES, contents.length, (byte) 7);

        assertRead(10, 20, 20 * RECORD_BYTES);
    }

    @Test
    void aBadBlockFurtherOnDoesNotFailTheRecordsBeforeIt() throws IOException {
        badOffset = 10 * RECORD_BYTES;

        assertRead(0, 10, Long.MAX_VALUE);
    }

    private void assertRead(int from, int to, long settled) throws IOException {
        for (int offset = from * RECORD_BYTES; offset < to * RECORD_BYTES; offset += RECORD_BYTES) {
            byte[] record = new byte[RECORD_BYTES];
            readAhead.read(file, offset, record, settled);
            assertThat(record).isEqualTo(Arrays.copyOfRange(contents, offset, offset + RECORD_BYTES));
        }
    }
}
