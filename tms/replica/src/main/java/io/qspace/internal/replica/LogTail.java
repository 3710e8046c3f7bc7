package io.qspace.internal.replica;

import static java.lang.System.Logger.Level.WARNING;

import io.qspace.internal.disk.DiskFile;
import io.qspace.internal.disk.LocalDisk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.thirdparty.com.google.protobuf.CodedInputStream;

/**
 * The end of the segment that Ratis was writing when its member stopped.
 *
 * <p>Ratis takes a half-written entry for damage and will not start. All members write an entry at the same moment, so one
 * power cut could stop a majority for good. A torn entry was never synced, so this member has not vouched for it.
 *
 * <pre>
 * segment   "RaftLog1"  entry...  zeros
 * entry     varint length  that many bytes, starting with the term  CRC-32C of both
 * </pre>
 */
final class LogTail {
    private static final System.Logger LOG = System.getLogger(LogTail.class.getName());
    private static final int HEADER_BYTES = 8;
    private static final int SECTOR_BYTES = 512;
    private static final byte TERM_TAG = 0x08;

    private final byte[] bytes;

    /** Where an entry's content and checksum lie, if its length is to be believed. */
    private record Extent(int content, int checksum) {
        int end() {
            return checksum + Integer.BYTES;
        }
    }

    private LogTail(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Returns the segments that are open for writing, of which there is at most one. */
    static List<Path> openSegments(Path storage, RaftGroupId group) throws IOException {
        return Directories.list(storage.resolve(group.getUuid().toString()).resolve("current")).stream()
                .filter(file -> String.valueOf(file.getFileName()).startsWith("log_inprogress_"))
                .toList();
    }

    /** Drops a torn last entry and leaves damage for Ratis to refuse. Syncs, since Ratis vouches for all that it finds. */
    static void mend(Path storage, RaftGroupId group) throws IOException {
        for (Path segment : openSegments(storage, group)) {
            try (DiskFile file = new LocalDisk(storage)
                    .openForWriting(storage.relativize(segment).toString())) {
                byte[] bytes = new byte[Math.toIntExact(file.length())];
                file.read(0, bytes, 0, bytes.length);
                LogTail tail = new LogTail(bytes);
                int end = tail.endOfWholeEntries();
                if (tail.isTornAt(end)) {
                    LOG.log(WARNING, segment + " ends in an entry that a crash left half written, which is dropped");
                    file.truncate(end);
                }
                file.sync();
            }
        }
    }

    private int endOfWholeEntries() {
        int end = HEADER_BYTES;
        while (isWholeEntry(end)) {
            end = extentAt(end).end();
        }
        return end;
    }

    /** A tear leaves a sector of the entry as it was, which is blank, and no whole entry after it. */
    private boolean isTornAt(int start) {
        if (isBlank(start, bytes.length)) {
            return false;
        }
        int end = Math.min(extentAt(start).end(), bytes.length);
        return IntStream.iterate(start, at -> at < end, LogTail::nextSector).anyMatch(at -> isBlank(at, nextSector(at)))
                && IntStream.range(start, bytes.length).noneMatch(this::isWholeEntry);
    }

    private boolean isWholeEntry(int start) {
        if (start >= bytes.length || bytes[start] == 0) {
            return false;
        }
        Extent entry = extentAt(start);
        if (entry.end() > bytes.length || bytes[entry.content()] != TERM_TAG) {
            return false;
        }
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, start, entry.checksum() - start);
        return (int) checksum.getValue() == ByteBuffer.wrap(bytes).getInt(entry.checksum());
    }

    /** A length that makes no sense is taken for none. */
    private Extent extentAt(int start) {
        CodedInputStream in = CodedInputStream.newInstance(bytes, start, bytes.length - start);
        try {
            int length = in.readRawVarint32();
            int content = start + in.getTotalBytesRead();
            return new Extent(content, length < 0 || length > RatisSettings.ENTRY_BYTES ? content : content + length);
        } catch (IOException e) {
            return new Extent(start, start);
        }
    }

    private boolean isBlank(int from, int to) {
        return IntStream.range(from, Math.min(to, bytes.length)).allMatch(at -> bytes[at] == 0);
    }

    private static int nextSector(int at) {
        return (at / SECTOR_BYTES + 1) * SECTOR_BYTES;
    }
}
