package io.qspace.internal.log;

import io.qspace.internal.thread.OnCall;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An append-only sequence of records. Thread-safe, and deaf to interrupts.
 *
 * <p>{@link #append} only assigns a position, so it may be called under a lock. Whoever needs a record written writes all
 * that has been appended, even while another thread syncs; {@link GroupCommit} shares out the syncs.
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

    private final OnCall deputy = new OnCall("qspace-sync");
    private final GroupCommit commits;
    private final LongAdder syncs = new LongAdder();
    private final LongAdder syncNanos = new LongAdder();

    // Taken in this order. The last is never held during I/O.
    private final ReentrantLock syncing = new ReentrantLock();
    private final ReentrantLock writing = new ReentrantLock();
    private final ReentrantLock lock = new ReentrantLock();
    private List<Unwritten> unwritten = new ArrayList<>();

    private volatile @Nullable IOException failure;
    private volatile long unwrittenBytes;
    private volatile Position end;
    private volatile Position written;

    private record Batch(List<Unwritten> records, Position end) {}

    private interface DiskWork {
        void perform() throws IOException;
    }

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
        this.commits = new GroupCommit(end.sequence() - 1, this::writeAndSync, deputy);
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
        commits.reach(sequence);
    }

    /** Returns once that record would survive the death of this process, though not of the machine. */
    public void flush(long sequence) throws IOException {
        if (written.sequence() <= sequence) {
            write(sequence);
        }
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
        return commits.synced();
    }

    /** Counts the syncs since the log was opened. */
    public long syncs() {
        return syncs.sum();
    }

    /** Returns the time that those syncs took. */
    public long syncNanos() {
        return syncNanos.sum();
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
        return reader.read(location, size, expected, written);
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
        syncing.lock();
        writing.lock();
        try {
            if (failure == null) {
                failure = new IOException("The log is closed");
            }
        } finally {
            writing.unlock();
            syncing.unlock();
        }
        deputy.close();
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

    /** Hands everything appended to the operating system, unless this sequence number has been, and returns the last. */
    private long write(long sequence) throws IOException {
        writing.lock();
        try {
            if (written.sequence() <= sequence) {
                Batch batch = takeBatch();
                failOn(() -> {
                    for (Unwritten next : batch.records()) {
                        writer.write(next.kind, next.position, next.payload);
                    }
                    writer.flush();
                });
                written = batch.end();
            }
            return written.sequence() - 1;
        } finally {
            writing.unlock();
        }
    }

    private long writeAndSync() throws IOException {
        syncing.lock();
        try {
            long last = write(end.sequence() - 1);
            long start = System.nanoTime();
            failOn(() -> writer.sync(last));
            syncNanos.add(System.nanoTime() - start);
            syncs.increment();
            return last;
        } finally {
            syncing.unlock();
        }
    }

    private Batch takeBatch() {
        lock.lock();
        try {
            Batch batch = new Batch(unwritten, end);
            unwritten = new ArrayList<>();
            unwrittenBytes = 0;
            return batch;
        } finally {
            lock.unlock();
        }
    }

    private void failOn(DiskWork work) throws IOException {
        IOException earlier = failure;
        if (earlier != null) {
            throw new IOException(earlier.getMessage(), earlier);
        }
        try {
            work.perform();
        } catch (IOException | RuntimeException | Error e) {
            failure = e instanceof IOException io ? io : new IOException(e);
            throw e;
        }
    }
}
