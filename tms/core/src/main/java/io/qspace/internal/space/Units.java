package io.qspace.internal.space;

import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Outcome;
import io.qspace.internal.record.Change;
import io.qspace.internal.record.LogRecord.Finished;
import io.qspace.internal.record.LogRecord.Prepared;
import io.qspace.internal.state.Entry;
import io.qspace.internal.state.SpaceState;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The unfinished units, and the records that prepare and finish them. Every method runs under the lock. */
final class Units {
    private final Journal journal;
    private final SpaceState state;
    private final Numbers numbers;
    private final PendingKeys pendingKeys;
    private final Holds holds;
    private final InstantSource clock;
    private final Map<Long, Unit> unfinished = new HashMap<>();

    Units(
            Journal journal,
            SpaceState state,
            Numbers numbers,
            PendingKeys pendingKeys,
            Holds holds,
            InstantSource clock) {
        this.journal = journal;
        this.state = state;
        this.numbers = numbers;
        this.pendingKeys = pendingKeys;
        this.holds = holds;
        this.clock = clock;
    }

    Unit begin(String owner) {
        return register(new Unit(numbers.next(), owner, clock.millis()));
    }

    /** Returns the transaction, or a new unit if there is none, having counted these operations toward its limit. */
    Unit joinOrBegin(@Nullable Unit transaction, String owner, int operations) {
        long most = state.definitions().space().maxOperations();
        if (operations + (transaction == null ? 0 : transaction.operations) > most) {
            throw Unit.tooLarge(most);
        }
        Unit unit = transaction != null ? transaction : begin(owner);
        unit.operations += operations;
        return unit;
    }

    /** Rebuilds a unit that was prepared before a restart, with its claims on room and keys. */
    Unit restore(Prepared prepared) {
        Unit unit = register(new Unit(prepared.unit(), prepared.owner(), prepared.time()));
        for (Change change : prepared.changes()) {
            if (change instanceof Change.Take take) {
                Entry entry = state.entries().describe(state.entries().slotOf(take.entry()));
                unit.dequeues.add(entry);
                // If it is rolled back now, that is for want of a decision, and no fault of the message.
                unit.dequeues.mark(entry).attempts = entry.attempts().afterExcuse();
                entry.queue().ready().groups().give(entry.group(), unit);
            } else if (change instanceof Change.Put put) {
                state.definitions()
                        .queue(put.queue())
                        .ifPresent(queue -> unit.reserve(queue, put.terms().priority()));
            } else if (change instanceof Change.Remember remember) {
                pendingKeys.add(unit, remember);
            }
        }
        unit.prepared = true;
        unit.close();
        return unit;
    }

    /** Returns a ticket. Even a unit of non-persistent work is written, since its coordinator will ask for it. */
    long prepare(Unit unit, BranchId branch, Optional<UUID> client) {
        unit.prepared = true;
        return journal.append(new Prepared(unit.id, clock.millis(), branch, unit.owner, client, changesOf(unit)));
    }

    /** Returns a ticket. */
    long commit(Unit unit) {
        return finish(unit, true, false, unit.prepared ? List.of() : changesOf(unit));
    }

    /** Commits a prepared unit on an operator's word. Returns a ticket. */
    long forceCommit(Unit unit, Change.Put auditEntry) {
        return finish(unit, true, true, List.of(auditEntry));
    }

    /** Returns a ticket. {@link Rollbacks} works out the changes. */
    long rollBack(Unit unit, boolean forced, List<Change> changes) {
        return finish(unit, false, forced, changes);
    }

    void hold(long id, Duration bound) {
        Unit unit = unfinished.get(id);
        if (unit != null) {
            unit.hold = bound;
        }
    }

    void reveal(long id) {
        hold(id, Duration.ZERO);
        holds.reveal(id);
    }

    Collection<Unit> unfinished() {
        return Collections.unmodifiableCollection(unfinished.values());
    }

    Optional<String> ownerOf(long id) {
        return Optional.ofNullable(unfinished.get(id)).map(unit -> unit.owner);
    }

    Outcome outcomeOf(long id) {
        if (unfinished.containsKey(id)) {
            return Outcome.PENDING;
        }
        return numbers.wasGiven(id) ? state.outcomes().of(id) : Outcome.UNKNOWN;
    }

    private List<Change> changesOf(Unit unit) {
        List<Change> changes = new ArrayList<>(unit.changes);
        unit.dequeues.addTakes(changes, state.entries());
        return changes;
    }

    private Unit register(Unit unit) {
        unfinished.put(unit.id, unit);
        return unit;
    }

    private long finish(Unit unit, boolean committed, boolean forced, List<Change> own) {
        unit.close();
        List<Change> changes = unit.regardless.isEmpty()
                ? own
                : Stream.concat(own.stream(), unit.regardless.stream()).toList();
        Finished record = new Finished(unit.id, clock.millis(), committed, forced, changes);
        Runnable effect = () -> {
            if (committed && !unit.hold.isZero()) {
                state.apply(record, holds.hide(unit.id, Times.after(record.time(), unit.hold)));
            } else {
                state.apply(record);
            }
            release(unit);
        };
        boolean durable = unit.prepared || changes.stream().anyMatch(Change::persistent);
        return durable ? journal.append(record, effect) : journal.applyNow(effect);
    }

    private void release(Unit unit) {
        unit.release(state.bodies());
        pendingKeys.release(unit);
        unfinished.remove(unit.id);
    }
}
