package io.qspace.internal.replica;

import io.qspace.api.QSpaceException;
import io.qspace.internal.space.Attendants;
import io.qspace.internal.space.Engine;
import io.qspace.internal.thread.Daemons;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One term as the leader: the engine, the thread that ships its records, and what runs beside it. */
final class Leadership implements Closeable {
    private final String deposed;
    private final long term;
    private final Consensus consensus;
    private final Shipper shipper;
    private final Engine engine;
    private final Thread shipping;
    private final Thread starting;
    private volatile @Nullable Throwable failure;
    private volatile boolean serving;

    /** Takes over a follower's copy, which has folded the first entry of this term. Starts in the background. */
    Leadership(PeerNetwork network, Consensus consensus, Follower follower, Shipper shipper, Runnable onEnd) {
        this.consensus = consensus;
        this.shipper = shipper;
        term = follower.folded().getTerm();
        String space = follower.identity().name();
        deposed = "Member %s no longer leads space %s; connect again"
                .formatted(network.settings().id(), space);
        engine = new Engine(follower.handOver(), shipper, shipper);
        shipping = Daemons.create("qspace-ship-" + space, () -> guarded(() -> shipper.run(engine::bodyOf), onEnd));
        starting = Daemons.create("qspace-lead-" + space, () -> guarded(() -> start(network), onEnd));
        shipping.start();
        starting.start();
    }

    private interface Work {
        void perform() throws IOException;
    }

    /** Returns the engine, if it takes sessions. */
    Optional<Engine> engine() {
        return serving && engine.isWorking() ? Optional.of(engine) : Optional.empty();
    }

    /** Tells whether this member still leads. Throws if it does, and its engine has stopped all the same. */
    boolean lasts() throws IOException {
        boolean working = engine.isWorking();
        if (!consensus.leads(term)) {
            return false;
        }
        if (!working) {
            throw new IOException("The space has stopped", failure);
        }
        return true;
    }

    void takeSnapshot() throws IOException {
        try {
            engine.checkpoint();
        } catch (QSpaceException e) {
            if (engine.isWorking()) {
                throw e;
            }
        }
    }

    /** Fails the calls that are under way. Whether their records were committed is for the next leader to say. */
    void resign() {
        engine.resign(deposed);
        shipper.stop(deposed);
    }

    /** Unless it has resigned, this leaves a snapshot of all that was committed. */
    @Override
    public void close() throws IOException {
        Daemons.join(starting);
        try {
            engine.close();
        } finally {
            resign();
            Daemons.join(shipping);
        }
    }

    private void start(PeerNetwork network) {
        engine.recover();
        engine.startHousekeeping();
        Attendants attendants = engine.attendants();
        attendants.start(new Membership(network.settings(), consensus), new Exposure(network, attendants.sessions()));
        serving = true;
    }

    private void guarded(Work work, Runnable onEnd) {
        try {
            work.perform();
        } catch (IOException | RuntimeException | Error e) {
            if (engine.isWorking()) {
                failure = e;
            }
            resign();
            onEnd.run();
        }
    }
}
