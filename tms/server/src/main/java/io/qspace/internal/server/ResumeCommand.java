package io.qspace.internal.server;

import io.qspace.internal.port.Command;
import io.qspace.internal.port.Command.SpaceStatus;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

@CommandLine.Command(
        name = "resume",
        description = "Resumes delivery from a restored space.",
        footer = "%nExample: qspace resume /var/lib/payments")
final class ResumeCommand implements Callable<Integer> {
    @Mixin
    private Console console = new Console();

    @Mixin
    private SpaceArgument space = new SpaceArgument();

    @Override
    public Integer call() {
        SpaceStatus status = space.use(session -> session.administer(new Command.ResumeDelivery()));
        console.println("Space " + status.identity().name() + " is delivering");
        return Program.DONE;
    }
}
