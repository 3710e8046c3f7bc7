package io.qspace.internal.space;

import io.qspace.internal.state.QueueState;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.Condition;
import org.jspecify.annotations.Nullable;

/**
 * The open readers of each queue, and whom to wake for a message: the one that has waited longest among those that take
 * anything, and each filtering one that might want it. A reader is known by its condition. Runs under the lock.
 */
final class Readers {
    private final Map<QueueState, OfQueue> byQueue = new HashMap<>();

    private static final class OfQueue {
        final Set<Condition> all = new LinkedHashSet<>();
        final Set<Condition> waitingForAny = new LinkedHashSet<>();
        final Map<Condition, Scan> filtering = new LinkedHashMap<>();
    }

    /** Adds a reader, or gives it another scan. */
    void open(QueueState queue, Condition reader, @Nullable Scan scan) {
        OfQueue readers = byQueue.computeIfAbsent(queue, opened -> new OfQueue());
        readers.all.add(reader);
        if (scan != null) {
            readers.filtering.put(reader, scan);
        } else {
            readers.filtering.remove(reader);
        }
    }

    void close(QueueState queue, Condition reader) {
        OfQueue readers = byQueue.get(queue);
        if (readers != null) {
            readers.all.remove(reader);
            readers.waitingForAny.remove(reader);
            readers.filtering.remove(reader);
            if (readers.all.isEmpty()) {
                byQueue.remove(queue);
            }
        }
    }

    void setWaiting(QueueState queue, Condition reader, boolean waiting) {
        OfQueue readers = byQueue.get(queue);
        if (readers != null && waiting) {
            readers.waitingForAny.add(reader);
        } else if (readers != null) {
            readers.waitingForAny.remove(reader);
        }
    }

    void ready(QueueState queue, int slot, int group) {
        OfQueue readers = byQueue.get(queue);
        if (readers != null) {
            wakeTakers(readers, queue, group);
            readers.filtering.forEach((reader, scan) -> {
                if (scan.notice(slot)) {
                    reader.signal();
                }
            });
        }
    }

    void groupFreed(QueueState queue, int group) {
        OfQueue readers = byQueue.get(queue);
        if (readers != null) {
            wakeTakers(readers, queue, group);
            readers.filtering.forEach((reader, scan) -> {
                if (scan.awaits(group)) {
                    reader.signal();
                }
            });
        }
    }

    /** Called by a reader that was woken and leaves empty-handed, lest the message sit while others sleep. */
    void passOn(QueueState queue) {
        OfQueue readers = byQueue.get(queue);
        if (readers != null && queue.ready().hasFree()) {
            wakeOne(readers);
        }
    }

    void wakeAll() {
        byQueue.keySet().forEach(this::wakeAll);
    }

    void wakeAll(QueueState queue) {
        OfQueue readers = byQueue.get(queue);
        if (readers != null) {
            readers.all.forEach(Condition::signal);
        }
    }

    private static void wakeTakers(OfQueue readers, QueueState queue, int group) {
        if (queue.ready().groups().holderOf(group) instanceof Unit holder) {
            holder.waiting.forEach(Condition::signal);
        } else if (queue.ready().hasFree()) {
            wakeOne(readers);
        }
    }

    private static void wakeOne(OfQueue readers) {
        Iterator<Condition> waiting = readers.waitingForAny.iterator();
        if (waiting.hasNext()) {
            waiting.next().signal();
            waiting.remove();
        }
    }
}
