package io.qspace.internal.server;

import io.qspace.api.Delivery;
import io.qspace.api.Match;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.server.tool.MessageJson;
import io.qspace.internal.server.tool.Text;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

@CommandLine.Command(
        name = "export",
        description = "Prints whole messages as JSON, delayed ones too, and leaves them queued.",
        abbreviateSynopsis = true,
        footer = "%nExample: qspace export /var/lib/payments SYSTEM.ERROR.QUEUE > errors.json")
final class ExportCommand implements Callable<Integer> {
    @Mixin
    private Console console = new Console();

    @Mixin
    private QueueArguments source = new QueueArguments();

    @Mixin
    private MatchOptions choice = new MatchOptions();

    /** After a failure the array has no end, so that no one takes it for the whole. */
    @Override
    public Integer call() {
        Match match = choice.match();
        JsonListing listing = new JsonListing(console.surroundings());
        long exported = SpaceArgument.use(
                source.url(),
                session -> forEach(session, source.queue(), match, message -> listing.add(MessageJson.of(message))));
        listing.finish();
        console.complain("Exported " + Text.messages(exported) + " of " + source.queue());
        return Program.DONE;
    }

    /** Returns how many there were. */
    static long forEach(SpaceSession session, String queue, Match match, Consumer<Delivery> action) {
        long count = 0;
        for (Optional<Long> after = Optional.of(0L); after.isPresent(); ) {
            MessageCommand.MessagePage page =
                    session.administer(new MessageCommand.ReadMessages(queue, match, after.get()));
            page.messages().forEach(action);
            count += page.messages().size();
            after = page.next();
        }
        return count;
    }
}
