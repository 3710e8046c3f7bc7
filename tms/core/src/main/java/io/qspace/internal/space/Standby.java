package io.qspace.internal.space;

import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.record.Fields;
import io.qspace.internal.record.RecordCodec;
import io.qspace.internal.state.Bodies;
import io.qspace.internal.state.SpaceState;
import io.qspace.internal.store.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A follower's copy of a space: it applies what the leader committed, and keeps its own files in order. It decides
 * nothing, so it has no sessions and no timers. For one thread, and reclaims on another.
 */
public final class Standby implements Closeable {
    private static final int FORGET_BATCH = 1000;

    private final Storage storage;
    private final SpaceState state;
    private final Guard guard;
    private final Worker maintenance;
    private final Room room;
    private final Journal journal;
    private final BodyStore store;
    private final Reclaimer reclaimer;

    /** The slots of the bodies that have come ahead of the next record. */
    private final List<Integer> awaitingRecord = new ArrayList<>();

    public Standby(Storage storage, Snapshots snapshots) {
        this.storage = storage;
        state = storage.state();
        guard = new Guard(storage.identity().name());
        maintenance = new Worker(storage.environment().clock(), guard);
        room = new Room(guard, maintenance, storage, this::reclaim);
        journal = new Journal(guard, storage.log(), new LocalRecordLog(storage.log()), state, room::noteAppend);
        store = new BodyStore(guard, journal, storage.log(), state.bodies(), new BodyCache(0));
        reclaimer = new Reclaimer(storage, guard, room, journal, store, snapshots);
        maintenance.start("qspace-reclaim-" + storage.identity().name(), this::tidy);
    }

    public SpaceIdentity identity() {
        return storage.identity();
    }

    /** Applies records, each after the bodies that it brings, and runs {@code done} before any checkpoint sees them. */
    public void apply(List<byte[]> records, Runnable done) {
        guard.run(() -> journal.applyNow(() -> {
            records.forEach(this::apply);
            done.run();
        }));
        journal.flushIfLarge();
    }

    /** Stops, and gives the open files and their state to an {@link Engine}. */
    public Storage handOver() {
        guard.requireWorking();
        guard.close();
        maintenance.join();
        releaseBodies();
        return storage.checkpointedAt(reclaimer.checkpointed());
    }

    /** Writes a checkpoint now. */
    public void checkpoint() throws IOException {
        guard.requireWorking();
        reclaimer.checkpoint();
    }

    @Override
    public void close() throws IOException {
        guard.close();
        maintenance.join();
        storage.log().close();
    }

    private void apply(byte[] record) {
        Fields fields = Fields.of(record);
        long body = RecordCodec.bodyNumber(fields);
        if (body != 0) {
            store.append(body, record);
            awaitingRecord.add(state.bodies().retain(body));
        } else {
            state.apply(RecordCodec.decode(fields));
            releaseBodies();
        }
    }

    private void releaseBodies() {
        Bodies bodies = state.bodies();
        awaitingRecord.forEach(bodies::release);
        awaitingRecord.clear();
    }

    private long tidy() {
        reclaimer.reclaimOrWarn();
        long now = storage.environment().clock().millis();
        return guard.call(() -> {
            state.outcomes().forgetOld(now);
            return state.keys().forgetEnded(now, FORGET_BATCH) ? now : Times.NEVER;
        });
    }

    private void reclaim() throws IOException {
        reclaimer.reclaim();
    }
}
