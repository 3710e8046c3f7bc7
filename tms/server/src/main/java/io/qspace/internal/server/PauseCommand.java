package io.qspace.internal.server;

import io.qspace.internal.port.ConsumerCommand;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

@CommandLine.Command(
        name = "pause",
        description = {
            "Makes a queue's consumers wait until qspace resume, even across restarts.",
            "Deliveries under way finish. Enqueues and browsing go on."
        },
        footer = "%nExample: qspace pause /var/lib/payments ORDERS")
final class PauseCommand implements Callable<Integer> {
    @Mixin
    private Console console = new Console();

    @Mixin
    private QueueArguments target = new QueueArguments();

    @Override
    public Integer call() {
        SpaceArgument.use(
                target.url(), session -> session.administer(new ConsumerCommand.PauseConsumers(target.queue())));
        console.println("The consumers of queue " + target.queue() + " are paused");
        return Program.DONE;
    }
}
