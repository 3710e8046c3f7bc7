package io.qspace.internal.space;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.model.ChannelType;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.Schema;
import io.qspace.internal.model.SpaceInserts;
import io.qspace.internal.port.ChannelCommand;
import io.qspace.internal.port.ChannelPosition;
import io.qspace.internal.port.ChannelStanding;
import io.qspace.internal.port.ChannelStanding.Intent;
import io.qspace.internal.port.ChannelStatus;
import io.qspace.internal.port.ChannelStatus.State;
import io.qspace.internal.port.Dock;
import io.qspace.internal.record.Change;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The lasting side of channel administration, which is all of it while no channel can run, as when a tool has a stopped
 * space open. Its monitor keeps two changes of a standing from crossing on their way to disk.
 */
final class ChannelDesk {
    private final Engine engine;

    ChannelDesk(Engine engine) {
        this.engine = engine;
    }

    /** Carries out a command in a space that runs no channels. */
    Object perform(ChannelCommand<?> command, String who) {
        if (command instanceof ChannelCommand.InquireChannels inquire) {
            return new ChannelCommand.ChannelStatuses(channels().stream()
                    .filter(channel -> Schema.matches(inquire.pattern(), channel.name()))
                    .flatMap(channel -> statusAtRest(channel).stream())
                    .toList());
        }
        if (command instanceof ChannelCommand.Order order) {
            ChannelSettings channel = require(order.channel());
            obey(order, channel, who);
            return new ChannelCommand.ChannelStatuses(statusAtRest(channel));
        }
        throw new QSpaceException(
                Reason.WRONG_OBJECT_TYPE,
                "Space %s runs no channels, since it is stopped or qspace-net is not on its class path; serve it first"
                        .formatted(engine.identity().name()));
    }

    List<ChannelSettings> channels() {
        return engine.guard.call(() -> Stream.concat(defined(), undefinedInDoubt())
                .sorted(Comparator.comparing(ChannelSettings::name))
                .toList());
    }

    ChannelSettings require(String name) {
        return engine.guard
                .call(() -> undefinedInDoubt()
                        .filter(channel -> channel.name().equals(name))
                        .findFirst())
                .orElseGet(() -> requireDefined(name));
    }

    private Stream<ChannelSettings> defined() {
        return engine.state
                .definitions()
                .ofKind(ObjectKind.CHANNEL)
                .filter(stored -> !BuiltIns.isBuiltIn(stored.id()))
                .flatMap(stored -> ChannelSettings.of(stored.definition()).stream());
    }

    /** A sender that a cluster made is not stored. Its batch must be seen and resolved even once its member is forgotten. */
    private Stream<ChannelSettings> undefinedInDoubt() {
        return engine.shipments
                .channelsInDoubt()
                .filter(name -> engine.state
                        .definitions()
                        .named(ObjectKind.CHANNEL, name)
                        .isEmpty())
                .map(name -> new ChannelSettings(
                        ChannelType.CLUSSDR,
                        new Definition(
                                ObjectKind.CHANNEL,
                                name,
                                engine.catalog
                                        .require(ObjectKind.CHANNEL, ChannelSettings.CLUSTER_SENDER)
                                        .definition()
                                        .attributes())));
    }

    /** The channels that every space has are templates, and never run. */
    private ChannelSettings requireDefined(String name) {
        var stored = engine.catalog.require(ObjectKind.CHANNEL, name);
        return ChannelSettings.of(stored.definition())
                .filter(channel -> !BuiltIns.isBuiltIn(stored.id()))
                .orElseThrow(() -> new QSpaceException(
                        Reason.WRONG_OBJECT_TYPE,
                        "Channel %s is a template or serves clients, and links no two spaces; name a message channel"
                                .formatted(name)));
    }

    Dock.Ledger ledger(String channel) {
        return engine.guard.call(() -> new Dock.Ledger(
                engine.state.channels().standingOf(channel),
                engine.state.channels().positionsOf(channel),
                engine.shipments.inDoubt(channel)));
    }

    void obey(ChannelCommand.Order order, ChannelSettings channel, String who) {
        String name = channel.name();
        if (order instanceof ChannelCommand.StartChannel) {
            requireStartable(channel);
            // A cluster starts its own senders again.
            Intent intent = channel.callsWhenStarted() && !channel.type().isClustered() ? Intent.STARTED : Intent.NONE;
            amend(name, standing -> standing.with(intent), new Audit.Deed(who, "Started channel " + name));
        } else if (order instanceof ChannelCommand.StopChannel stop) {
            Intent intent = stop.inactive() ? Intent.NONE : Intent.STOPPED;
            amend(
                    name,
                    standing -> stop.peer().isEmpty() ? standing.with(intent) : standing,
                    new Audit.Deed(who, "Stopped channel " + name));
        } else if (order instanceof ChannelCommand.ResetChannel reset) {
            requireResettable(channel, reset.sequence());
            amend(
                    name,
                    standing -> standing.withReset(reset.sequence()),
                    new Audit.Deed(who, "Reset channel " + name + " to sequence number " + reset.sequence()));
        } else {
            resolve(name, ((ChannelCommand.ResolveChannel) order).commit(), who);
        }
    }

