package io.qspace.internal.channel;

import static java.lang.System.Logger.Level.WARNING;

import io.qspace.api.Delivery;
import io.qspace.api.Match;
import io.qspace.api.QSpaceException;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.model.Events;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.thread.Daemons;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The channel initiator: starts the channel that each trigger message on SYSTEM.CHANNEL.INITQ asks for. */
final class Initiator implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Initiator.class.getName());
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(5);

    private final SpaceSession session;
    private final Consumer<String> starter;
    private final Halt halt = new Halt();
    private final Thread thread;

    Initiator(SpaceSession session, Consumer<String> starter) {
        this.session = session;
        this.starter = starter;
        this.thread = Daemons.create("qspace-initiator-" + session.identity().name(), this::run);
    }

    void start() {
        thread.start();
    }

    @Override
    public void close() {
        halt.ask(true);
        Daemons.join(thread);
    }

    @SuppressWarnings("try") // A hook is a resource only so that it is withdrawn.
    private void run() {
        String lastFailure = "";
        while (!halt.isAsked() && session.isUsable()) {
            try (QueueReader triggers = session.openReader(ChannelSettings.INITIATION_QUEUE, Match.any());
                    Halt.Hook wait = halt.whenAsked(triggers::close)) {
                while (!halt.isAsked()) {
                    triggers.get(Scope.AUTO_COMMIT, QueueReader.FOREVER).ifPresent(this::obey);
                }
            } catch (QSpaceException e) {
                if (session.isUsable() && !lastFailure.equals(e.getMessage())) {
                    LOG.log(WARNING, "No channel can be triggered. " + e.getMessage());
                }
                lastFailure = String.valueOf(e.getMessage());
                halt.pause(AFTER_FAILURE);
            }
        }
    }

    private void obey(Delivery trigger) {
        Map<String, Object> properties = trigger.envelope().properties();
        String queue = String.valueOf(properties.get(Events.QUEUE));
        try {
            channelNamedIn(properties)
                    .or(() -> channelServing(queue))
                    .ifPresentOrElse(
                            starter,
                            () -> LOG.log(
                                    WARNING, "Queue " + queue + " has triggered no channel; name one in its TRIGDATA"));
        } catch (QSpaceException e) {
            LOG.log(WARNING, "Queue " + queue + " cannot trigger its channel. " + e.getMessage());
        }
    }

    /** Older scripts name the channel in the USERDATA of a process. */
    private static Optional<String> channelNamedIn(Map<String, Object> trigger) {
        return Stream.of(Events.TRIGGER_DATA, Events.USER_DATA)
                .map(property ->
                        String.valueOf(trigger.getOrDefault(property, "")).strip())
                .filter(name -> !name.isEmpty())
                .findFirst();
    }

    private Optional<String> channelServing(String queue) {
        return session.dock().channels().stream()
                .filter(channel -> channel.callsWhenStarted()
                        && channel.transmissionQueue().equals(queue))
                .map(ChannelSettings::name)
                .findFirst();
    }
}
