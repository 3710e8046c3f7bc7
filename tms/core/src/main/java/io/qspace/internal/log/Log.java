package io.qspace.internal.log;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An append-only sequence of records. Thread-safe, and deaf to interrupts.
 *
 * <p>{@link #append} only assigns a position, so it may be called under a lock. The first thread to {@link #sync} becomes
 * the writer of everything appended so far; those who come meanwhile wait, and one of them writes the next batch. There
 * is no timer and no writer thread.
 *
 * <p>After one failed write or sync, every later one fails: the kernel may have dropped the pages, so only recovery can
 * tell what is there.
 */
public final class Log implements Closeable {
    private static final int MAX_UNWRITTEN_BYTES = 1 << 20;
    private static final byte[] NO_PAYLOAD = {};

    private final Segments segments;
    private final Headroom headroom;
    private final SegmentWriter writer;
    private final RecordReader reader;

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition batchDone = lock.newCondition();
    private List<Unwritten> unwritten = new ArrayList<>();
    private boolean writing;

    // Written under the lock.
    private volatile @Nullable IOException failure;
    private volatile long unwrittenBytes;
    private volatile Position end;
    private volatile Position written;
    private volatile long synced;

    private static final class Unwritten {
        final int kind;
        final Position position;
        final byte[] payload;

        Unwritten(int kind, Position position, byte[] payload) {
            this.kind = kind;
            this.position = position;
            this.payload = payload;
        }
    }

    Log(Segments segments, Position end) throws IOException {
        this.segments = segments;
        this.headroom = new Headroom(segments, this::end);
        this.writer = new SegmentWriter(segments, end);
        this.reader = segments.reader();
        this.end = end;
        this.written = end;
        this.synced = end.sequence() - 1;
    }

    /** Starts a log in a directory that has none. {@link LogRecovery} opens one that exists. */
    public static Log create(Segments segments) throws IOException {
        segments.createFirst();
        return new Log(segments, Position.START);
    }

    /** Adds a record, without I/O. The caller must not change the array afterwards. */
    public Position append(byte[] record) {
        return append(Frame.WHOLE, record);
    }

    /** Returns once the record that starts with this sequence number, and every earlier one, is durable. */
    public void sync(long sequence) throws IOException {
        drain(sequence, true);
    }

    /** Returns once that record would survive the death of this process, though not of the machine. */
    public void flush(long sequence) throws IOException {
        drain(sequence, false);
    }

    /** Writes out what was appended if there is much of it, so that a large transaction does not sit in the heap. */
    public void flushIfLarge() throws IOException {
        if (unwrittenBytes > MAX_UNWRITTEN_BYTES) {
            flush(end.sequence() - 1);
        }
    }

    public boolean hasFailed() {
        return failure != null;
    }

    /** Returns the highest durable sequence number. */
    public long synced() {
        return synced;
    }

    /** Returns the position just past the last record appended. */
    public Position end() {
        return end;
    }

    /** Reads back and checks the record of this size at a {@link Position#location}. */
    public byte[] read(long location, int size, Predicate<byte[]> expected) throws IOException {
        if (location >= written.location()) {
            flush(end.sequence() - 1);
        }
        return reader.read(location, size, expected);
    }

    public Headroom headroom() {
        return headroom;
    }

    /** Moves on to the next segment before this one is full, so that it can be reclaimed. No I/O. */
    public void leaveSegment() {
        lock.lock();
        try {
            end = link(end);
        } finally {
            lock.unlock();
        }
    }

    /** Deletes a segment that nothing refers to any more. */
    public void delete(int segment) throws IOException {
        segments.delete(segment);
        reader.forget(segment);
    }

    /** Syncs, and then records that it did, so that damage to the last batch cannot pass for a torn tail. */
    public void seal() throws IOException {
        sync(end.sequence() - 1);
        sync(append(Frame.SEAL, NO_PAYLOAD).sequence());
    }

    /** Waits for a write in progress, and closes the files. Records that were not synced may be lost. */
    @Override
    public void close() throws IOException {
        lock.lock();
        try {
            while (writing) {
                batchDone.awaitUninterruptibly();
            }
            if (failure == null) {
                failure = new IOException("The log is closed");
            }
        } finally {
            lock.unlock();
        }
        segments.close();
        try (reader) {
            writer.close();
        }
    }

    private Position append(int kind, byte[] payload) {
        int span = Frame.spanOf(payload.length);
        lock.lock();
        try {
            Position position = end;
            for (int target = headroom.segmentFor(position, span); position.segment() < target; ) {
                position = link(position);
            }
            unwritten.add(new Unwritten(kind, position, payload));
            long total = unwrittenBytes + span;
            unwrittenBytes = total;
            end = position.after(span, Frame.countFor(payload.length));
            return position;
        } finally {
            lock.unlock();
        }
    }

    private Position link(Position at) {
        unwritten.add(new Unwritten(Frame.NEXT_SEGMENT, at, NO_PAYLOAD));
        return at.nextSegment();
    }

    private void drain(long sequence, boolean durably) throws IOException {
        List<Unwritten> batch;
        Position batchEnd;
        lock.lock();
        try {
            while (writing && !reached(sequence, durably)) {
                batchDone.awaitUninterruptibly();
            }
            if (reached(sequence, durably)) {
                return;
            }
            IOException earlier = failure;
            if (earlier != null) {
                throw new IOException(earlier.getMessage(), earlier);
            }
            writing = true;
            batch = unwritten;
            batchEnd = end;
            unwritten = new ArrayList<>();
            unwrittenBytes = 0;
        } finally {
            lock.unlock();
        }
        try {
            write(batch, batchEnd, durably);
        } catch (IOException | RuntimeException | Error e) {
            finishBatch(batchEnd, durably, e instanceof IOException io ? io : new IOException(e));
            throw e;
        }
        finishBatch(batchEnd, durably, null);
    }

    private boolean reached(long sequence, boolean durably) {
        return durably ? synced >= sequence : written.sequence() > sequence;
    }

    private void write(List<Unwritten> batch, Position batchEnd, boolean durably) throws IOException {
        for (Unwritten next : batch) {
            writer.write(next.kind, next.position, next.payload);
        }
        if (durably) {
            writer.sync(batchEnd.sequence() - 1);
        } else {
            writer.flush();
        }
    }

    private void finishBatch(Position batchEnd, boolean durably, @Nullable IOException error) {
        lock.lock();
        try {
            if (error != null) {
                failure = error;
            } else {
                written = batchEnd;
                if (durably) {
                    synced = batchEnd.sequence() - 1;
                }
            }
            writing = false;
            batchDone.signalAll();
        } finally {
            lock.unlock();
        }
    }
}