    synchronized void amend(String channel, UnaryOperator<ChannelStanding> amendment, Audit.@Nullable Deed deed) {
        commit(unit -> {
            amend(unit, channel, amendment);
            if (deed != null) {
                unit.changes.add(engine.audit.put(unit, deed));
            }
        });
    }

    synchronized void align(ChannelPosition position) {
        commit(unit -> {
            unit.changes.add(new Change.Reach(position));
            amend(unit, position.channel(), standing -> standing.withReset(0));
        });
    }

    List<ChannelStatus> statusAtRest(ChannelSettings channel) {
        Dock.Ledger ledger = ledger(channel.name());
        Backlogs.Backlog backlog = new Backlogs(engine).of(channel);
        List<String> peers = Stream.concat(ledger.positions().stream(), ledger.inDoubt().stream())
                .map(position -> position.peer().name())
                .distinct()
                .toList();
        return peers.isEmpty()
                ? List.of(statusWith("", channel, ledger, backlog))
                : peers.stream()
                        .map(peer -> statusWith(peer, channel, ledger, backlog))
                        .toList();
    }

    private ChannelStatus statusWith(
            String peer, ChannelSettings channel, Dock.Ledger ledger, Backlogs.Backlog backlog) {
        boolean inDoubt =
                ledger.inDoubt().filter(next -> next.peer().name().equals(peer)).isPresent();
        ChannelStatus.Progress progress = new ChannelStatus.Progress(
                channel.transmissionQueue(),
                ledger.with(peer).map(ChannelPosition::sequence).orElse(0L),
                inDoubt ? engine.guard.call(() -> engine.shipments.messagesInDoubt(channel.name())) : 0,
                backlog.messages(),
                backlog.oldest());
        return new ChannelStatus(
                channel.name(),
                channel.type().name(),
                peer,
                channel.callsWhenStarted() ? channel.addresses() : "",
                ledger.standing().intent() == Intent.STOPPED ? State.STOPPED : State.INACTIVE,
                "",
                progress,
                ChannelStatus.Traffic.NONE);
    }

    private void requireStartable(ChannelSettings channel) {
        if (SpaceInserts.isNameless(channel.name())) {
            throw new QSpaceException(
                    Reason.WRONG_OBJECT_TYPE,
                    "Channel %s only finds a full repository, and runs under that one's name; see DISPLAY CLUSQMGR(*)"
                            .formatted(channel.name()));
        }
        if (channel.callsWhenStarted()) {
            channel.requireDialable();
        } else {
            channel.requireWorkable();
        }
        if (channel.type().sends()) {
            engine.routes.transmissionQueue(channel.transmissionQueue(), "Channel " + channel.name());
        }
    }

    private static void requireResettable(ChannelSettings channel, long sequence) {
        if (sequence < 1 || sequence > ChannelCommand.ResetChannel.HIGHEST) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "The sequence number is %d; use 1 to %d".formatted(sequence, ChannelCommand.ResetChannel.HIGHEST));
        }
        if (channel.type() == ChannelType.CLUSRCVR) {
            throw new QSpaceException(
                    Reason.WRONG_OBJECT_TYPE,
                    "Channel " + channel.name() + " has a position with each of its peers; reset it at the sender");
        }
    }

    private synchronized void resolve(String channel, boolean commit, String who) {
        engine.journal.await(engine.guard.call(() -> {
            ChannelPosition batch = engine.shipments
                    .inDoubt(channel)
                    .orElseThrow(() -> new QSpaceException(
                            Reason.TRANSACTION_STATE,
                            "Channel " + channel + " has no batch in doubt; see INDOUBT in DISPLAY CHSTATUS"));
            String deed = "Resolved channel %s: the %d messages in doubt with %s were %s"
                    .formatted(
                            channel,
                            engine.shipments.messagesInDoubt(channel),
                            batch.peer().name(),
                            commit ? "removed" : "put back");
            return engine.shipments.settle(channel, commit, new Audit.Deed(who, deed));
        }));
    }

    private void amend(Unit unit, String channel, UnaryOperator<ChannelStanding> amendment) {
        ChannelStanding before = engine.state.channels().standingOf(channel);
        ChannelStanding after = amendment.apply(before);
        if (!after.equals(before)) {
            unit.changes.add(new Change.Stand(after));
        }
    }

    private void commit(Consumer<Unit> work) {
        engine.journal.await(engine.guard.call(() -> {
            engine.guard.requireWorking();
            Unit unit = engine.units.begin(engine.identity().name());
            work.accept(unit);
            return engine.units.commit(unit);
        }));
    }
}
