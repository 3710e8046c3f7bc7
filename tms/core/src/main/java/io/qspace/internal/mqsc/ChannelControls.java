package io.qspace.internal.mqsc;

import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.ChannelCommand;
import io.qspace.internal.port.ChannelStatus;
import io.qspace.internal.port.SpaceSession;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** START, STOP, PING, RESET and RESOLVE CHANNEL, and START CHINIT. */
final class ChannelControls {
    private static final int SHORTEST_PING = 16;

    private ChannelControls() {}

    static void enter(Commands.Table table) {
        table.add("START", "CHANNEL", ChannelControls::start);
        table.add("STOP", "CHANNEL", ChannelControls::stop);
        table.add("PING", "CHANNEL", ChannelControls::ping);
        table.add("RESET", "CHANNEL", ChannelControls::reset);
        table.add("RESOLVE", "CHANNEL", ChannelControls::resolve);
        table.add("START", "CHINIT", ChannelControls::startInitiator);
    }

    private static Action start(Clause object, Parameters parameters) {
        String name = nameIn(object, parameters);
        return Action.doing(
                session -> {
                    // A channel for clients is always ready, and scripts start it all the same.
                    if (!servesClients(session, name)) {
                        session.administer(new ChannelCommand.StartChannel(name));
                    }
                },
                Answer.of(8018, "Start QSpace channel accepted."));
    }

    private static Action stop(Clause object, Parameters parameters) {
        String name = nameIn(object, parameters);
        boolean force =
                !word(parameters, "MODE", "QUIESCE", "FORCE", "TERMINATE").equals("QUIESCE");
        String peer = parameters
                .take("QMNAME")
                .map(clause -> clause.value().text().strip())
                .orElse("");
        boolean inactive = peer.isEmpty()
                ? word(parameters, "STATUS", "STOPPED", "INACTIVE").equals("INACTIVE")
                : word(parameters, "STATUS", "INACTIVE").equals("INACTIVE");
        if (parameters.take("CONNAME").isPresent()
                || parameters.take("CLIENTID").isPresent()) {
            parameters.ignoreAll();
            return Action.unsupported("One connection of a channel is known by its space; give QMNAME instead");
        }
        ChannelCommand.StopChannel stop = new ChannelCommand.StopChannel(name, peer, force, inactive);
        return Action.doing(session -> session.administer(stop), Answer.of(8019, "Stop QSpace channel accepted."));
    }

    private static Action ping(Clause object, Parameters parameters) {
        ChannelCommand.PingChannel ping = new ChannelCommand.PingChannel(nameIn(object, parameters), (int)
                number(parameters, "DATALEN", SHORTEST_PING, ChannelCommand.PingChannel.LONGEST));
        return Action.answering(session -> {
            ChannelCommand.Echo echo = session.administer(ping);
            return List.of(Answer.of(
                    8020,
                    String.format(
                            Locale.ROOT,
                            "Ping QSpace channel complete. Space %s answered in %.1f ms.",
                            echo.peer(),
                            echo.roundTrip().toNanos() / 1e6)));
        });
    }

    private static Action reset(Clause object, Parameters parameters) {
        ChannelCommand.ResetChannel reset = new ChannelCommand.ResetChannel(
                nameIn(object, parameters), number(parameters, "SEQNUM", 1, ChannelCommand.ResetChannel.HIGHEST));
        return Action.doing(session -> session.administer(reset), Answer.of(8023, "QSpace channel reset."));
    }

    private static Action resolve(Clause object, Parameters parameters) {
        ChannelCommand.ResolveChannel resolve = new ChannelCommand.ResolveChannel(
                nameIn(object, parameters),
                parameters.require("ACTION").word("COMMIT", "BACKOUT").equals("COMMIT"));
        return Action.doing(session -> session.administer(resolve), Answer.of(8025, "QSpace channel resolved."));
    }

    private static Action startInitiator(Clause object, Parameters parameters) {
        parameters.ignore("CMDSCOPE", "IGNSTATE");
        Optional<String> queue = parameters.take("INITQ").map(clause -> Names.ofOne(clause, ObjectKind.LOCAL_QUEUE));
        return queue.orElse(ChannelSettings.INITIATION_QUEUE).equals(ChannelSettings.INITIATION_QUEUE)
                ? Action.doing(session -> {}, Answer.of(8024, "QSpace channel initiator runs by itself."))
                : Action.unsupported("The channel initiator reads only " + ChannelSettings.INITIATION_QUEUE
                        + "; name that as the transmission queue's INITQ");
    }

    private static boolean servesClients(SpaceSession session, String name) {
        List<ChannelStatus> linking =
                session.administer(new ChannelCommand.InquireChannels(name)).channels();
        return linking.isEmpty()
                && Catalog.find(session, ObjectKind.CHANNEL, name)
                        .filter(found -> ChannelSettings.of(found.definition()).isEmpty())
                        .isPresent();
    }

    private static String nameIn(Clause object, Parameters parameters) {
        parameters.ignore("CHLDISP", "CMDSCOPE", "IGNSTATE");
        return Names.ofOne(object, ObjectKind.CHANNEL);
    }

    /** The first choice is the default. */
    private static String word(Parameters parameters, String keyword, String... choices) {
        return parameters.take(keyword).map(clause -> clause.word(choices)).orElse(choices[0]);
    }

    /** The lowest is the default. */
    private static long number(Parameters parameters, String keyword, long lowest, long highest) {
        return parameters
                .take(keyword)
                .map(clause -> {
                    String digits = clause.value().text().strip();
                    long value = digits.matches("[0-9]{1,18}") ? Long.parseLong(digits) : -1;
                    if (value < lowest || value > highest) {
                        throw clause.error("%s takes a number from %d to %d".formatted(keyword, lowest, highest));
                    }
                    return value;
                })
                .orElse(lowest);
    }
}
