package io.qspace.internal.server;

import io.qspace.internal.port.Command;
import io.qspace.internal.port.ConsumerCommand;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "resume",
        description = "Resumes a queue's paused consumers or, with no queue, delivery from a restored space.",
        footer = {"%nExamples: qspace resume /var/lib/payments ORDERS", "          qspace resume /var/lib/payments"})
final class ResumeCommand implements Callable<Integer> {
    @Mixin
    private Console console = new Console();

    @Parameters(
            arity = "0..2",
            paramLabel = OptionalQueue.LABEL,
            hideParamSyntax = true,
            description = "The space's directory or URL, unless it is the default one; then the queue.")
    private List<String> words = List.of();

    @Override
    public Integer call() {
        OptionalQueue target = console.optionalQueue(words);
        console.println(SpaceArgument.use(target.url(), session -> {
            if (target.queue().isPresent()) {
                session.administer(
                        new ConsumerCommand.ResumeConsumers(target.queue().get()));
                return "The consumers of queue " + target.queue().get() + " are resumed";
            }
            return "Space "
                    + session.administer(new Command.ResumeDelivery())
                            .identity()
                            .name() + " is delivering";
        }));
        return Program.DONE;
    }
}
