package io.qspace.internal.state;

import io.qspace.api.MessageId;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.port.Outcome;
import io.qspace.internal.record.Change;
import io.qspace.internal.record.LogRecord;
import io.qspace.internal.record.LogRecord.Attempted;
import io.qspace.internal.record.LogRecord.Audited;
import io.qspace.internal.record.LogRecord.DeliverySet;
import io.qspace.internal.record.LogRecord.Finished;
import io.qspace.internal.record.LogRecord.Forgotten;
import io.qspace.internal.record.LogRecord.NumbersReserved;
import io.qspace.internal.record.LogRecord.Prepared;
import io.qspace.internal.record.LogRecord.Reincarnated;
import io.qspace.internal.record.MessageIds;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.IntConsumer;
import java.util.function.LongConsumer;

/**
 * Everything that a space knows, and the one place where records take effect, live and at restart alike. A record was
 * validated before it was written, so applying it cannot refuse; an exception here means a bug or a damaged log.
 */
public final class SpaceState {
    private StateListener listener = StateListener.NONE;
    private final Bodies bodies = new Bodies(number -> listener.bodyFreed(number));
    private final Definitions definitions = new Definitions(bodies);
    private final Entries entries = definitions.entries();
    private final Keys keys = new Keys();
    private final ChannelBook channels = new ChannelBook();
    private final Outcomes outcomes = new Outcomes();

    private final Map<Long, InDoubtBranch> inDoubt = new LinkedHashMap<>();
    private final NavigableMap<Long, UUID> earlierIncarnations = new ConcurrentSkipListMap<>();
    private volatile long numberLimit = 1;
    private boolean deliveryPaused;

    public void listen(StateListener listener) {
        this.listener = listener;
        entries.listen(listener);
        definitions.listen(listener);
    }

    public Bodies bodies() {
        return bodies;
    }

    public Entries entries() {
        return entries;
    }

    public Keys keys() {
        return keys;
    }

    public ChannelBook channels() {
        return channels;
    }

    public Outcomes outcomes() {
        return outcomes;
    }

    public Definitions definitions() {
        return definitions;
    }

    public boolean hasQueue(long id) {
        return definitions.queue(id).isPresent();
    }

    public QueueState queue(long id) {
        return definitions.queue(id).orElseThrow(() -> new IllegalStateException("queue " + id + " is not defined"));
    }

    /** Returns one of the {@link BuiltIns}. May be called without the lock. */
    public QueueState builtInQueue(String name) {
        return Objects.requireNonNull(definitions.queueNamed(name));
    }

    public Collection<InDoubtBranch> inDoubt() {
        return Collections.unmodifiableCollection(inDoubt.values());
    }

    public InDoubtBranch inDoubt(long unit) {
        return Objects.requireNonNull(inDoubt.get(unit));
    }

    /** Returns the first number that was never reserved. May be called without the lock. */
    public long numberLimit() {
        return numberLimit;
    }

    public boolean isDeliveryPaused() {
        return deliveryPaused;
    }

    /** Tells whether an earlier incarnation gave out a number. May be called without the lock. */
    public boolean isInherited(long number) {
        return earlierIncarnations.higherKey(number) != null;
    }

    /** Returns the id of a message, given the present incarnation. May be called without the lock. */
    public MessageId messageId(long number, UUID present) {
        Map.Entry<Long, UUID> earlier = earlierIncarnations.higherEntry(number);
        return MessageIds.of(earlier == null ? present : earlier.getValue(), number);
    }

    /** Counts the committed messages outside the audit trail. */
    public long messages() {
        return entries.size() - builtInQueue(BuiltIns.AUDIT_QUEUE).depth();
    }

    public void apply(LogRecord record) {
        apply(record, entries::offer);
    }

    /** Applies a record and hands each entry that it adds, still held, to {@code arrivals}. */
    public void apply(LogRecord record, IntConsumer arrivals) {
        if (record instanceof Finished finished) {
            finish(finished, arrivals);
        } else if (record instanceof Prepared prepared) {
            prepare(prepared);
        } else if (record instanceof Attempted attempted) {
            entries.startAttempt(attempted.entry(), attempted.alone());

        } else if (record instanceof NumbersReserved reserved) {
            numberLimit = reserved.limit();
        } else if (record instanceof Audited audited) {
            apply(audited.action());
            make(audited.entry(), arrivals);
        } else if (record instanceof Reincarnated reincarnated) {
            earlierIncarnations.put(reincarnated.limit(), reincarnated.earlier());
        } else if (record instanceof DeliverySet delivery) {
            deliveryPaused = delivery.paused();
        } else {
            inDoubt.remove(((Forgotten) record).unit());
        }
    }

