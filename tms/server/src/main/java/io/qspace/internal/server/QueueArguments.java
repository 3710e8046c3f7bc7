package io.qspace.internal.server;

import io.qspace.internal.port.SpaceUrl;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code [SPACE] QUEUE} of a command line. */
@CommandLine.Command
final class QueueArguments {
    @SuppressWarnings("NullAway.Init")
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Parameters(
            arity = "1..2",
            paramLabel = "[SPACE] QUEUE",
            hideParamSyntax = true,
            description = "The space's directory or URL, unless it is the default one; then the queue.")
    private List<String> names = List.of();

    SpaceUrl url() {
        if (names.size() > 2) {
            throw new ParameterException(
                    command.commandLine(),
                    "Only SPACE and QUEUE are arguments; messages go through standard input and output");
        } else if (names.size() == 1 && SpaceArgument.isUrl(queue())) {
            throw new ParameterException(command.commandLine(), "QUEUE is missing; give it after SPACE");
        }
        return SpaceArgument.urlOf(names.size() == 2 ? names.get(0) : null, command);
    }

    String queue() {
        return names.get(names.size() - 1);
    }
}
