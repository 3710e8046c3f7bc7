package io.qspace.internal.server;

import io.qspace.internal.disk.Disk;
import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.net.Attach;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Command.Findings;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.internal.server.tool.Text;
import io.qspace.internal.store.Environment;
import io.qspace.internal.store.Verifier;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

@CommandLine.Command(
        name = "verify",
        description = {
            "Checks a space or a backup, and every message in it, without writing.",
            "A running space is checked by its owner."
        },
        footer = "%nExample: qspace verify /var/lib/payments")
final class VerifyCommand implements Callable<Integer> {
    @Mixin
    private Console console = new Console();

    @Mixin
    private SpaceArgument space = new SpaceArgument();

    @Override
    public Integer call() throws IOException {
        SpaceUrl url = space.url();
        Findings findings;
        try (Progress progress = console.progress().timing("verifying")) {
            findings = new FileSpaceProvider().handles(url) ? verifyDirectory(url) : askOwner(Space.open(url));
        }
        if (findings.problems().isEmpty()) {
            console.println("No damage in " + SpaceArgument.nameOf(url.anonymous()) + "; it holds "
                    + Text.messages(findings.messages()));
            return Program.DONE;
        }
        findings.problems().forEach(console::println);
        console.println("The space is damaged. Check the disk, then run qspace salvage, or qspace restore on a backup");
        return Program.FAILED;
    }

    private static Findings verifyDirectory(SpaceUrl url) throws IOException {
        Path directory = FileSpaceProvider.directoryOf(url);
        Optional<Findings> atOnce = StoppedSpace.tryRead(directory, VerifyCommand::verifyFiles);
        if (atOnce.isPresent()) {
            return atOnce.get();
        }
        // Whoever has the space may be a tool, or an owner on its way out. To open it after them would write.
        return Attach.reachOr(
                url, () -> StoppedSpace.read(directory, VerifyCommand::verifyFiles), VerifyCommand::askOwner);
    }

    private static Findings verifyFiles(Disk disk) throws IOException {
        return Verifier.verifyStopped(Environment.on(disk));
    }

    private static Findings askOwner(Space running) {
        try (running;
                SpaceSession session = running.openSession()) {
            return session.administer(new Command.Verify());
        }
    }
}
