package io.qspace.internal.channel;

import static java.lang.System.Logger.Level.WARNING;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.model.ChannelType;
import io.qspace.internal.port.ChannelCommand;
import io.qspace.internal.port.ChannelStanding.Intent;
import io.qspace.internal.port.ChannelStatus;
import io.qspace.internal.port.ChannelStatus.State;
import io.qspace.internal.port.Cluster;
import io.qspace.internal.port.Dock;
import io.qspace.internal.port.SpaceSession;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One channel of this space while the space runs. Its monitor guards which agent it has, and keeps that in step with its
 * standing in the log.
 */
final class Channel {
    private static final System.Logger LOG = System.getLogger(Channel.class.getName());
    /** How long a command waits for a batch to be settled. */
    static final Duration PATIENCE = Duration.ofSeconds(5);

    final String name;
    final Reception reception;
    private final SpaceSession session;
    private final Dock dock;
    private final Meter meter;
    private final Errands errands;
    /** Held by whoever may load or settle a batch. */
    private final ReentrantLock moving = new ReentrantLock();
    /** The present agent, and any that are still ending. */
    private final Set<Agent> agents = new HashSet<>();

    private volatile Optional<Provision> provision = Optional.empty();
    private @Nullable Agent agent;
    private boolean wanted;
    private volatile boolean closed;

    /** A definition that a cluster has made, and the space that it is to reach, if that is known. */
    record Provision(ChannelSettings settings, String peer) {}

    interface Work {
        void run() throws IOException;
    }

    Channel(String name, SpaceSession session, Dialer dialer) {
        this.name = name;
        this.session = session;
        this.dock = session.dock();
        this.meter = new Meter(name, this::announce);
        this.reception =
                new Reception(dock, session.identity(), this::requireNotStopped, () -> new Meter(name, this::announce));
        this.errands = new Errands(this, dock, dialer, meter);
    }

    void requireNotStopped() {
        if (closed || intent() == Intent.STOPPED) {
            throw new QSpaceException(Reason.UNAVAILABLE, stopped());
        }
    }

    /** Returns the definition as it now is. A connection keeps the one that it began with. */
    ChannelSettings settings() {
        return provision.map(Provision::settings).orElseGet(() -> dock.channel(name));
    }

    boolean isProvided() {
        return provision.isPresent();
    }

    String expectedPeer() {
        return provision.map(Provision::peer).orElse("");
    }

    boolean isUsable() {
        return session.isUsable();
    }

    boolean isClosed() {
        return closed;
    }

    /** Returns what a peer is told once the channel is closed. */
    QSpaceException closure() {
        return new QSpaceException(
                Reason.UNAVAILABLE,
                "Channel " + name + " has ended on space " + session.identity().name());
    }

    List<ChannelStatus> status() {
        return Statuses.merge(
                dock.statusAtRest(settings()),
                Stream.concat(reception.meters().stream(), Stream.of(meter)).toList());
    }

    /** Runs the channel if it was running when the space last stopped, or is a cluster's sender. */
    synchronized void resume() {
        if (agent == null && (intent() == Intent.STARTED || (isStandingBy() && intent() != Intent.STOPPED))) {
            employ(errands::call);
        }
    }

    synchronized void provide(Provision given) {
        Optional<Provision> before = provision;
        provision = Optional.of(given);
        if (agent != null && !before.equals(provision)) {
            agent.halt.hurry();
        }
        resume();
    }

    synchronized void start(ChannelCommand.StartChannel order, String who) {
        ChannelSettings settings = settings();
        if (settings.callsWhenStarted()) {
            Dialer.requireAddresses(settings);
        }
        dock.obey(order, settings, who);
        if (settings.callsWhenStarted()) {
            want(true);
        }
    }

    /**
     * Starts the channel for a trigger or a requester, unless it is stopped.
     *
     * @param now even if it is waiting to retry
     */
    synchronized void call(boolean now) {
        ChannelSettings settings = settings();
        if (intent() != Intent.STOPPED && settings.callsWhenStarted()) {
            if (!settings.type().isClustered()) {
                dock.amend(name, standing -> standing.with(Intent.STARTED));
            }
            want(now);
        }
    }

    /** Sends to a requester over its own connection, which takes the place of any earlier one. */
    synchronized void serve(Rendezvous requester, String address) {
        requireNotStopped();
        if (agent != null) {
            if (meter.isConnected() && !meter.peer().equals(requester.identity().name())) {
                throw new QSpaceException(
                        Reason.QUEUE_IN_USE,
                        "Channel %s of space %s is serving %s; try again once that has ended"
                                .formatted(name, session.identity().name(), meter.peer()));
            }
            agent.halt.ask(true);
        }
        employ(errands.serve(requester, address));
    }

