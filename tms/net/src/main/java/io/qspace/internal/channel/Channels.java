package io.qspace.internal.channel;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.Schema;
import io.qspace.internal.model.SpaceInserts;
import io.qspace.internal.net.Conversation;
import io.qspace.internal.net.Dialect;
import io.qspace.internal.net.Guest;
import io.qspace.internal.net.Switchboard;
import io.qspace.internal.port.Arrival;
import io.qspace.internal.port.Attendant;
import io.qspace.internal.port.AttendantCommand;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.ChannelCommand;
import io.qspace.internal.port.ChannelCommand.ChannelStatuses;
import io.qspace.internal.port.Dock;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.SpaceSession;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The attendant of a space's message channels. Its monitor guards which channels there are. */
public final class Channels implements Attendant {
    private final SpaceSession session;
    private final Dock dock;
    private final Dialer dialer;
    private final Map<String, Channel> channels = new TreeMap<>();

    private @Nullable Initiator initiator;
    private volatile @Nullable Closeable offer;
    private boolean closed;

    /** Found by {@link java.util.ServiceLoader}. */
    public static final class Provider implements Attendant.Provider {
        @Override
        public Attendant attend(Sessions sessions) {
            return new Channels(sessions);
        }
    }

    private Channels(Sessions sessions) {
        session = sessions.open(Caller.ofSpace("channels"), false);
        dock = session.dock();
        dialer = new Dialer(sessions, session.identity());
    }

    @Override
    public void start() {
        offer = Switchboard.offer(session.identity(), new Dialect(ChannelCall.class, this::answer));
        review();
    }

    @Override
    public void changed(Definition definition) {
        if (definition.kind() == ObjectKind.CHANNEL) {
            review();
        }
    }

    /** Until it is started, the space itself records what is asked of its channels. */
    @Override
    public boolean carriesOut(AttendantCommand<?> command) {
        return offer != null && command instanceof ChannelCommand;
    }

    @Override
    public Object perform(AttendantCommand<?> command, String principal) {
        if (command instanceof ChannelCommand.PingChannel ping) {
            return dialer.ping(named(ping.channel()).settings(), ping.bytes());
        }
        return new ChannelStatuses(carryOut((ChannelCommand.OnChannels) command, principal).stream()
                .flatMap(channel -> channel.status().stream())
                .toList());
    }

    /** Batches in flight get a moment to be settled. Channels keep their standing, and so run again with the space. */
    @Override
    public void close() {
        List<Channel> all;
        Optional<Initiator> triggers;
        synchronized (this) {
            closed = true;
            all = List.copyOf(channels.values());
            triggers = Optional.ofNullable(initiator);
        }
        Closeable offered = offer;
        try (session;
                offered) {
            triggers.ifPresent(Initiator::close);
            end(all);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the channels that the answer describes. */
    private List<Channel> carryOut(ChannelCommand.OnChannels command, String who) {
        if (command instanceof ChannelCommand.InquireChannels inquire) {
            return matching(inquire.pattern());
        }
        if (command instanceof ChannelCommand.ProvideChannel provide) {
            return List.of(provide(provide));
        }
        if (command instanceof ChannelCommand.WithdrawChannel withdraw) {
            end(withdraw(withdraw.channel()));
            return List.of();
        }
        ChannelCommand.Order order = (ChannelCommand.Order) command;
        Channel channel = named(order.channel());
        if (order instanceof ChannelCommand.StartChannel start) {
            channel.start(start, who);
        } else if (order instanceof ChannelCommand.StopChannel stop) {
            channel.stop(stop, who);
        } else if (order instanceof ChannelCommand.ResolveChannel resolve) {
            channel.resolve(resolve, who);
            // The batch may have been all that was left of a cluster's sender.
            return matching(channel.name);
        } else {
            dock.obey(order, channel.settings(), who);
        }
        return List.of(channel);
    }

    private Conversation answer(Guest guest) {
        Arrival arrival = guest.caller().arrival().orElseThrow();
        return new Answering(named(SpaceInserts.toward(session.identity().name(), arrival.channel())), guest, arrival);
    }

    private synchronized Channel named(String name) {
        Channel known = channels.get(name);
        return known != null && known.isProvided()
                ? known
                : channelOf(dock.channel(name).name());
    }

    private synchronized List<Channel> matching(String pattern) {
        Set<String> stored = storedNames();
        stored.forEach(this::channelOf);
        return channels.values().stream()
                .filter(channel -> Schema.matches(pattern, channel.name)
                        && (channel.isProvided() || stored.contains(channel.name)))
                .toList();
    }

    private Channel provide(ChannelCommand.ProvideChannel command) {
        ChannelSettings settings = ChannelSettings.of(Schema.canonical(command.definition()))
                .filter(given -> given.type().isClustered())
                .orElseThrow(() -> new QSpaceException(
                        Reason.WRONG_OBJECT_TYPE,
                        "Only a cluster's channel can be provided; define "
                                + command.definition().title()));
        Channel channel = channelOf(settings.name());
        channel.provide(new Channel.Provision(settings, command.peer()));
        return channel;
    }

    private synchronized List<Channel> withdraw(String name) {
        Channel known = channels.get(name);
        return known != null && known.isProvided() && channels.remove(name, known) ? List.of(known) : List.of();
    }

    private synchronized Channel channelOf(String name) {
        if (closed) {
            throw new QSpaceException(
                    Reason.UNAVAILABLE, "Space " + session.identity().name() + " is closing; try again");
        }
        return channels.computeIfAbsent(name, first -> new Channel(name, session, dialer));
    }

    private Set<String> storedNames() {
        return dock.channels().stream().map(ChannelSettings::name).collect(Collectors.toSet());
    }

    /** Brings what runs into line with what is defined. */
    private void review() {
        end(admitAndRemove());
    }

    /** Returns the channels that have been deleted. */
    private synchronized List<Channel> admitAndRemove() {
        if (closed) {
            return List.of();
        }
        List<ChannelSettings> stored = dock.channels();
        stored.forEach(settings -> channelOf(settings.name()).resume());
        if (initiator == null
                && stored.stream()
                        .anyMatch(each -> each.type().sends() && !each.type().isClustered())) {
            initiator = new Initiator(session, name -> named(name).call(false));
            initiator.start();
        }
        Set<String> names = storedNames();
        List<Channel> deleted = channels.values().stream()
                .filter(channel -> !channel.isProvided() && !names.contains(channel.name))
                .toList();
        channels.values().removeAll(deleted);
        return deleted;
    }

    private static void end(List<Channel> ending) {
        List<Agent> agents =
                ending.stream().flatMap(channel -> channel.close().stream()).toList();
        long deadline = System.nanoTime() + Channel.PATIENCE.toNanos();
        agents.forEach(agent -> agent.await(Duration.ofNanos(deadline - System.nanoTime())));
        agents.forEach(agent -> agent.halt.ask(true));
        agents.forEach(Agent::join);
    }
}
