package io.qspace.internal.space;

import io.qspace.api.MessageId;
import io.qspace.internal.record.LogRecord.NumbersReserved;
import io.qspace.internal.state.SpaceState;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Numbers messages, units and queues. Each start reserves a fresh range in the log first, so a number is not reused even
 * if what bore it was never written. Needs no lock.
 */
final class Numbers {
    private static final long RANGE = 1L << 32;

    private final Journal journal;
    private final SpaceState state;
    private final UUID incarnation;
    private final AtomicLong next;

    Numbers(Journal journal, SpaceState state, UUID incarnation) {
        this.journal = journal;
        this.state = state;
        this.incarnation = incarnation;
        this.next = new AtomicLong(state.numberLimit());
    }

    /** Extends the range once half of it is used. For one thread at a time. */
    void reserve() {
        if (state.numberLimit() - next.get() < RANGE / 2) {
            journal.commit(new NumbersReserved(next.get() + RANGE));
        }
    }

    long next() {
        return next(1);
    }

    /** Returns the first of several consecutive numbers. */
    long next(int count) {
        long number = next.getAndAdd(count);
        if (number + count > state.numberLimit()) {
            throw new IllegalStateException("Number " + number + " was never reserved");
        }
        return number;
    }

    boolean wasGiven(long number) {
        return number > 0 && number < next.get();
    }

    MessageId messageId(long number) {
        return state.messageId(number, incarnation);
    }
}
