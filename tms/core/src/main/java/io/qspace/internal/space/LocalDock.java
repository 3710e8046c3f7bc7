package io.qspace.internal.space;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Receipt;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.Cargo;
import io.qspace.internal.port.ChannelCommand;
import io.qspace.internal.port.ChannelPosition;
import io.qspace.internal.port.ChannelStanding;
import io.qspace.internal.port.ChannelStatus;
import io.qspace.internal.port.Cluster;
import io.qspace.internal.port.Dock;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.Transit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Hands each of a channel's calls to whatever carries it out. */
record LocalDock(Engine engine, LocalSession session, Enqueuer enqueuer) implements Dock {
    @Override
    public List<ChannelSettings> channels() {
        return engine.channels.channels();
    }

    @Override
    public ChannelSettings channel(String name) {
        return engine.channels.require(name);
    }

    @Override
    public Ledger ledger(String channel) {
        return engine.channels.ledger(channel);
    }

    @Override
    public Ledger confirmedLedger(String channel) {
        engine.journal.confirm();
        return ledger(channel);
    }

    @Override
    public List<ChannelStatus> statusAtRest(ChannelSettings channel) {
        return engine.channels.statusAtRest(channel);
    }

    @Override
    public void obey(ChannelCommand.Order order, ChannelSettings channel, String who) {
        engine.channels.obey(order, channel, who);
    }

    @Override
    public void amend(String channel, UnaryOperator<ChannelStanding> amendment) {
        engine.channels.amend(channel, amendment, null);
    }

    @Override
    public void align(ChannelPosition position) {
        engine.channels.align(position);
    }

    @Override
    public Loader openLoader(ChannelSettings channel) {
        Loader loader = new Loading(engine, session, channel);
        try {
            // Only now, when no other channel can take a batch from the queue.
            engine.guard.run(() -> engine.shipments.requireNoneAhead(channel));
            return loader;
        } catch (QSpaceException refusal) {
            loader.close();
            throw refusal;
        }
    }

    @Override
    public void prepare(ChannelPosition next) {
        engine.journal.await(engine.guard.call(() -> engine.shipments.prepare(next)));
    }

    @Override
    public void settle(String channel, boolean landed) {
        engine.journal.await(engine.guard.call(() -> engine.shipments.settle(channel, landed, null)));
    }

    @Override
    public Optional<Obstacle> land(
            List<Cargo> batch, Optional<ChannelPosition> position, DeadLetters deadLetters, SpaceSession peer) {
        return engine.transfers.land(batch, position, deadLetters, peer);
    }

    @Override
    public Receipt send(Transit transit, Envelope envelope, String transmissionQueue, Scope scope) {
        return enqueuer.send(transit, envelope, transmissionQueue, scope);
    }

    @Override
    public long reroute(String transmissionQueue, String channel, boolean all) {
        return new Rerouting(engine, channel, all)
                .run(session, engine.routes.transmissionQueue(transmissionQueue, "Channel " + channel));
    }

    @Override
    public Set<String> backlog(String transmissionQueue) {
        return new Backlogs(engine).channelsOn(engine.routes.transmissionQueue(transmissionQueue, "The cluster"));
    }

    @Override
    public Definition storedChannel(String name) {
        return engine.catalog.require(ObjectKind.CHANNEL, name).definition();
    }

    @Override
    public void keep(Envelope entry) {
        enqueuer.keep(entry);
    }

    @Override
    public void audit(String who, String deed) {
        engine.audit.commit(new Audit.Deed(who, deed));
    }

    @Override
    public void join(Cluster cluster) {
        engine.routes.join(cluster);
    }

    @Override
    public Cluster cluster() {
        return engine.routes.cluster();
    }
}
