package io.qspace.internal.server;

import com.google.gson.JsonObject;
import io.qspace.api.Delivery;
import io.qspace.api.Match;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.QueueReader;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "audit",
        description = "Lists every administrative change to a space: when, who and what.",
        footer = "%nExample: qspace audit /var/lib/payments")
final class AuditCommand implements Callable<Integer> {
    @Mixin
    private Console console = new Console();

    @Mixin
    private SpaceArgument space = new SpaceArgument();

    @Option(names = "--json", description = "Lists as a JSON array.")
    private boolean json;

    @Override
    public Integer call() {
        JsonListing listing = new JsonListing(console.surroundings());
        return space.use(session -> {
            try (QueueReader trail = session.openBrowser(Command.AUDIT_QUEUE, Match.any())) {
                for (Optional<Delivery> next = trail.browse(); next.isPresent(); next = trail.browse()) {
                    Delivery entry = next.get();
                    if (json) {
                        listing.add(jsonOf(entry));
                    } else {
                        console.println(entry.enqueuedAt() + "  " + entry.sender() + "  " + entry.text());
                    }
                }
            }
            if (json) {
                listing.finish();
            }
            return Program.DONE;
        });
    }

    private static JsonObject jsonOf(Delivery entry) {
        JsonObject json = new JsonObject();
        json.addProperty("time", entry.enqueuedAt().toString());
        json.addProperty("user", entry.sender());
        json.addProperty("change", entry.text());
        return json;
    }
}
