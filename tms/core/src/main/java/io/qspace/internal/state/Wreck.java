package io.qspace.internal.state;

import static io.qspace.internal.index.Table.NONE;

import io.qspace.api.QueueDefinition;
import io.qspace.internal.model.NativeDefinitions;
import io.qspace.internal.record.Change;
import io.qspace.internal.record.EntryId;
import io.qspace.internal.record.LogRecord;
import io.qspace.internal.record.LogRecord.Attempted;
import io.qspace.internal.record.LogRecord.Audited;
import io.qspace.internal.record.LogRecord.Finished;
import io.qspace.internal.record.LogRecord.Prepared;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Folds a log with holes in it into a state: of each record, as much as still makes sense. For salvage. */
public final class Wreck {
    private final SpaceState state;
    private final Entries entries;
    private final Set<Long> consumed = new HashSet<>();
    private final Set<Long> deleted = new HashSet<>();
    private final Map<Long, List<Change>> promised = new HashMap<>();
    private final List<String> placeholders = new ArrayList<>();
    private long highestNumber;

    /** A message that was on a queue, or promised to one, and whose body is gone. */
    public record Loss(long body, String queue) {}

    public Wreck(SpaceState state) {
        this.state = state;
        this.entries = state.entries();
    }

    /** Notes a readable body. All of them come before any record, since a body's only copy may follow its put. */
    public void place(Bodies.Stored body) {
        state.bodies().place(body);
        see(body.number());
    }

    public void apply(LogRecord record) {
        if (record instanceof Finished finished) {
            see(finished.unit());
            List<Change> changes = possible(finished.changes());
            noteConsumed(finished);
            state.apply(
                    new Finished(finished.unit(), finished.time(), finished.committed(), finished.forced(), changes));
        } else if (record instanceof Prepared prepared) {
            see(prepared.unit());
            promised.put(prepared.unit(), prepared.changes());
            state.apply(prepared.withChanges(possible(prepared.changes())));
        } else if (record instanceof Audited audited) {
            apply(audited.action());
            apply(Finished.of(audited.entry()));

        } else if (!(record instanceof Attempted attempted) || exists(attempted.entry())) {
            state.apply(record);
        }
    }

    /** Returns a number above every one that the space is known to have used. */
    public long numberLimit() {
        return Math.max(state.numberLimit(), highestNumber + 1);
    }

    /** Returns the names given to queues that have messages but whose definitions were lost. */
    public List<String> placeholders() {
        return placeholders.stream()
                .filter(name -> state.definitions().queueNamed(name) != null)
                .toList();
    }

    /** Returns the bodies that no readable record puts on a queue or takes from one, oldest first. */
    public List<Bodies.Stored> unclaimed() {
        Bodies.Snapshot bodies = state.bodies().snapshot();
        return bodies.slots().stream()
                .filter(slot -> !state.bodies().isUsed(slot))
                .mapToObj(bodies::at)
                .filter(body -> !consumed.contains(body.number()))
                .sorted(Comparator.comparingLong(Bodies.Stored::number))
                .toList();
    }

    /** Removes all that needs one of these bodies, and returns the messages that are lost with them. */
    public List<Loss> drop(Set<Long> unreadable) {
        List<Loss> losses = new ArrayList<>();
        for (int slot : entries.slots().stream().toArray()) {
            Entry entry = entries.describe(slot);
            if (entry.queue().isDeleted()) {
                // It is held by a branch whose end was lost.
                entries.remove(slot);
            } else if (unreadable.contains(entry.id().body())) {
                losses.add(new Loss(entry.id().body(), entry.queue().name()));
                entries.remove(slot);
            } else if (unreadable.contains(entry.note())) {
                entries.setNote(slot, 0);
            }
        }
        // A branch whose end was lost may still claim what a later one has taken, so the later one is served first.
        List<InDoubtBranch> newestFirst = new ArrayList<>(state.inDoubt());
        Collections.reverse(newestFirst);
        Set<EntryId> claimed = new HashSet<>();
        for (InDoubtBranch branch : newestFirst) {
            List<Change> kept = new ArrayList<>();
            for (Change change : branch.prepared().changes()) {
                if (change instanceof Change.Put put && !state.hasQueue(put.queue())) {
                    consumed.add(put.entry().body());
                } else if (change instanceof Change.Put put
                        && (unreadable.contains(put.entry().body()) || unreadable.contains(put.note()))) {
                    losses.add(new Loss(
                            put.entry().body(), state.queue(put.queue()).name()));
                } else if (!(change instanceof Change.Take take)
                        || (exists(take.entry()) && claimed.add(take.entry()))) {
                    kept.add(change);
                }
            }
            state.amend(branch, kept);
        }
        return losses;
    }

    /** What a prepared branch took is consumed only once that branch has committed. */
    private void noteConsumed(Finished finished) {
        List<Change> prepared = promised.remove(finished.unit());
        if (prepared != null && finished.committed()) {
            noteConsumed(prepared);
        }
        noteConsumed(finished.changes());
    }

    private void noteConsumed(List<Change> changes) {
        for (Change change : changes) {
            if (change instanceof Change.Take take && !exists(take.entry())) {
                consumed.add(take.entry().body());
            }
        }
    }

    private List<Change> possible(List<Change> changes) {
        return changes.stream().filter(this::makePossible).toList();
    }

    private boolean makePossible(Change change) {
        if (change instanceof Change.Put put) {
            if ((put.traits() & Change.Put.PUBLISHED) != 0 && deleted.contains(put.queue())) {
                consumed.add(put.entry().body());
                return false;
            }
            standInForQueue(put.queue());
            standInForBody(put.entry().body());
            standInForBody(put.note());
            return !exists(put.entry());
        }
        if (change instanceof Change.Park park && exists(park.entry())) {
            standInForQueue(park.queue());
            standInForBody(park.note());
            return true;
        }
        if (change instanceof Change.Take take) {
            return exists(take.entry());
        }
        if (change instanceof Change.Move move) {
            standInForQueue(move.queue());
            return exists(move.entry());
        }
        if (change instanceof Change.Define define) {
            see(define.object());
            deleteNamesake(define);
        }
        if (change instanceof Change.Delete delete) {
            deleted.add(delete.object());
            state.definitions().queue(delete.object()).stream()
                    .flatMapToInt(queue -> Arrays.stream(entries.unheld(queue)))
                    .forEach(slot -> consumed.add(entries.describe(slot).id().body()));
        }
        return change instanceof Change.Retry retry ? exists(retry.entry()) : !(change instanceof Change.Park);
    }

    /** A name is given again only once its object has been deleted, so that record was lost. */
    private void deleteNamesake(Change.Define define) {
        state.definitions()
                .named(define.definition().kind(), define.definition().name())
                .filter(earlier -> earlier.id() < define.object())
                .ifPresent(earlier -> apply(Finished.of(new Change.Delete(earlier.id(), true))));
    }

    /** The stand-in is in no segment, so it will be found unreadable and dropped, unless it is consumed first. */
    private void standInForBody(long number) {
        if (number != 0 && state.bodies().find(number) == null) {
            place(new Bodies.Stored(number, 0, 1));
        }
    }

    private void standInForQueue(long id) {
        if (!state.hasQueue(id)) {
            String name = "SALVAGED." + id;
            placeholders.add(name);
            apply(Finished.of(new Change.Define(id, NativeDefinitions.create(QueueDefinition.named(name)), true)));
        }
    }

    private boolean exists(EntryId entry) {
        return entries.find(entry) != NONE;
    }

    private void see(long number) {
        highestNumber = Math.max(highestNumber, number);
    }
}
