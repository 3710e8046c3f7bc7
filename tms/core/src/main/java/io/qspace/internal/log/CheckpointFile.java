package io.qspace.internal.log;

import io.qspace.internal.disk.Disk;
import io.qspace.internal.disk.DiskFile;
import java.io.IOException;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * The file that holds a space's state as of one position in its log: a header, blocks framed like log records, and a
 * seal. It is replaced atomically, so it is either whole or damaged, never torn.
 */
public final class CheckpointFile {
    public static final String NAME = "checkpoint";
    private static final String NEXT = "checkpoint.next";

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

    public static String describe(Disk disk) {
        return disk.describe(NAME);
    }

    /** Sets room aside for checkpoints of this size, since a full disk cannot be reclaimed without one. The next is written
     * over that room, and together with the present one there is enough for two, so one can always follow another.
     */
    public static void reserve(Disk disk, long bytes) throws IOException {
        try (DiskFile present = disk.openForReading(NAME);
                DiskFile next = openNext(disk)) {
            long wanted = Math.max(bytes, 2 * bytes - present.length());
            Segments.erase(next, Math.min(next.length(), wanted), wanted);
        }
    }

    /** Replaces the checkpoint durably. */
    public static void write(Disk disk, UUID space, long salt, Contents contents) throws IOException {
        DiskFile file = openNext(disk);
        try (FrameWriter frames = new FrameWriter(file, salt, FileHeader.BYTES)) {
            new FileHeader(FileHeader.CHECKPOINT, space, 0, salt, 0).write(file);
            Blocks blocks = new Blocks(frames);
            contents.writeTo(blocks);
            frames.add(Frame.SEAL, new byte[0], blocks.sequence, 0);
            frames.flush();
            file.truncate(frames.offset());
            file.sync();
        }
        disk.rename(NEXT, NAME);
        disk.syncDirectory();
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

    private static DiskFile openNext(Disk disk) throws IOException {
        return disk.list().contains(NEXT) ? disk.openForWriting(NEXT) : disk.create(NEXT);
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
