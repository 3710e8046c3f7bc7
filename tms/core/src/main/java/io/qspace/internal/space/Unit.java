package io.qspace.internal.space;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.Command.QueueWork;
import io.qspace.internal.record.Change;
import io.qspace.internal.state.Bodies;
import io.qspace.internal.state.Entry;
import io.qspace.internal.state.QueueState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Condition;
import java.util.stream.Stream;

/**
 * A unit of work, be it auto-commit, local or XA: the changes that it wants, and what it holds meanwhile. Once closed it
 * takes no more work, and the thread that closed it may read it without the lock.
 */
final class Unit {
    private static final int MAX_CHANGES = 1_000_000;

    final long id;
    final String owner;
    final List<Change> changes = new ArrayList<>(2);
    final List<Taken> taken = new ArrayList<>(1);
    final List<Integer> bodySlots = new ArrayList<>(1);
    final List<QueueState> reservations = new ArrayList<>(1);

    /** Readers that wait on the unit's behalf, and must learn of its end. */
    final List<Condition> waiting = new ArrayList<>(0);

    boolean prepared;
    boolean rejected;

    /** A put was refused for lack of disk, so a rollback is not the fault of the messages taken. */
    boolean metFullDisk;

    Duration hold = Duration.ZERO;

    private boolean open = true;

    Unit(long id, String owner) {
        this.id = id;
        this.owner = owner;
    }

    boolean isOpen() {
        return open;
    }

    void close() {
        open = false;
        waiting.forEach(Condition::signal);
    }

    void requireRoom() {
        if (changes.size() >= MAX_CHANGES) {
            throw new QSpaceException(
                    Reason.TRANSACTION_TOO_LARGE,
                    "The transaction has " + MAX_CHANGES + " operations, the most that one may; commit it first");
        }
    }

    void reserve(QueueState queue) {
        queue.reserve(1);
        reservations.add(queue);
    }

    /** Counts the enqueues and dequeues on each queue. */
    List<QueueWork> contents() {
        Map<String, Long> enqueues = reservations.stream().collect(groupingBy(QueueState::name, counting()));
        Map<String, Long> dequeues =
                taken.stream().collect(groupingBy(each -> each.entry.queue().name(), counting()));
        return Stream.concat(enqueues.keySet().stream(), dequeues.keySet().stream())
                .distinct()
                .sorted()
                .map(queue -> new QueueWork(queue, enqueues.getOrDefault(queue, 0L), dequeues.getOrDefault(queue, 0L)))
                .toList();
    }

    /** Gives back the bodies and the room that the unit kept for itself. */
    void release(Bodies bodies) {
        bodySlots.forEach(bodies::release);
        reservations.forEach(queue -> queue.reserve(-1));
        reservations.clear();
        taken.clear();
    }

    /** Dequeues a held entry. */
    Taken take(Entry entry) {
        Taken dequeued = new Taken(this, entry);
        taken.add(dequeued);
        changes.add(new Change.Take(entry.id(), entry.persistent()));
        return dequeued;
    }
}
