package io.qspace.internal.server;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.SpaceSession;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "default",
        description = {
            "Shows or chooses the space that your commands use when they name none.",
            "The environment variable QSPACE overrides the choice."
        },
        footer = "%nExample: qspace default /var/lib/payments")
final class DefaultCommand implements Callable<Integer> {
    @Mixin
    private Console console = new Console();

    @Parameters(index = "0", arity = "0..1", paramLabel = "SPACE", description = "The space's directory or URL.")
    private @Nullable String space;

    @Option(names = "--clear", description = "Forgets the choice.")
    private boolean clear;

    @Override
    public Integer call() throws IOException {
        DefaultSpace choice = new DefaultSpace(console.surroundings());
        if (clear && space != null) {
            throw console.misuse("Give either SPACE or --clear");
        } else if (clear) {
            choice.clear();
        } else if (space != null) {
            String name = SpaceArgument.use(SpaceArgument.urlOf(space, console.command()), SpaceSession::identity)
                    .name();
            choice.set(space);
            console.println("Space " + name + " is the default wherever " + DefaultSpace.VARIABLE + " is not set");
        } else {
            console.println(choice.get()
                    .map(Console::withoutPasswords)
                    .orElseThrow(() -> new QSpaceException(Reason.UNKNOWN_SPACE, DefaultSpace.NONE)));
        }
        return Program.DONE;
    }
}
