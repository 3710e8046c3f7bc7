package io.qspace.internal.server;

import io.qspace.internal.port.Command.Findings;
import io.qspace.internal.server.tool.Text;
import io.qspace.internal.store.Salvage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "salvage",
        description = {
            "Copies all that is readable of a damaged space into a new one, and lists what was lost.",
            "The damaged space must be stopped, and is not changed."
        },
        footer = "%nExample: qspace salvage /var/lib/payments /var/lib/payments-new")
final class SalvageCommand implements Callable<Integer> {
    @Mixin
    private Console console = new Console();

    @Parameters(index = "0", paramLabel = "DAMAGED", description = "The directory of the damaged space.")
    private Path damaged = Path.of("");

    @Parameters(index = "1", paramLabel = "DIR", description = "A new or empty directory.")
    private Path directory = Path.of("");

    @Override
    public Integer call() throws IOException {
        Findings findings;
        try (Progress progress = console.progress().timing("salvaging")) {
            findings = StoppedSpace.copy(damaged, directory, Salvage::salvage);
        }
        findings.problems().forEach(console::println);
        console.println("Salvaged %s into %s, with %s"
                .formatted(
                        Text.messages(findings.messages()),
                        directory,
                        Text.count(findings.problems().size(), "problem", "problems")));
        console.println("Any branches that qspace tx lists there wait for an operator");
        return Program.DONE;
    }
}
