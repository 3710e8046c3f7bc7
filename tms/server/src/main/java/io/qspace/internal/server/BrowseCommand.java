package io.qspace.internal.server;

import io.qspace.api.Match;
import io.qspace.internal.port.QueueReader;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "browse",
        description = "Prints the body of each available message as a line, and leaves it queued.",
        abbreviateSynopsis = true,
        footer = {
            "%nExamples: qspace browse /var/lib/payments ORDERS",
            "          qspace browse /var/lib/payments SYSTEM.ERROR.QUEUE --count 10 --json"
        })
final class BrowseCommand implements Callable<Integer> {
    @Mixin
    private Console console = new Console();

    @Mixin
    private QueueArguments source = new QueueArguments();

    @Mixin
    private MatchOptions.Counted choice = new MatchOptions.Counted();

    @Option(names = "--json", description = MessageOutput.JSON_HELP)
    private boolean json;

    @Override
    public Integer call() {
        Match match = choice.match();
        long wanted = choice.countOr(Long.MAX_VALUE);
        return SpaceArgument.use(source.url(), session -> {
            try (QueueReader reader = session.openBrowser(source.queue(), match);
                    MessageOutput output = new MessageOutput(console, json)) {
                Stream.generate(reader::browse)
                        .limit(wanted)
                        .takeWhile(Optional::isPresent)
                        .forEachOrdered(next -> output.write(next.orElseThrow()));
            }
            return Program.DONE;
        });
    }
}