    void stop(ChannelCommand.StopChannel order, String who) {
        Optional<Agent> halted;
        synchronized (this) {
            dock.obey(order, settings(), who);
            boolean meant = order.peer().isEmpty() || order.peer().equals(meter.peer());
            halted = Optional.ofNullable(meant ? agent : null);
            if (meant) {
                agents.forEach(each -> each.halt.ask(order.force()));
                agent = null;
                wanted = false;
                if (!order.peer().isEmpty()) {
                    rest();
                }
            }
        }
        reception.dismiss(order.peer(), order.force(), stopped());
        halted.ifPresent(ending -> ending.await(PATIENCE));
        synchronized (this) {
            if (isStandingBy()) {
                resume();
            }
        }
        announce(meter);
    }

    void resolve(ChannelCommand.ResolveChannel order, String who) {
        boolean hasBatch = dock.ledger(name).inDoubt().isPresent();
        try {
            if (meter.isConnected() || !moving.tryLock(hasBatch ? PATIENCE.toSeconds() : 0, TimeUnit.SECONDS)) {
                throw new QSpaceException(
                        Reason.QUEUE_IN_USE,
                        "Channel " + name + " is active, and settles its own batches; stop it first");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new QSpaceException(Reason.INTERRUPTED, "Interrupted while waiting for channel " + name, e);
        }
        try {
            dock.obey(order, settings(), who);
        } finally {
            moving.unlock();
        }
    }

    /** Ends all that the channel does, for good, and leaves its standing as it is. Returns the agents that are ending. */
    List<Agent> close() {
        List<Agent> ending;
        synchronized (this) {
            closed = true;
            agent = null;
            ending = List.copyOf(agents);
        }
        ending.forEach(each -> each.halt.ask(false));
        reception.dismiss("", true, String.valueOf(closure().getMessage()));
        return ending;
    }

    /** Runs an agent's work once no earlier agent, and no operator, can touch the channel's batch. */
    void alone(Work work) throws IOException {
        moving.lock();
        try {
            work.run();
        } finally {
            moving.unlock();
        }
    }

    /** Tells whether a start has been asked for since this was last called. */
    synchronized boolean takeDemand() {
        boolean was = wanted;
        wanted = false;
        return was;
    }

    /** For an agent whose connection has ended well. A trigger may have come just too late for that connection. */
    synchronized boolean isWantedAgain(Agent idle) {
        if (agent != idle || !idle.retries()) {
            return false;
        }
        if (wanted || isStandingBy()) {
            return true;
        }
        agent = null;
        rest();
        return false;
    }

    synchronized void giveUp(Agent exhausted) {
        if (agent == exhausted) {
            dock.amend(name, standing -> standing.with(Intent.STOPPED));
        }
    }

    void ended(Agent last) {
        boolean idle;
        synchronized (this) {
            agents.remove(last);
            if (agent == last) {
                agent = null;
                if (!last.retries() && isUsable()) {
                    resume();
                }
            }
            idle = agent == null;
        }
        if (idle) {
            meter.enter(State.INACTIVE);
        }
    }

    private void want(boolean now) {
        // A running channel has what was asked of it, and should still end after its DISCINT.
        wanted = !(now && meter.isConnected());
        if (agent == null || now) {
            meter.forgive();
        }
        if (agent == null) {
            employ(errands::call);
        } else if (now && !meter.isConnected()) {
            agent.halt.hurry();
        }
    }

    private void employ(Agent.Errand errand) {
        if (closed) {
            errand.abandon();
            return;
        }
        agent = new Agent(this, meter, errand);
        agents.add(agent);
        agent.start();
    }

    private void rest() {
        dock.amend(name, standing -> standing.intent() == Intent.STARTED ? standing.with(Intent.NONE) : standing);
    }

    private boolean isStandingBy() {
        return provision
                .filter(given -> given.settings().type() == ChannelType.CLUSSDR)
                .isPresent();
    }

    private Intent intent() {
        return dock.ledger(name).standing().intent();
    }

    private void announce(Meter changed) {
        Cluster cluster = dock.cluster();
        try {
            if (cluster != Cluster.NONE && settings().type().isClustered()) {
                Statuses.merge(dock.statusAtRest(settings()), List.of(changed)).stream()
                        .filter(status ->
                                changed.peer().isEmpty() || status.peer().equals(changed.peer()))
                        .forEach(cluster::channelChanged);
            }
        } catch (QSpaceException e) {
            if (isUsable() && e.reason() != Reason.UNKNOWN_OBJECT) {
                LOG.log(WARNING, "The cluster has not heard of a change of channel " + name, e);
            }
        }
    }

    private String stopped() {
        return "Channel %s is stopped on space %s; start it there"
                .formatted(name, session.identity().name());
    }
}
