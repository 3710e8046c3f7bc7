package io.qspace.internal.space;

import io.qspace.api.QueueDefinition.Order;
import io.qspace.internal.model.QueueAttributes.Origin;
import io.qspace.internal.port.SendsAhead;
import io.qspace.internal.state.QueueState;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Judges whether a queue is sure enough to take more that senders may run {@linkplain SendsAhead ahead}. */
final class Allowances {
    /** How many messages a session may send ahead before it must await an answer. */
    static final int IDS = 64;

    /** Room that is left for those who have no allowance, if that is more than a quarter of the limit. */
    private static final int LEAST_MARGIN = 256;

    /** An allowance's lifetime, and as long again for the last send under it to arrive. */
    private static final long REACH_NANOS = 2 * SendsAhead.LIFETIME.toNanos();

    /** So that only the first command of a script waits. */
    private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Engine engine;
    private int holders;
    private int changes;
    private long quietUntilNanos = System.nanoTime();
    private long reachUntilNanos = System.nanoTime();

    Allowances(Engine engine) {
        this.engine = engine;
    }

    /** Counts the sessions that have ids to send ahead with. Under the lock. */
    void countHolders(int more) {
        holders += more;
    }

    /** Tells whether a transaction may send more like this ahead, and if so stands by that. Under the lock. */
    boolean grant(Consignment taken, Unit transaction) {
        long now = System.nanoTime();
        if (changes > 0 || now - quietUntilNanos < 0 || engine.room.isLow() || !isForOneLastingQueue(taken)) {
            return false;
        }
        QueueState queue = taken.queues().get(0);
        long mostOperations = engine.state.definitions().space().maxOperations();
        if (isSortedByTime(queue)
                || !queue.hasRoomFor(marginOf(queue.settings().maxDepth()) + (long) IDS * (holders + 1))
                || transaction.operations + marginOf(mostOperations) + IDS > mostOperations) {
            return false;
        }
        reachUntilNanos = now + REACH_NANOS;
        return true;
    }

    /** Changes a definition or a right once every allowance has run out, so that the next send is told of it. */
    <R> R suspendedFor(Supplier<R> change) {
        long reach = engine.guard.call(() -> {
            changes++;
            return reachUntilNanos;
        });
        try {
            sleepUntil(reach);
            return change.get();
        } finally {
            engine.guard.run(() -> {
                changes--;
                quietUntilNanos = System.nanoTime() + QUIET_NANOS;
            });
        }
    }

    /** Any other route, or a queue that ends with its session or subscription, can change without a command. */
    private static boolean isForOneLastingQueue(Consignment taken) {
        if (taken.isPublication() || taken.first().message().transit() != null) {
            return false;
        }
        QueueState queue = taken.queues().get(0);
        return queue.settings().origin() == Origin.PREDEFINED
                && !Topics.isManaged(queue.name())
                && !Routes.isClustered(queue.definition());
    }

    /** A message that goes ahead is dated by its sender's clock, which must not decide its place. */
    private static boolean isSortedByTime(QueueState queue) {
        return queue.settings().order().contains(Order.TIME)
                || queue.settings().order().contains(Order.EXPIRATION);
    }

    private static long marginOf(long limit) {
        return Math.max(LEAST_MARGIN, limit / 4);
    }

    private static void sleepUntil(long nanos) {
        boolean interrupted = false;
        for (long left = nanos - System.nanoTime(); left > 0; left = nanos - System.nanoTime()) {
            LockSupport.parkNanos(left);
            interrupted |= Thread.interrupted();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