    /** Returns roughly how large a checkpoint would be. */
    public long checkpointBytes() {
        return 32L * (bodies.size() + entries.size() + keys.size())
                + definitions.storedBytes()
                + channels.storedBytes();
    }

    /** Replaces what a prepared branch has promised with a part of it. For salvage. */
    void amend(InDoubtBranch branch, List<Change> kept) {
        Prepared amended = branch.prepared().withChanges(kept);
        forEachNewBody(amended, bodies::retain);
        forEachNewBody(branch.prepared(), number -> bodies.release(bodies.existing(number)));
        inDoubt.put(amended.unit(), new InDoubtBranch(amended, branch.outcome()));
    }

    /** Returns the records that give a fresh state this one's settings and objects. */
    List<LogRecord> settings() {
        List<LogRecord> records =
                new ArrayList<>(List.of(new NumbersReserved(numberLimit), new DeliverySet(deliveryPaused)));
        earlierIncarnations.forEach((limit, earlier) -> records.add(new Reincarnated(limit, earlier)));
        definitions.durable().forEach(define -> records.add(Finished.of(define)));
        channels.durable().forEach(change -> records.add(Finished.of(change)));
        return records;
    }

    private void prepare(Prepared prepared) {
        inDoubt.put(prepared.unit(), new InDoubtBranch(prepared, Outcome.PENDING));
        forEachNewBody(prepared, bodies::retain);
        for (Change change : prepared.changes()) {
            if (change instanceof Change.Take take) {
                entries.endAttempt(take.entry());
            }
        }
    }

    private void finish(Finished finished, IntConsumer arrivals) {
        InDoubtBranch branch = inDoubt.remove(finished.unit());
        if (branch != null) {
            settle(branch.prepared(), finished, arrivals);
        }
        for (Change change : finished.changes()) {
            make(change, arrivals);
        }
        if (finished.unit() != 0) {
            outcomes.record(finished.unit(), finished.committed(), finished.time());
        }
    }

    /** A rollback says itself what becomes of each entry that the branch took. */
    private void settle(Prepared prepared, Finished finished, IntConsumer arrivals) {
        if (finished.committed()) {
            prepared.changes().forEach(change -> make(change, arrivals));
        }
        forEachNewBody(prepared, number -> bodies.release(bodies.existing(number)));
        if (finished.forced()) {
            Outcome outcome = finished.committed() ? Outcome.COMMITTED : Outcome.ROLLED_BACK;
            inDoubt.put(prepared.unit(), new InDoubtBranch(prepared.withChanges(List.of()), outcome));
        }
    }

    private void make(Change change, IntConsumer arrivals) {
        if (change instanceof Change.Put put) {
            // A temporary queue or a subscription may have ended since the put.
            if ((put.persistent() && (put.traits() & Change.Put.PUBLISHED) == 0) || hasQueue(put.queue())) {
                arrivals.accept(entries.add(put, queue(put.queue())));
            }
        } else if (change instanceof Change.Take take) {
            entries.remove(entries.slotOf(take.entry()));
        } else if (change instanceof Change.Retry retry) {
            entries.retry(retry);
        } else if (change instanceof Change.Park park) {
            entries.park(park, queue(park.queue()));
        } else if (change instanceof Change.Move move) {
            entries.move(move, queue(move.queue()));
        } else if (change instanceof Change.Define define) {
            definitions.define(define);
        } else if (change instanceof Change.Alter alter) {
            definitions.alter(alter);
        } else if (change instanceof Change.Delete delete) {
            definitions.withId(delete.object()).ifPresent(object -> channels.deleted(object.definition()));
            definitions.delete(delete.object());
        } else if (change instanceof Change.Reach reach) {
            channels.set(reach.position());
        } else if (change instanceof Change.Stand stand) {
            channels.set(stand.standing());
        } else {
            keys.remember((Change.Remember) change);
        }
    }

    private static void forEachNewBody(Prepared prepared, LongConsumer action) {
        for (Change change : prepared.changes()) {
            if (change instanceof Change.Put put) {
                action.accept(put.entry().body());
                if (put.note() != 0) {
                    action.accept(put.note());
                }
            }
        }
    }
}
