package io.qspace.internal.server;

import com.google.gson.JsonObject;
import io.qspace.api.Match;
import io.qspace.internal.port.ErrorQueues;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.MessageCommand.FailureGroup;
import io.qspace.internal.server.tool.Text;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "errors",
        description = "Lists the messages of an error queue, or of all of them, by origin and cause.",
        abbreviateSynopsis = true,
        footer = "%nExample: qspace errors /var/lib/payments")
final class ErrorsCommand implements Callable<Integer> {
    @Mixin
    private Console console = new Console();

    @Parameters(
            arity = "0..2",
            paramLabel = OptionalQueue.LABEL,
            hideParamSyntax = true,
            description = "The space's directory or URL, unless it is the default one; then an error queue.")
    private List<String> words = List.of();

    @Mixin
    private MatchOptions choice = new MatchOptions();

    @Option(names = "--json", description = "Lists as a JSON array.")
    private boolean json;

    @Override
    public Integer call() {
        OptionalQueue target = console.optionalQueue(words);
        Match match = choice.match();
        Map<String, MessageCommand.Failures> byQueue = new TreeMap<>();
        SpaceArgument.use(target.url(), session -> {
            for (String queue : target.queue().map(List::of).orElseGet(() -> ErrorQueues.of(session))) {
                byQueue.put(queue, session.administer(new MessageCommand.ListFailures(queue, match)));
            }
            return byQueue;
        });
        if (json) {
            JsonListing listing = new JsonListing(console.surroundings());
            byQueue.forEach((queue, failures) -> failures.groups().forEach(group -> listing.add(jsonOf(queue, group))));
            listing.finish();
        } else {
            byQueue.forEach(this::print);
        }
        return Program.DONE;
    }

    private void print(String queue, MessageCommand.Failures failures) {
        long parked =
                failures.groups().stream().mapToLong(FailureGroup::messages).sum();
        console.println(queue + ": " + Text.messages(parked + failures.others()));
        for (FailureGroup group : failures.groups()) {
            console.println("%8d  from %s  %s  oldest %s  %s"
                    .formatted(
                            group.messages(),
                            group.origin(),
                            group.kind(),
                            group.oldest().truncatedTo(ChronoUnit.SECONDS),
                            group.messages() == 1 ? group.cause() : group.pattern()));
        }
        if (failures.others() > 0) {
            console.println("%8d  with no failure of their own".formatted(failures.others()));
        }
    }

    private static JsonObject jsonOf(String queue, FailureGroup group) {
        JsonObject json = new JsonObject();
        json.addProperty("queue", queue);
        json.addProperty("origin", group.origin());
        json.addProperty("kind", group.kind().name());
        json.addProperty("messages", group.messages());
        json.addProperty("oldest", group.oldest().toString());
        json.addProperty("cause", group.cause());
        json.addProperty("selector", group.selector());
        return json;
    }
}
