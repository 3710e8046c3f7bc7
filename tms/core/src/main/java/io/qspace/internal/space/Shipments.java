package io.qspace.internal.space;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.ChannelPosition;
import io.qspace.internal.port.ChannelStanding;
import io.qspace.internal.record.Change;
import io.qspace.internal.state.InDoubtBranch;
import io.qspace.internal.state.QueueState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The batch that each sending channel has taken and not yet settled. One in doubt is a prepared unit, which also holds the
 * position that it leads to. It has the null Xid and is in no table of branches, so no coordinator can see or settle it.
 *
 * <p>Runs under the lock, and a method that writes returns a ticket.
 */
final class Shipments {
    private static final BranchId NULL_XID = new BranchId(-1, new byte[0], new byte[0]);

    private final Engine engine;
    private final Map<String, Shipment> byChannel = new HashMap<>();

    private record Shipment(Unit unit, Optional<ChannelPosition> inDoubt) {}

    Shipments(Engine engine) {
        this.engine = engine;
    }

    /** Tells whether a prepared unit with this Xid is a channel's. Needs no lock. */
    static boolean bear(BranchId xid) {
        return xid.getFormatId() == NULL_XID.getFormatId();
    }

    /** Takes over what recovery found. */
    void restore() {
        for (InDoubtBranch found : engine.state.inDoubt()) {
            for (Change change : found.prepared().changes()) {
                if (change instanceof Change.Reach reach) {
                    Unit unit = engine.units.restore(found.prepared());
                    byChannel.put(reach.position().channel(), new Shipment(unit, Optional.of(reach.position())));
                }
            }
        }
    }

    /** Returns the unit of the batch that a channel is loading. */
    Unit unitOf(String channel) {
        Unit unit = byChannel
                .computeIfAbsent(channel, first -> new Shipment(engine.units.begin(channel), Optional.empty()))
                .unit();
        if (!unit.isOpen()) {
            throw new IllegalStateException("Channel " + channel + " has not settled its last batch");
        }
        return unit;
    }

    boolean has(Unit unit) {
        return byChannel.values().stream().anyMatch(shipment -> shipment.unit() == unit);
    }

    long prepare(ChannelPosition next) {
        Unit unit = unitOf(next.channel());
        unit.changes.add(new Change.Reach(next));
        unit.close();
        byChannel.put(next.channel(), new Shipment(unit, Optional.of(next)));
        return engine.units.prepare(unit, NULL_XID, Optional.empty());
    }

    /** A batch that has not landed goes back to its place, with no delivery counted against it. */
    long settle(String channel, boolean landed, Audit.@Nullable Deed deed) {
        Shipment shipment = byChannel.get(channel);
        if (shipment == null) {
            return Journal.DONE;
        }
        Unit unit = shipment.unit();
        unit.afterwards.add(() -> byChannel.remove(channel));
        if (deed != null) {
            unit.regardless.add(engine.audit.put(unit, deed));
        }
        if (landed) {
            return engine.units.commit(unit);
        }
        List<Change> changes = new ArrayList<>();
        for (Taken taken : unit.dequeues.forRollback(engine.state.entries())) {
            changes.add(new Change.Retry(taken.entry.id(), taken.entry.attempts(), 0, taken.entry.persistent()));
        }
        return engine.units.rollBack(unit, false, changes);
    }

    Optional<ChannelPosition> inDoubt(String channel) {
        return Optional.ofNullable(byChannel.get(channel)).flatMap(Shipment::inDoubt);
    }

    long messagesInDoubt(String channel) {
        return Stream.ofNullable(byChannel.get(channel))
                .filter(shipment -> shipment.inDoubt().isPresent())
                .flatMap(shipment -> shipment.unit().dequeues.countsByQueue().values().stream())
                .mapToLong(Integer::longValue)
                .sum();
    }

    Stream<String> channelsInDoubt() {
        return byChannel.keySet().stream().filter(channel -> inDoubt(channel).isPresent());
    }

    /** Another channel's batch may yet be put back, and what is behind it must not have gone ahead. */
    void requireNoneAhead(ChannelSettings channel) {
        if (channel.type().isClustered()) {
            return;
        }
        QueueState queue = engine.catalog.requireLocal(channel.transmissionQueue());
        byChannel.forEach((other, shipment) -> {
            if (!other.equals(channel.name())
                    && shipment.unit().dequeues.countsByQueue().containsKey(queue)) {
                throw new QSpaceException(
                        Reason.QUEUE_IN_USE,
                        ("Channel %s would overtake the batch that channel %s has in doubt on queue %s; let that one"
                                        + " reach its peer, or use RESOLVE CHANNEL(%2$s)")
                                .formatted(channel.name(), other, queue.name()));
            }
        });
    }

    void requireDeletable(String channel) {
        if (engine.state.channels().standingOf(channel).intent() == ChannelStanding.Intent.STARTED) {
            throw new QSpaceException(Reason.QUEUE_IN_USE, "Channel " + channel + " is started; stop it first");
        }
        if (inDoubt(channel).isPresent()) {
            throw new QSpaceException(
                    Reason.QUEUE_IN_USE,
                    "Channel " + channel + " has a batch in doubt; let it reach its peer, or use RESOLVE CHANNEL");
        }
    }
}
