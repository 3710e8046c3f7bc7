package io.qspace.internal.server;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.disk.LocalDisk;
import io.qspace.internal.log.CheckpointFile;
import io.qspace.internal.net.Attach;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceUrl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "create",
        description = "Creates an empty space.",
        footer = "%nExample: qspace create /var/lib/payments --name PAYMENTS")
final class CreateCommand implements Callable<Integer> {
    @Mixin
    private Console console = new Console();

    @Parameters(index = "0", paramLabel = "DIR", description = "Where the space will be.")
    private Path directory = Path.of("");

    @Option(names = "--name", paramLabel = "NAME", description = "The space's name; by default, its directory's.")
    private @Nullable String name;

    @Option(names = "--default", description = "Makes it the space of commands that name none.")
    private boolean makeDefault;

    @Override
    public Integer call() throws IOException {
        if (Files.isDirectory(directory) && CheckpointFile.exists(new LocalDisk(directory))) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT, directory + " holds a space already; name another directory");
        }
        SpaceUrl url = SpaceArgument.urlOf(directory);
        try (Space space = Attach.open(name == null ? url : url.with("name", name))) {
            console.println("Created space " + space.identity().name() + " in " + directory);
        }
        if (makeDefault) {
            new DefaultSpace(console.surroundings()).set(directory.toString());
        }
        return Program.DONE;
    }
}
