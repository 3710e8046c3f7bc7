package io.qspace.internal.log;

import static java.lang.System.Logger.Level.DEBUG;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Lets those who need a sync share one, with no timer. A caller who finds none running leads one at once, and the
 * others sleep until their records are durable.
 *
 * <p>Waking a thread takes long enough to leave the disk idle. So while callers queue up, a deputy syncs back to back,
 * and wakes only the first of each group, who wakes the next.
 */
final class GroupCommit {
    private static final System.Logger LOG = System.getLogger(GroupCommit.class.getName());

    /** Makes everything appended so far durable, and returns the last sequence number. */
    interface Sync {
        long perform() throws IOException;
    }

    private final Sync sync;
    private final Executor deputy;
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

        @Nullable
        Waiter next;

        Waiter(long sequence) {
            this.sequence = sequence;
        }

        void wake(Turn given) {
            turn = given;
            LockSupport.unpark(thread);
        }
    }

    /** Whom a sync has served, and how many it has not. Unless that is none, its leader still has the lead. */
    private record Round(@Nullable Waiter firstServed, int unserved) {}

    GroupCommit(long synced, Sync sync, Executor deputy) {
        this.synced = synced;
        this.sync = sync;
        this.deputy = deputy;
    }

    long synced() {
        return synced;
    }

    /** Returns once this sequence number is durable. After a failed sync each waiter leads in turn, and fails too. */
    void reach(long sequence) throws IOException {
        if (synced >= sequence) {
            return;
        }
        Waiter caller = enter(sequence);
        if (awaitTurn(caller) == Turn.LEAVE) {
            release(caller.next);
            return;
        }
        Round round = lead();
        try {
            if (round.unserved() > 1) {
                callDeputy();
            } else if (round.unserved() == 1) {
                passLead();
            }
        } finally {
            release(round.firstServed());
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

    private Round lead() throws IOException {
        long last;
        try {
            last = sync.perform();
        } catch (IOException | RuntimeException | Error e) {
            passLead();
            throw e;
        }
        return finishRound(last);
    }

    private synchronized Round finishRound(long last) {
        synced = Math.max(synced, last);
        Waiter first = null;
        for (int i = waiters.size() - 1; i >= 0; i--) {
            if (waiters.get(i).sequence <= synced) {
                Waiter served = waiters.remove(i);
                served.next = first;
                first = served;
            }
        }
        led = !waiters.isEmpty();
        return new Round(first, waiters.size());
    }

    private synchronized void passLead() {
        led = !waiters.isEmpty();
        if (led) {
            waiters.remove(0).wake(Turn.LEAD);
        }
    }

    /** The caller's own commit is durable, and must not fail for want of a thread. */
    private void callDeputy() {
        try {
            deputy.execute(this::leadWhileAnyWait);
        } catch (RejectedExecutionException | OutOfMemoryError e) {
            passLead();
        }
    }

    private void leadWhileAnyWait() {
        try {
            Round round;
            do {
                round = lead();
                release(round.firstServed());
            } while (round.unserved() > 0);
        } catch (IOException | RuntimeException | Error e) {
            LOG.log(DEBUG, "A sync failed, as those who wait for it will now find", e);
        }
    }

    private static void release(@Nullable Waiter served) {
        if (served != null) {
            served.wake(Turn.LEAVE);
        }
    }
}
