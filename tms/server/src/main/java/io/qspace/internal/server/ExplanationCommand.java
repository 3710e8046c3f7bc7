package io.qspace.internal.server;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.qspace.api.MessageId;
import io.qspace.internal.port.ExplainCommand;
import io.qspace.internal.port.Explanation;
import io.qspace.internal.port.Remedy;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "explain",
        description = {
            "Says why a queue's messages, or one of them, are not moving, and which command would help.",
            "With no queue, says what holds the space's disk."
        },
        footer = {
            "%nExamples: qspace explain /var/lib/payments ORDERS",
            "          qspace explain /var/lib/payments ORDERS ID:5f0c...",
            "          qspace explain /var/lib/payments"
        })
final class ExplanationCommand implements Callable<Integer> {
    @Mixin
    private Console console = new Console();

    @Parameters(
            arity = "0..3",
            paramLabel = "[SPACE] [QUEUE [MESSAGE-ID]]",
            hideParamSyntax = true,
            description = "The space's directory or URL, unless it is the default one; a queue; a message on it.")
    private List<String> words = List.of();

    @Option(names = "--json", description = "Lists the findings as a JSON array.")
    private boolean json;

    @Override
    public Integer call() {
        int last = words.size() - 1;
        boolean namesMessage = last == 2 || (last == 1 && words.get(last).startsWith("ID:"));
        Optional<MessageId> message = namesMessage ? Optional.of(MessageId.parse(words.get(last))) : Optional.empty();
        OptionalQueue target = console.optionalQueue(namesMessage ? words.subList(0, last) : words);
        if (namesMessage && target.queue().isEmpty()) {
            throw console.misuse("QUEUE is missing; give it before the message id, or use qspace find --id");
        }
        ExplainCommand question = target.queue()
                .<ExplainCommand>map(queue -> new ExplainCommand.ExplainQueue(queue, message))
                .orElseGet(ExplainCommand.ExplainSpace::new);
        Explanation explanation = SpaceArgument.use(target.url(), session -> session.administer(question));
        if (json) {
            JsonListing listing = new JsonListing(console.surroundings());
            explanation.findings().forEach(finding -> listing.add(jsonOf(finding, target.spaceInCommands())));
            listing.finish();
        } else {
            print(explanation, target.spaceInCommands());
        }
        return Program.DONE;
    }

    private void print(Explanation explanation, String space) {
        console.println(explanation.summary());
        for (Explanation.Finding finding : explanation.findings()) {
            console.println("");
            console.println(finding.text());
            for (Remedy remedy : finding.remedies()) {
                console.println("  " + remedy.purpose() + ":");
                console.println("    " + remedy.commandLine(space));
            }
        }
        if (explanation.findings().isEmpty()) {
            console.println("Nothing is held up.");
        }
    }

    private static JsonObject jsonOf(Explanation.Finding finding, String space) {
        JsonObject json = new JsonObject();
        json.addProperty("cause", finding.cause().name());
        json.addProperty("messages", finding.messages());
        json.addProperty("text", finding.text());
        JsonArray commands = new JsonArray();
        finding.remedies().forEach(remedy -> commands.add(remedy.commandLine(space)));
        json.add("commands", commands);
        return json;
    }
}
