package io.qspace.internal.server;

import io.qspace.api.Delivery;
import io.qspace.api.Match;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.QueueReader;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

@CommandLine.Command(
        name = "audit",
        description = "Lists every administrative change to a space: when, who and what.",
        footer = "%nExample: qspace audit /var/lib/payments")
final class AuditCommand implements Callable<Integer> {
    @Mixin
    private Console console = new Console();

    @Mixin
    private SpaceArgument space = new SpaceArgument();

    @Override
    public Integer call() {
        return space.use(session -> {
            try (QueueReader trail = session.openBrowser(Command.AUDIT_QUEUE, Match.any())) {
                for (Optional<Delivery> next = trail.browse(); next.isPresent(); next = trail.browse()) {
                    Delivery entry = next.get();
                    console.println(entry.enqueuedAt() + "  " + entry.sender() + "  " + entry.text());
                }
            }
            return Program.DONE;
        });
    }
}
