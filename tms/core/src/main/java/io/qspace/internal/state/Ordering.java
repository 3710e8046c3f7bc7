package io.qspace.internal.state;

import static io.qspace.internal.index.Table.NONE;

import io.qspace.api.QueueDefinition.Order;
import io.qspace.internal.index.SortedSlots;
import io.qspace.internal.model.QueueSettings;
import io.qspace.internal.record.Change.Terms;
import java.util.Arrays;

/**
 * Gives held entries their places. Most queues use only the rank and the label, so the other columns cost them nothing.
 *
 * <pre>
 * major, minor  the queue's time keys, each below the priority if that comes just before it; -1 for the top,
 *               and -2 for an entry that its group has waited for
 * rank          the priority, if it is the last key
 * label         the count of arrivals, negative for LIFO and for the top
 * nudge         negative for an entry that was put before another, whose other parts it shares
 * </pre>
 */
final class Ordering {
    private static final int TIME_BITS = 48;
    private static final long LATEST = (1L << TIME_BITS) - 1;
    private static final long LOWEST_NUDGE = -(1L << 62);

    private final EntryRows rows;
    private final SortedSlots nudged;
    private long arrivals;

    Ordering(EntryRows rows) {
        this.rows = rows;
        this.nudged = new SortedSlots((a, b) -> compare(a, rows.label.get(b), rows.nudge.get(b)));
    }

    /** Places an entry by its queue's order. */
    void arrive(int slot) {
        QueueSettings queue = rows.queue.get(slot).settings();
        arrivals++;
        put(slot, placeBy(queue, rows.terms(slot), queue.order().contains(Order.LIFO) ? -arrivals : arrivals, 0));
    }

    void arriveAtTop(int slot) {
        arrivals++;
        put(slot, new Place(-1, 0, 0, -arrivals, 0));
    }

    /** Places an entry that its group has waited for: ahead of all but those that came back before it. */
    void comeBack(int slot) {
        arrivals++;
        put(slot, new Place(-2, 0, 0, arrivals, 0));
    }

    void arriveBefore(int slot, int other) {
        if (gapBefore(other) < 2) {
            respace(other);
        }
        Place next = rows.place(other);
        put(
                slot,
                new Place(next.major(), next.minor(), next.rank(), next.label(), next.nudge() - gapBefore(other) / 2));
    }

    /** Moves an entry if its queue is sorted by something that differs in its new terms. */
    void reconsider(int slot, Terms terms) {
        QueueSettings queue = rows.queue.get(slot).settings();
        Place old = rows.place(slot);
        Place fresh = placeBy(queue, terms, old.label(), old.nudge());
        if (!fresh.equals(placeBy(queue, rows.terms(slot), old.label(), old.nudge()))) {
            put(slot, fresh);
        }
    }

    /** Takes note of an entry that has its place already. */
    void adopt(int slot) {
        arrivals = Math.max(arrivals, Math.abs(rows.label.get(slot)));
        if (rows.nudge.get(slot) != 0) {
            nudged.add(slot);
        }
    }

    void leave(int slot) {
        if (rows.nudge.get(slot) != 0) {
            nudged.remove(slot);
        }
    }

    private void put(int slot, Place place) {
        leave(slot);
        rows.setPlace(slot, place);
        adopt(slot);
    }

    private static Place placeBy(QueueSettings queue, Terms terms, long label, long nudge) {
        long[] keys = new long[2];
        int used = 0;
        int rank = 0;
        for (Order key : queue.order()) {
            if (key == Order.PRIORITY) {
                rank = terms.priority();
            } else if (key == Order.TIME || key == Order.EXPIRATION) {
                long time =
                        key == Order.TIME ? terms.availableAt() : terms.expiresAt() == 0 ? LATEST : terms.expiresAt();
                keys[used++] = (100L - rank) << TIME_BITS | Math.min(time, LATEST);
                rank = 0;
            }
        }
        // As in MQ, a FIFO queue's messages rank as its default priority, which matters once its order is changed.
        boolean plainFifo = queue.order().get(0) == Order.FIFO;
        return new Place(keys[0], keys[1], plainFifo ? queue.defaults().priority() : rank, label, nudge);
    }

    private long gapBefore(int slot) {
        long label = rows.label.get(slot);
        long nudge = rows.nudge.get(slot);
        int previous = nudged.lastWhere(other -> compare(other, label, nudge) < 0);
        return nudge
                - (previous != NONE && rows.label.get(previous) == label ? rows.nudge.get(previous) : LOWEST_NUDGE);
    }

    /** Spreads out the entries that share a label. Their order is kept, so the indexes that they are in stay valid. */
    private void respace(int slot) {
        long label = rows.label.get(slot);
        int[] crowd = Arrays.stream(nudged.toArray())
                .filter(other -> rows.label.get(other) == label)
                .toArray();
        long step = -LOWEST_NUDGE / (crowd.length + 1);
        for (int i = 0; i < crowd.length; i++) {
            rows.nudge.set(crowd[i], LOWEST_NUDGE + (i + 1) * step);
            rows.queue.get(crowd[i]).ready().noteRespacing();
        }
    }

    private int compare(int slot, long label, long nudge) {
        int byLabel = Long.compare(rows.label.get(slot), label);
        return byLabel != 0 ? byLabel : Long.compare(rows.nudge.get(slot), nudge);
    }
}
