package io.qspace.internal.space;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.log.Log;
import io.qspace.internal.log.Position;
import io.qspace.internal.record.LogRecord;
import io.qspace.internal.record.RecordCodec;
import io.qspace.internal.state.SpaceState;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Takes records from append, through the disk, to the state, in log order. Nothing is applied before it is durable.
 *
 * <p>A caller appends under the lock and gets a ticket, then leaves the lock to {@link #await} it. Whoever comes back
 * first applies every record that is durable by then, its own or not.
 */
final class Journal {
    /** The ticket of work that needed no record and has been applied. */
    static final long DONE = 0;

    private final Guard guard;
    private final Log log;
    private final SpaceState state;
    private final Queue<Pending> pending = new ArrayDeque<>();
    private final Runnable afterAppend;
    private volatile long applied;

    private record Pending(Position position, Runnable effect) {}

    Journal(Guard guard, Log log, SpaceState state, Runnable afterAppend) {
        this.guard = guard;
        this.log = log;
        this.state = state;
        this.afterAppend = afterAppend;
    }

    /** Under the lock. */
    long append(LogRecord record) {
        return append(record, () -> state.apply(record));
    }

    /** Under the lock. The effect applies the record, and does whatever must happen in the same instant. */
    long append(LogRecord record, Runnable effect) {
        Position position = appendBytes(RecordCodec.encode(record));
        pending.add(new Pending(position, effect));
        return position.sequence();
    }

    /** Appends what has no effect by itself, as a body has none. Under the lock. */
    Position appendBytes(byte[] bytes) {
        guard.requireWorking();
        Position position = log.append(bytes);
        afterAppend.run();
        return position;
    }

    /** Runs an effect that concerns nothing durable. Under the lock. */
    long applyNow(Runnable effect) {
        guard.requireWorking();
        apply(effect);
        return DONE;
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
            log.sync(ticket);
        } catch (IOException | RuntimeException e) {
            guard.fail(e);
            throw outcomeUnknown(e);
        }
        if (applied < ticket) {
            guard.run(this::applyDurable);
        }
    }

    /** Hands a record to the operating system without waiting for the disk. */
    void flush(long ticket) {
        write(() -> log.flush(ticket));
    }

    void flushIfLarge() {
        write(log::flushIfLarge);
    }

    /** Returns where the records begin that the state has not seen. Under the lock. */
    Position firstUnapplied() {
        return pending.isEmpty() ? log.end() : pending.element().position();
    }

    private void applyDurable() {
        long synced = log.synced();
        while (!pending.isEmpty() && pending.element().position().sequence() <= synced) {
            Pending next = pending.remove();
            apply(next.effect());
            applied = next.position().sequence();
        }
    }

    private void apply(Runnable effect) {
        try {
            effect.run();
        } catch (RuntimeException | Error e) {
            guard.fail(e);
            throw outcomeUnknown(e);
        }
    }

    private void write(Guard.Task<IOException> write) {
        try {
            write.perform();
        } catch (IOException | RuntimeException e) {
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
