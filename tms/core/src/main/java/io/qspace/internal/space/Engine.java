package io.qspace.internal.space;

import static java.lang.System.Logger.Level.WARNING;

import io.qspace.api.QSpaceException;
import io.qspace.internal.log.Log;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.Command.SpaceStatus;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.security.Gate;
import io.qspace.internal.state.Census;
import io.qspace.internal.state.QueueState;
import io.qspace.internal.state.SpaceState;
import io.qspace.internal.store.Environment;
import io.qspace.internal.store.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.time.InstantSource;

/**
 * One open space: its parts, wired together, and its life from recovery to close. Thread-safe.
 *
 * <p>Callers' threads do all the work of a commit. Two background threads run {@link #tick} and {@link #reclaim}, unless
 * a test prefers to call them itself.
 */
public final class Engine implements Closeable {
    private static final System.Logger LOG = System.getLogger(Engine.class.getName());

    /** How many things one tick removes, so that it holds the lock briefly. */
    private static final int TICK_BATCH = 1000;

    private static final long BACKLOG_PAUSE_MILLIS = 5;

    final Storage storage;
    final Guard guard;
    final InstantSource clock;
    final SpaceState state;
    final Worker timers;
    final Journal journal;
    final Numbers numbers;
    final BodyStore store;
    final Catalog catalog;
    final Routes routes;
    final Topics topics;
    final Placement placement;
    final Reporter reporter;
    final Keeper keeper = new Keeper(this);
    final LastFailures lastFailures = new LastFailures();
    final Triggers triggers;
    final Alarms alarms;
    final Handles handles;
    final Chores chores;
    final Holds holds;
    final PendingKeys pendingKeys;
    final Units units;
    final Rollbacks rollbacks;
    final Branches branches;
    final Shipments shipments;
    final Transfers transfers;
    final ChannelDesk channels;
    final Room room;
    final Audit audit;
    final Reclaimer reclaimer;
    final Gate gate;
    final Coordinators coordinators;
    final Allowances allowances = new Allowances(this);
    final Readers readers = new Readers();
    final Attendants attendants = new Attendants(this);

    private final SpaceIdentity identity;
    private final Log log;

    private final Worker maintenance;

    /** Makes an engine that is yet to {@link #recover}. A replica's leader has its own ways to keep records. */
    public Engine(Storage storage, RecordLog records, Snapshots snapshots) {
        this.storage = storage;
        Environment environment = storage.environment();
        identity = storage.identity();
        state = storage.state();
        log = storage.log();
        clock = environment.clock();
        guard = new Guard(identity.name());
        timers = new Worker(clock, guard);
        maintenance = new Worker(clock, guard);
        room = new Room(guard, maintenance, storage, this::reclaim);
        journal = new Journal(guard, log, records, state, room::noteAppend);
        numbers = new Numbers(journal, state, identity.incarnation());
        BodyCache cache = new BodyCache(environment.cacheBytes());
        store = new BodyStore(guard, journal, log, state.bodies(), cache);
        audit = new Audit(this);
        catalog = new Catalog(this);
        routes = new Routes(this);
        topics = new Topics(this);
        placement = new Placement(this);
        reporter = new Reporter(this);
        triggers = new Triggers(this);
        alarms = new Alarms(this);
        handles = new Handles(triggers);
        chores = new Chores(this);
        pendingKeys = new PendingKeys(guard);
        holds = new Holds(state.entries(), timers::wakeBy);
        units = new Units(journal, state, numbers, pendingKeys, holds, clock);
        rollbacks = new Rollbacks(this);
        gate = new Gate(new EngineFacts(this, state.definitions()));
        coordinators = new Coordinators(clock);
        branches = new Branches(this);
        shipments = new Shipments(this);
        transfers = new Transfers(this);
        channels = new ChannelDesk(this);
        reclaimer = new Reclaimer(storage, guard, room, journal, store, snapshots);
        state.listen(new Wakeups(this, cache));
    }

    /** Recovers the space on a disk, or creates one of this name. The caller must have the disk to itself. */
    public static Engine open(Environment environment, String nameIfNew) throws IOException {
        Storage storage = Storage.open(environment, nameIfNew);
        try {
            Engine engine = new Engine(storage, new LocalRecordLog(storage.log()), Snapshots.NONE);
            engine.recover();
            return engine;
        } catch (RuntimeException e) {
            storage.log().close();
            throw e;
        }
    }

