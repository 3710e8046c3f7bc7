package io.qspace.internal.server;

import io.qspace.internal.port.Command;
import io.qspace.internal.port.Command.SpaceStatus;
import io.qspace.internal.server.tool.Text;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "backup",
        description = {
            "Copies a space as it is at one instant, while it goes on working.",
            "The space's owner writes the copy."
        },
        footer = "%nExample: qspace backup /var/lib/payments /backups/payments-monday")
final class BackupCommand implements Callable<Integer> {
    @Mixin
    private Console console = new Console();

    @Mixin
    private SpaceArgument space = new SpaceArgument();

    @Parameters(index = "1", paramLabel = "BACKUP", description = "A new or empty directory.")
    private Path backup = Path.of("");

    @Override
    public Integer call() {
        Command.Backup command = new Command.Backup(backup.toAbsolutePath().toString());
        SpaceStatus copied;
        try (Progress progress = console.progress().timing("copying")) {
            copied = space.use(session -> session.administer(command));
        }
        console.println("Backed up space %s, with %s, to %s"
                .formatted(copied.identity().name(), Text.messages(copied.messages()), backup));
        return Program.DONE;
    }
}
