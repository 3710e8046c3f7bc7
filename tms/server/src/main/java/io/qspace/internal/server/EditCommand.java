package io.qspace.internal.server;

import io.qspace.api.Match;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.MessageCommand.Selection;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.server.tool.Text;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What the commands that change queued messages share: the choice of messages, the dry run and the account. */
@CommandLine.Command(abbreviateSynopsis = true)
abstract class EditCommand implements Callable<Integer> {
    @Mixin
    Console console = new Console();

    @Mixin
    QueueArguments source = new QueueArguments();

    @Mixin
    private MatchOptions choice = new MatchOptions();

    @Option(names = "--all", description = "Every message. This or a narrower choice is required.")
    private boolean all;

    @Option(names = "--dry-run", description = "Says what would be done, and changes nothing.")
    private boolean dryRun;

    private final String verb;
    private final String done;

    EditCommand(String verb, String done) {
        this.verb = verb;
        this.done = done;
    }

    /** An edit, and the words that end its account. */
    record Plan(Selection selection, MessageCommand.Edit edit, String where) {}

    abstract Plan plan(SpaceSession session, Match match);

    /** Tells whether an option of the command's own chooses messages. */
    boolean isNarrowed() {
        return false;
    }

    @Override
    public final Integer call() {
        Match match = choice.match();
        console.requireAtMostOne("--all", "--id", "--correlation-id", "--selector");
        // A blank selector, as from an unset variable, chooses everything.
        if (!all && !isNarrowed() && match.equals(Match.any())) {
            throw console.misuse("Say which messages to " + verb + ": --id, --correlation-id, --selector or --all");
        }
        console.println(SpaceArgument.use(source.url(), session -> {
            Plan plan = plan(session, match);
            var edit = new MessageCommand.EditMessages(source.queue(), plan.selection(), plan.edit());
            long messages = session.administer(dryRun ? new MessageCommand.DryRun(edit) : edit)
                    .messages();
            return "%s %s of %s%s"
                    .formatted(dryRun ? "Would " + verb : done, Text.messages(messages), source.queue(), plan.where());
        }));
        return Program.DONE;
    }

    @CommandLine.Command(
            name = "replay",
            description = "Sends parked messages back to the queues that they came from, in one transaction.",
            footer = "%nExample: qspace replay /var/lib/payments SYSTEM.ERROR.QUEUE --origin ORDERS --dry-run")
    static final class Replay extends EditCommand {
        @Option(names = "--origin", paramLabel = "QUEUE", description = "Only messages that came from this queue.")
        private List<String> origins = List.of();

        Replay() {
            super("replay", "Replayed");
        }

        @Override
        boolean isNarrowed() {
            return !origins.isEmpty();
        }

        @Override
        Plan plan(SpaceSession session, Match match) {
            MessageCommand.Replay replay = isNarrowed()
                    ? new MessageCommand.Replay(origins)
                    : session.administer(new MessageCommand.ListFailures(source.queue(), match))
                            .replay();
            return new Plan(
                    Selection.of(match),
                    replay,
                    replay.origins().isEmpty() ? "" : " to " + String.join(", ", replay.origins()));
        }
    }

    @CommandLine.Command(
            name = "move",
            description = "Moves messages to another queue, in one transaction.",
            footer = "%nExample: qspace move /var/lib/payments SYSTEM.ERROR.QUEUE --to HELD --selector 'amount > 1000'")
    static final class Move extends EditCommand {
        @Option(names = "--to", paramLabel = "QUEUE", required = true, description = "Where they go.")
        private String target = "";

        Move() {
            super("move", "Moved");
        }

        @Override
        Plan plan(SpaceSession session, Match match) {
            return new Plan(Selection.of(match), new MessageCommand.MoveTo(target), " to " + target);
        }
    }

    @CommandLine.Command(
            name = "delete",
            description = "Deletes messages, in one transaction. Their senders are not told.",
            footer = "%nExample: qspace delete /var/lib/payments SYSTEM.ERROR.QUEUE --correlation-id order-17")
    static final class Delete extends EditCommand {
        Delete() {
            super("delete", "Deleted");
        }

        @Override
        Plan plan(SpaceSession session, Match match) {
            return new Plan(Selection.of(match), new MessageCommand.Remove(), "");
        }
    }

    @CommandLine.Command(
            name = "release",
            description = "Makes delayed messages, and those that wait for a retry, available now.",
            footer = "%nExample: qspace release /var/lib/payments ORDERS --selector JMSRedelivered")
    static final class Release extends EditCommand {
        Release() {
            super("release", "Released");
        }

        @Override
        Plan plan(SpaceSession session, Match match) {
            return new Plan(Selection.of(match), new MessageCommand.Release(), "");
        }
    }
}
