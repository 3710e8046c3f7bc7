package io.qspace.internal.server;

import io.qspace.internal.port.Command.SpaceStatus;
import io.qspace.internal.server.tool.Text;
import io.qspace.internal.store.Restore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "restore",
        description = {
            "Makes a new incarnation of a space from a backup.",
            "Its delivery is paused, and its prepared branches wait for an operator."
        },
        footer = "%nExample: qspace restore /backups/payments-monday /var/lib/payments")
final class RestoreCommand implements Callable<Integer> {
    @Mixin
    private Console console = new Console();

    @Parameters(index = "0", paramLabel = "BACKUP", description = "What qspace backup wrote.")
    private Path backup = Path.of("");

    @Parameters(index = "1", paramLabel = "DIR", description = "A new or empty directory.")
    private Path directory = Path.of("");

    @Override
    public Integer call() throws IOException {
        SpaceStatus restored;
        try (Progress progress = console.progress().timing("restoring")) {
            restored = StoppedSpace.copy(backup, directory, Restore::restore);
        }
        console.println("Restored space %s, with %s, to %s"
                .formatted(restored.identity().name(), Text.messages(restored.messages()), directory));
        console.println("Delivery is paused, because some of these messages may have been processed since the backup.");
        console.println("Settle any branches that qspace tx lists, and then run qspace resume");
        return Program.DONE;
    }
}