    /** Takes over what the last engine left unfinished, on this member or another. */
    public void recover() {
        numbers.reserve();
        guard.run(branches::restore);
        guard.run(shipments::restore);
        guard.run(this::watchQueues);
        ClusterQueues.rejoin(this);
        rollbacks.afterCrash();
        room.replenish();
        if (state.isDeliveryPaused()) {
            LOG.log(WARNING, "Delivery from space " + identity.name() + " is paused; run qspace resume");
        }
    }

    public void startHousekeeping() {
        timers.start("qspace-timers-" + identity.name(), this::tickAndYield);
        maintenance.start("qspace-reclaim-" + identity.name(), reclaimer::reclaimOrWarn);
    }

    public SpaceIdentity identity() {
        return identity;
    }

    public Attendants attendants() {
        return attendants;
    }

    public boolean isWorking() {
        return guard.isWorking();
    }

    /** Opens a session that runs {@code onClose} once it has been closed. Checking the caller may take seconds. */
    public SpaceSession openSession(Caller caller, boolean autoCreate, Runnable onClose) {
        guard.requireWorking();
        return gate.open(
                caller,
                autoCreate,
                (principal, leave) -> new LocalSession(this, principal, caller.arrival(), autoCreate, () -> {
                    leave.run();
                    onClose.run();
                }));
    }

    /** The same for someone who has the files. */
    public SpaceSession openSession(String user, boolean autoCreate, Runnable onClose) {
        return openSession(Caller.local(user), autoCreate, onClose);
    }

    /** Does what time has made due, and returns when there will be more. */
    public synchronized long tick() {
        long now = clock.millis();
        numbers.reserve();
        new Expiry(this).remove(now, TICK_BATCH);
        long nextTimeout = branches.timeOut(now);
        chores.finish();
        return guard.call(() -> {
            state.outcomes().forgetOld(now);
            long nextKeys = state.keys().forgetEnded(now, TICK_BATCH) ? now : Times.NEVER;
            long nextReveal = holds.revealOverdue(now);
            return Math.min(
                    Math.min(nextTimeout, nextKeys),
                    Math.min(nextReveal, state.entries().nextDue()));
        });
    }

    /** Prepares the next segment, copies forward, checkpoints and deletes, as needed. */
    public void reclaim() throws IOException {
        reclaimer.reclaim();
    }

    /** Writes a checkpoint now. */
    public void checkpoint() throws IOException {
        reclaimer.checkpoint();
    }

    /** Returns the record of a body that a unit keeps alive, for the other replicas. */
    public byte[] bodyOf(long number) {
        return store.readRecord(number).orElseThrow();
    }

    /** Refuses all further work, in these words, because another replica may have taken over. */
    public void resign(String why) {
        guard.stop(why, null);
    }

    /** Stops the space and seals its log. What is not committed or prepared by now is undone. */
    @Override
    public void close() throws IOException {
        attendants.close();
        finishChores();
        boolean wasWorking = guard.close();
        timers.join();
        maintenance.join();
        try (log) {
            try {
                if (wasWorking) {
                    log.seal();
                }
            } finally {
                reclaimer.close(wasWorking && !log.hasFailed());
            }
        }
    }

    /** Under the lock. */
    SpaceStatus status() {
        return new SpaceStatus(identity, state.isDeliveryPaused(), state.messages());
    }

    Census census() {
        return guard.call(() -> {
            state.entries().advance(clock.millis());
            return new Census(state);
        });
    }

    /** When a whole backlog expires at once, removing it must leave the lock mostly to others. */
    private long tickAndYield() {
        long next = tick();
        long now = clock.millis();
        return next <= now ? now + BACKLOG_PAUSE_MILLIS : next;
    }

    private void watchQueues() {
        for (QueueState queue : state.definitions().queues()) {
            triggers.defined(queue, null);
            alarms.restored(queue);
        }
    }

    /** A tool's last enqueue may have raised an event. */
    private void finishChores() {
        try {
            chores.finish();
        } catch (QSpaceException e) {
            LOG.log(WARNING, "Space " + identity.name() + " closes without its last events", e);
        }
    }
}
