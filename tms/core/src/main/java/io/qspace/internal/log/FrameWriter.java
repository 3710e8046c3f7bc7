package io.qspace.internal.log;

import io.qspace.internal.disk.DiskFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Appends frames to one file, gathering small ones into few writes. One thread at a time. */
final class FrameWriter implements Closeable {
    private final DiskFile file;
    private final long salt;
    private ByteBuffer buffer = ByteBuffer.allocate(4096);
    private long offset;

    FrameWriter(DiskFile file, long salt, long offset) {
        this.file = file;
        this.salt = salt;
        this.offset = offset;
    }

    /** Adds a frame of this kind, or a run of them for a large record, and returns the next sequence number. */
    long add(int kind, byte[] payload, long sequence, long synced) throws IOException {
        int frames = Frame.countFor(payload.length);
        for (int i = 0; i < frames; i++) {
            int from = i * Frame.MAX_PAYLOAD;
            int length = Math.min(Frame.MAX_PAYLOAD, payload.length - from);
            int part = i == 0 ? Frame.FIRST : i == frames - 1 ? Frame.LAST : Frame.MIDDLE;
            Frame frame = new Frame(frames == 1 ? kind : part, length, sequence + i, synced);
            makeRoom(frame.span());
            frame.encode(payload, from, salt, buffer);
        }
        return sequence + frames;
    }

    void flush() throws IOException {
        if (buffer.position() > 0) {
            file.write(offset, buffer.array(), 0, buffer.position());
            offset += buffer.position();
            buffer.clear();
        }
    }

    /** Any thread may call this, even during a write. */
    void syncFlushed() throws IOException {
        file.sync();
    }

    long offset() {
        return offset + buffer.position();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private void makeRoom(int bytes) throws IOException {
        if (buffer.position() >= Frame.MAX_PAYLOAD) {
            flush();
        }
        if (buffer.remaining() < bytes) {
            buffer = ByteBuffer.allocate(2 * (buffer.position() + bytes)).put(buffer.flip());
        }
    }
}
