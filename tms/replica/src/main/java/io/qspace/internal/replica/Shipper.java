package io.qspace.internal.replica;

import io.qspace.internal.record.BodyReferences;
import io.qspace.internal.record.LogRecord;
import io.qspace.internal.record.RecordCodec;
import io.qspace.internal.replica.Batch.Piece;
import io.qspace.internal.space.RecordLog;
import io.qspace.internal.space.Snapshots;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongFunction;
import org.apache.ratis.server.protocol.TermIndex;
import org.jspecify.annotations.Nullable;

/**
 * The leader's {@link RecordLog}: a record is durable once a majority has synced it. Thread-safe.
 *
 * <p>One thread sends one batch at a time, and what is appended meanwhile shares the next. It sends nothing after a
 * failure, so the shared log has this engine's records in order and with no gap.
 *
 * <p>A round costs much the same whatever it carries, and busy committers would split into two halves that take turns.
 * So a round lingers for those whom the last has just released, for no longer than that one took. A lone committer never
 * lingers.
 *
 * <p>A body travels with the first record that refers to it. So followers never see a non-persistent message, work that
 * is rolled back or a copy that reclaim makes, and they have nothing to clean up.
 */
final class Shipper implements RecordLog, Snapshots {
    private static final long LONGEST_LINGER_NANOS = TimeUnit.MILLISECONDS.toNanos(3);

    private final Consensus consensus;
    private final long term;
    private final String clientAddress;
    private final SnapshotShelf shelf;

    private Round gathering = new Round();
    private Round sending = new Round();
    private long lastTicket;
    private int expectedWaiters;
    private long lingerUntilNanos;
    private boolean stopped;
    private volatile @Nullable Thread sender;
    private volatile Progress progress;

    private record Progress(long ticket, TermIndex place) {}

    private record Appended(LogRecord record, long ticket) {}

    /** The records that are sent together, and the tickets that callers wait for. */
    private static final class Round {
        final List<Appended> records = new ArrayList<>();
        final CompletableFuture<Void> durable = new CompletableFuture<>();
        final Set<Long> awaited = new HashSet<>();
        long lastTicket;
    }

    /** Takes over a state that has everything up to a place in this leader's own term. */
    Shipper(Consensus consensus, TermIndex from, String clientAddress, SnapshotShelf shelf) {
        this.consensus = consensus;
        this.term = from.getTerm();
        this.clientAddress = clientAddress;
        this.shelf = shelf;
        this.progress = new Progress(0, from);
    }

    @Override
    public synchronized long append(LogRecord record) {
        long ticket = fence();
        gathering.records.add(new Appended(record, ticket));
        return ticket;
    }

    /** Costs an entry. Ratis's own check of a read trusts a leader for as long as its commit index stands still. */
    @Override
    public synchronized long fence() {
        gathering.lastTicket = ++lastTicket;
        return lastTicket;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Whoever syncs the ticket learns of a failure.
    public void expect(long ticket) {
        await(ticket);
    }

    @Override
    public void sync(long ticket) throws IOException {
        try {
            if (ticket > synced()) {
                await(ticket).join();
            }
        } catch (CompletionException e) {
            throw new IOException(e.getCause() == null ? null : e.getCause().getMessage(), e);
        }
    }

    /** Only what a majority has synced is sure to reach the next leader. */
    @Override
    public void flush(long ticket) throws IOException {
        sync(ticket);
    }

    @Override
    public long synced() {
        return progress.ticket();
    }

    @Override
    public long bytesSinceLast() {
        return shelf.bytesSinceLast();
    }

    @Override
    public Cut cut() {
        Progress now = progress;
        return new Cut(now.ticket(), segments -> shelf.keep(now.place(), segments));
    }

    /** Sends until {@link #stop}, or throws when a batch may not have been committed. */
    void run(LongFunction<byte[]> bodies) throws IOException {
        sender = Thread.currentThread();
        Packer packer = new Packer(this::send);
        for (Round round = nextRound(); round != null; round = nextRound()) {
            long startNanos = System.nanoTime();
            for (Appended next : round.records) {
                for (long body : BodyReferences.in(next.record())) {
                    packer.add(bodies.apply(body));
                }
                packer.add(RecordCodec.encode(next.record()));
                packer.endGroup(next.ticket());
            }
            packer.endGroup(round.lastTicket);
            packer.flush();
            expectNextRound(System.nanoTime() - startNanos);
            round.durable.complete(null);
        }
    }

    /** Fails those who wait, now or later. */
    synchronized void stop(String why) {
        stopped = true;
        LockSupport.unpark(sender);
        IOException failure = new IOException(why);
        sending.durable.completeExceptionally(failure);
        gathering.durable.completeExceptionally(failure);
    }

    private synchronized CompletableFuture<Void> await(long ticket) {
        if (ticket <= synced()) {
            return CompletableFuture.completedFuture(null);
        }
        if (ticket <= sending.lastTicket) {
            sending.awaited.add(ticket);
            return sending.durable;
        }
        int waiters = gathering.awaited.size() + 1;
        if (gathering.awaited.add(ticket) && (waiters == 1 || waiters == expectedWaiters)) {
            LockSupport.unpark(sender);
        }
        return gathering.durable;
    }

    private @Nullable Round nextRound() {
        while (true) {
            long pauseNanos;
            synchronized (this) {
                if (stopped) {
                    return null;
                }
                pauseNanos = pauseNanos();
                if (pauseNanos <= 0) {
                    sending = gathering;
                    gathering = new Round();
                    return sending;
                }
            }
            LockSupport.parkNanos(this, pauseNanos);
        }
    }

    private long pauseNanos() {
        if (gathering.awaited.isEmpty()) {
            return Long.MAX_VALUE;
        }
        return gathering.awaited.size() >= expectedWaiters ? 0 : lingerUntilNanos - System.nanoTime();
    }

    private synchronized void expectNextRound(long lastRoundNanos) {
        expectedWaiters = sending.awaited.size() + gathering.awaited.size();
        lingerUntilNanos = System.nanoTime() + Math.min(lastRoundNanos, LONGEST_LINGER_NANOS);
    }

    private void send(List<Piece> pieces, long ticket) throws IOException {
        byte[] batch = new Batch(term, ticket == Packer.UNFINISHED, clientAddress, pieces).encode();
        long index = consensus.commit(batch, term);
        shelf.noteEntry(batch.length);
        if (ticket != Packer.UNFINISHED) {
            progress = new Progress(ticket, TermIndex.valueOf(term, index));
        }
    }
}
