package io.qspace.internal.server;

import io.qspace.api.Match;
import io.qspace.api.MessageId;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that choose messages. */
@CommandLine.Command
class MatchOptions {
    @SuppressWarnings("NullAway.Init")
    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Option(names = "--id", paramLabel = "ID", description = "Only the message with this id.")
    private @Nullable String id;

    @Option(names = "--correlation-id", paramLabel = "ID", description = "Only messages with this correlation id.")
    private @Nullable String correlationId;

    @Option(
            names = "--selector",
            paramLabel = "EXPRESSION",
            description = "Only messages that pass this Jakarta Messaging selector.")
    private @Nullable String selector;

    Match match() {
        Console.requireAtMostOne(command, "--id", "--correlation-id", "--selector");
        if (id != null) {
            return Match.messageId(MessageId.parse(id));
        } else if (correlationId != null) {
            return Match.correlationId(correlationId);
        }
        return selector == null ? Match.any() : Match.selector(selector);
    }

    /** The same, with a limit. */
    static final class Counted extends MatchOptions {
        @Option(names = "--count", paramLabel = "N", description = "At most this many messages.")
        private @Nullable Long count;

        long countOr(long otherwise) {
            if (count != null && count < 1) {
                throw new ParameterException(command.commandLine(), "--count is " + count + "; give 1 or more");
            }
            return count == null ? otherwise : count;
        }
    }
}
