package io.qspace.internal.log;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * Lets those who need a sync share one, with no timer and no thread of its own. A caller who finds none running leads
 * one at once. The others sleep, and each is woken only when its record is durable or it is to lead the next.
 */
final class GroupCommit {
    /** Makes everything appended so far durable, and returns the last sequence number. */
    interface Sync {
        long perform() throws IOException;
    }

    private final Sync sync;
    private final List<Waiter> waiters = new ArrayList<>();
    private boolean led;
    private volatile long synced;

    private enum Turn {
        WAIT,
        LEAD,
        LEAVE
    }

    private static final class Waiter {
        final Thread thread = Thread.currentThread();
        final long sequence;
        volatile Turn turn = Turn.WAIT;

        Waiter(long sequence) {
            this.sequence = sequence;
        }
    }

    GroupCommit(long synced, Sync sync) {
        this.synced = synced;
        this.sync = sync;
    }

    long synced() {
        return synced;
    }

    /** Returns once this sequence number is durable. After a failed sync each waiter leads in turn, and fails too. */
    void reach(long sequence) throws IOException {
        if (synced >= sequence || awaitTurn(enter(sequence)) == Turn.LEAVE) {
            return;
        }
        try {
            synced = sync.perform();
        } finally {
            handOver().forEach(waiter -> LockSupport.unpark(waiter.thread));
        }
    }

    private synchronized Waiter enter(long sequence) {
        Waiter waiter = new Waiter(sequence);
        if (synced >= sequence) {
            waiter.turn = Turn.LEAVE;
        } else if (led) {
            waiters.add(waiter);
        } else {
            led = true;
            waiter.turn = Turn.LEAD;
        }
        return waiter;
    }

    private Turn awaitTurn(Waiter waiter) {
        boolean interrupted = false;
        while (waiter.turn == Turn.WAIT) {
            LockSupport.park(this);
            interrupted |= Thread.interrupted();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return waiter.turn;
    }

    /** Returns whom to wake, with the next leader first so that the disk is idle as briefly as can be. */
    private synchronized List<Waiter> handOver() {
        led = false;
        List<Waiter> woken = new ArrayList<>(waiters.size());
        for (Waiter waiter : waiters) {
            if (waiter.sequence <= synced) {
                waiter.turn = Turn.LEAVE;
                woken.add(waiter);
            } else if (!led) {
                led = true;
                waiter.turn = Turn.LEAD;
                woken.add(0, waiter);
            }
        }
        waiters.removeIf(waiter -> waiter.turn != Turn.WAIT);
        return woken;
    }
}
