package io.qspace.internal.space;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.Command.QueueWork;
import io.qspace.internal.record.Change;
import io.qspace.internal.state.Bodies;
import io.qspace.internal.state.QueueState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.Condition;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A unit of work, be it auto-commit, local or XA: the changes that it wants, and what it holds meanwhile. Once closed it
 * takes no more work, and the thread that closed it may read it without the lock.
 */
final class Unit {

    final long id;
    final String owner;

    /** When it began or, if it was prepared before a restart, when that was. */
    final long since;

    /** All that a commit changes, but for the dequeues. */
    final List<Change> changes = new ArrayList<>(2);

    final Dequeues dequeues = new Dequeues(this);
    final List<Integer> bodySlots = new ArrayList<>(1);
    /** Changes that are made even if the unit rolls back, as some triggers are. */
    final List<Change> regardless = new ArrayList<>(0);

    /** What to do, under the lock, once the unit has finished. */
    final List<Runnable> afterwards = new ArrayList<>(0);

    /** Readers that wait on the unit's behalf, and must learn of its end. */
    final List<Condition> waiting = new ArrayList<>(0);

    boolean prepared;
    boolean rejected;

    /** A put was refused for lack of disk, so a rollback is not the fault of the messages taken. */
    boolean metFullDisk;

    /** Why a message was not taken after its sender had been told that it was. */
    @Nullable
    QSpaceException refusedSend;

    Duration hold = Duration.ZERO;

    /** Its count of enqueues and dequeues. */
    long operations;

    int nonPersistentPuts;

    private final List<Reservation> reservations = new ArrayList<>(1);
    private boolean open = true;

    private record Reservation(QueueState queue, int priority) {}

    Unit(long id, String owner, long since) {
        this.id = id;
        this.owner = owner;
        this.since = since;
    }

    boolean isOpen() {
        return open;
    }

    /** Returns what keeps the unit from committing, to follow "it". */
    Optional<String> flaw() {
        if (refusedSend != null) {
            return Optional.of("sent a message that was then refused. " + refusedSend.getMessage());
        }
        return rejected ? Optional.of("rejected its message") : Optional.empty();
    }

    void close() {
        open = false;
        waiting.forEach(Condition::signal);
    }

    static QSpaceException tooLarge(long most) {
        return new QSpaceException(
                Reason.TRANSACTION_TOO_LARGE,
                "A transaction may have at most " + most
                        + " enqueues and dequeues (MAXUMSGS); commit first, or do less at once");
    }

    void reserve(QueueState queue, int priority) {
        queue.tally().reserve(priority, 1);
        reservations.add(new Reservation(queue, priority));
    }

    /** Counts the enqueues and dequeues on each queue. */
    List<QueueWork> contents() {
        Map<String, Long> enqueues =
                reservations.stream().collect(groupingBy(each -> each.queue().name(), counting()));
        Map<String, Long> taken = new HashMap<>();
        dequeues.countsByQueue().forEach((queue, count) -> taken.merge(queue.name(), (long) count, Long::sum));
        return Stream.concat(enqueues.keySet().stream(), taken.keySet().stream())
                .distinct()
                .sorted()
                .map(queue -> new QueueWork(queue, enqueues.getOrDefault(queue, 0L), taken.getOrDefault(queue, 0L)))
                .toList();
    }

    /** Gives back the bodies, the room and the groups that the unit kept for itself. */
    void release(Bodies bodies) {
        bodySlots.forEach(bodies::release);
        reservations.forEach(each -> each.queue().tally().reserve(each.priority(), -1));
        reservations.clear();
        dequeues.release();
        afterwards.forEach(Runnable::run);
    }

    boolean isReadOnly() {
        return changes.isEmpty() && dequeues.isEmpty();
    }
}
