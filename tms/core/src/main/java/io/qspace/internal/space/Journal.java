package io.qspace.internal.space;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.log.Log;
import io.qspace.internal.log.Position;
import io.qspace.internal.record.LogRecord;
import io.qspace.internal.state.SpaceState;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Takes records from append, through the {@link RecordLog}, to the state, in log order. Nothing is applied before it is durable.
 *
 * <p>A caller appends under the lock and gets a ticket, then leaves the lock to {@link #await} it. Whoever comes back
 * first applies every record that is durable by then, its own or not.
 */
final class Journal {
    /** The ticket of work that needed no record and has been applied. */
    static final long DONE = 0;

    private final Guard guard;
    private final Log log;
    private final RecordLog records;
    private final SpaceState state;
    private final Queue<Pending> pending = new ArrayDeque<>();
    private final Runnable afterAppend;
    private volatile long applied;

    /** What an effect threw, after which the state is fit for nothing. */
    private @Nullable Throwable breakage;

    /** A record, and where the local log ended before it. */
    private record Pending(long ticket, Position from, Runnable effect) {}

    Journal(Guard guard, Log log, RecordLog records, SpaceState state, Runnable afterAppend) {
        this.guard = guard;
        this.log = log;
        this.records = records;
        this.state = state;
        this.afterAppend = afterAppend;
    }

    /** Under the lock. */
    long append(LogRecord record) {
        return append(record, () -> state.apply(record));
    }

    /** Under the lock. The effect applies the record, and does whatever must happen in the same instant. */
    long append(LogRecord record, Runnable effect) {
        guard.requireWorking();
        Position from = log.end();
        long ticket = records.append(record);
        pending.add(new Pending(ticket, from, effect));
        afterAppend.run();
        return ticket;
    }

    /** Appends a body to the local log. It has no effect by itself. Under the lock. */
    Position appendBody(byte[] bytes) {
        guard.requireWorking();
        Position position = log.append(bytes);
        afterAppend.run();
        return position;
    }

    /** Runs an effect that concerns nothing durable, and returns a ticket. Under the lock. */
    long applyNow(Runnable effect) {
        guard.requireWorking();
        apply(effect);
        return records.fence();
    }

    /** Has an effect run as soon as the ticket that was just given is durable and applied. Under the lock. */
    void follow(long ticket, Runnable effect) {
        if (ticket == DONE) {
            apply(effect);
        } else {
            pending.add(new Pending(ticket, log.end(), effect));
            records.expect(ticket);
        }
    }

    boolean isReplicated() {
        return !(records instanceof LocalRecordLog);
    }

    /** Throws if another engine may have taken the space over, which would make an answer from this state stale. */
    void confirm() {
        long fence = records.fence();
        if (fence != DONE) {
            write(() -> records.sync(fence));
        }
    }

    /** Appends a record and awaits it. */
    void commit(LogRecord record) {
        await(guard.call(() -> append(record)));
    }

    /** Returns once a record is durable and applied. */
    void await(long ticket) {
        if (ticket == DONE) {
            return;
        }
        try {
            records.sync(ticket);
            // A shared log leaves the bodies unwritten.
            log.flushIfLarge();
        } catch (IOException | RuntimeException | Error e) {
            guard.fail(e);
            throw outcomeUnknown(e);
        }
        if (applied < ticket) {
            guard.run(this::applyDurable);
        }
    }

    /** Returns once the local log is durable up to a position, and any records in it are applied. */
    void awaitLocalLog(Position end) {
        write(() -> log.sync(end.sequence() - 1));
        guard.run(this::applyDurable);
    }

    /** Hands a record to the operating system without waiting for the disk. */
    void flush(long ticket) {
        write(() -> records.flush(ticket));
    }

    void flushIfLarge() {
        write(log::flushIfLarge);
    }

    /** Returns where the records begin that the state has not seen. Under the lock. */
    Position firstUnapplied() {
        return pending.isEmpty() ? log.end() : pending.element().from();
    }

    /** Applies the records up to a durable ticket, for a checkpoint. Under the lock. */
    void settle(long ticket) {
        if (breakage != null) {
            throw outcomeUnknown(breakage);
        }
        applyThrough(ticket);
    }

    private void applyDurable() {
        applyThrough(records.synced());
    }

    private void applyThrough(long ticket) {
        while (!pending.isEmpty() && pending.element().ticket() <= ticket) {
            Pending next = pending.remove();
            apply(next.effect());
            applied = next.ticket();
        }
    }

    private void apply(Runnable effect) {
        try {
            effect.run();
        } catch (RuntimeException | Error e) {
            breakage = e;
            guard.fail(e);
            throw outcomeUnknown(e);
        }
    }

    private void write(Guard.Task<IOException> write) {
        try {
            write.perform();
        } catch (IOException | RuntimeException | Error e) {
            guard.fail(e);
            guard.requireWorking();
        }
    }

    private static QSpaceException outcomeUnknown(Throwable cause) {
        return new QSpaceException(
                Reason.OUTCOME_UNKNOWN,
                "The space stopped during the commit, after " + cause
                        + ". Connect again and check, or repeat the work under the same idempotency key",
                cause);
    }
}
