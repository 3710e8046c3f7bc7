package io.qspace.internal.server;

import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.internal.port.MessageCommand;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

@CommandLine.Command(
        name = "find",
        description = {
            "Says where the messages with an id or a correlation id are, on whichever queue.",
            "If their queue has KEEPFOR, it also says when and how they left it."
        },
        footer = "%nExample: qspace find /var/lib/payments --correlation-id order-17")
final class FindCommand implements Callable<Integer> {
    @Mixin
    private Console console = new Console();

    @Mixin
    private SpaceArgument space = new SpaceArgument();

    @CommandLine.ArgGroup(multiplicity = "1")
    private Key key = new Key();

    static final class Key {
        @CommandLine.Option(names = "--id", paramLabel = "ID", description = "The message id.")
        private @Nullable String id;

        @CommandLine.Option(names = "--correlation-id", paramLabel = "ID", description = "The correlation id.")
        private String correlationId = "";
    }

    @Override
    public Integer call() {
        Match match =
                key.id != null ? Match.messageId(MessageId.parse(key.id)) : Match.correlationId(key.correlationId);
        List<MessageCommand.Sighting> sightings = space.use(
                        session -> session.administer(new MessageCommand.Locate(match)))
                .sightings();
        for (MessageCommand.Sighting sighting : sightings) {
            console.println(sighting.id() + ", sent at " + sighting.enqueuedAt().truncatedTo(ChronoUnit.SECONDS));
            console.println("  " + sighting.text());
        }
        if (sightings.isEmpty()) {
            console.complain("No queue that you may browse holds such a message, or has kept a copy of one (KEEPFOR)");
        }
        return sightings.isEmpty() ? Program.NO_MESSAGE : Program.DONE;
    }
}
