package io.qspace.internal.log;

import static java.lang.System.Logger.Level.DEBUG;

import io.qspace.internal.disk.Disk;
import io.qspace.internal.disk.DiskFile;
import java.io.IOException;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * The file that holds a space's state as of one position in its log: a header, blocks framed like log records, and a
 * seal. It is replaced atomically, so it is either whole or damaged, never torn.
 */
public final class CheckpointFile {
    public static final String NAME = "checkpoint";
    private static final System.Logger LOG = System.getLogger(CheckpointFile.class.getName());
    private static final String RESERVE = "checkpoint.next";
    private static final String UNFINISHED = "checkpoint.tmp";
    private static final int PLENTY_FACTOR = 4;

    /** Bounds the dirty pages that a commit's own sync could get stuck behind. */
    private static final int BYTES_BETWEEN_SYNCS = 4 << 20;

    private CheckpointFile() {}

    /** Takes a checkpoint's blocks in order. */
    public interface BlockSink {
        void add(byte[] block) throws IOException;
    }

    /** Produces a checkpoint's blocks. */
    public interface Contents {
        void writeTo(BlockSink sink) throws IOException;
    }

    public static boolean exists(Disk disk) throws IOException {
        return disk.list().contains(NAME);
    }

    /** Tells whether a file of this name is a checkpoint, room for one, or one that was cut short. */
    public static boolean owns(String file) {
        return Set.of(NAME, RESERVE, UNFINISHED).contains(file);
    }

    public static String describe(Disk disk) {
        return disk.describe(NAME);
    }

    /**
     * Sets room aside for checkpoints of this size, since a full disk cannot be reclaimed without one. The next can be
     * written over that room, and together with the present one there is enough for two, so one can always follow another.
     */
    public static void reserve(Disk disk, long bytes) throws IOException {
        reserve(disk, bytes, Long.MAX_VALUE);
    }

    /** Also gives back the room that such checkpoints cannot need, once that is more than {@code slackBytes}. */
    public static void reserve(Disk disk, long bytes, long slackBytes) throws IOException {
        try (DiskFile present = disk.openForReading(NAME);
                DiskFile reserve = openReserve(disk)) {
            long wanted = Math.max(bytes, 2 * bytes - present.length());
            Segments.erase(reserve, Math.min(reserve.length(), wanted), wanted);
            if (reserve.length() - 2 * bytes > slackBytes) {
                reserve.truncate(2 * bytes);
            }
        }
    }

    /** Replaces the checkpoint durably. The contents may be asked for twice. */
    public static void write(Disk disk, UUID space, long salt, Contents contents) throws IOException {
        FileHeader header = new FileHeader(FileHeader.CHECKPOINT, space, 0, salt, 0);
        if (writeBesideReserve(disk, header, contents)) {
            disk.rename(UNFINISHED, NAME);
        } else {
            deleteUnfinished(disk);
            writeTo(openReserve(disk), header, contents);
            disk.rename(RESERVE, NAME);
        }
        disk.syncDirectory();
    }

    /** Frees the room of a checkpoint that was cut short. */
    public static void deleteUnfinished(Disk disk) throws IOException {
        disk.delete(UNFINISHED);
    }

    /** Hands over every block. One that the consumer cannot make sense of is damage. */
    public static void read(Disk disk, Consumer<byte[]> blocks) throws IOException {
        String path = describe(disk);
        try (DiskFile file = Segments.openFile(disk, NAME, false)) {
            FrameScanner scanner = new FrameScanner(
                    file, FileHeader.read(file, path, FileHeader.CHECKPOINT).salt());
            RecordAssembler assembler = new RecordAssembler();
            long offset = FileHeader.BYTES;
            for (long sequence = 1; ; sequence++) {
                Frame frame = scanner.frameAt(offset);
                if (frame == null || frame.sequence() != sequence) {
                    throw Damage.at(path, offset, "a block fails its checksum");
                }
                if (frame.kind() == Frame.SEAL) {
                    return;
                }
                try {
                    assembler.add(frame, scanner.payload(offset, frame), blocks);
                } catch (IllegalArgumentException | IllegalStateException e) {
                    throw Damage.at(path, offset, String.valueOf(e.getMessage()));
                }
                offset += frame.span();
            }
        }
    }

    /** Setting the room aside again costs many times what a checkpoint does, so it is spared while the disk has plenty. */
    private static boolean writeBesideReserve(Disk disk, FileHeader header, Contents contents) {
        try (DiskFile reserve = disk.openForReading(RESERVE)) {
            if (disk.usableBytes() / PLENTY_FACTOR < reserve.length()) {
                return false;
            }
            writeTo(disk.create(UNFINISHED), header, contents);
            return true;
        } catch (IOException e) {
            // There is no reserve yet, or a quota leaves less room than the disk reports.
            LOG.log(DEBUG, "A checkpoint is written over its reserve, and not beside it", e);
            return false;
        }
    }

    private static void writeTo(DiskFile file, FileHeader header, Contents contents) throws IOException {
        try (FrameWriter frames = new FrameWriter(file, header.salt(), FileHeader.BYTES)) {
            header.write(file);
            Blocks blocks = new Blocks(frames);
            contents.writeTo(blocks);
            frames.add(Frame.SEAL, new byte[0], blocks.sequence, 0);
            frames.flush();
            file.truncate(frames.offset());
            file.sync();
        }
    }

    private static DiskFile openReserve(Disk disk) throws IOException {
        return disk.list().contains(RESERVE) ? disk.openForWriting(RESERVE) : disk.create(RESERVE);
    }

    private static final class Blocks implements BlockSink {
        private final FrameWriter frames;
        private long sequence = 1;
        private long syncedOffset;

        Blocks(FrameWriter frames) {
            this.frames = frames;
        }

        @Override
        public void add(byte[] block) throws IOException {
            sequence = frames.add(Frame.WHOLE, block, sequence, 0);
            if (frames.offset() - syncedOffset > BYTES_BETWEEN_SYNCS) {
                frames.flush();
                frames.syncFlushed();
                syncedOffset = frames.offset();
            }
        }
    }
}
