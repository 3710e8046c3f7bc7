package io.qspace.internal.server;

import io.qspace.api.Delivery;
import io.qspace.api.Match;
import io.qspace.api.QSpaceException;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.server.tool.Attachment;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "get",
        description = {
            "Dequeues a message, and prints its body as a line.",
            "A message is removed only once its line has been written."
        },
        exitCodeList = {"0:Done", "1:Failed", "2:The command line is wrong", "3:There was no message, and no --all"},
        abbreviateSynopsis = true,
        footer = {
            "%nExamples: qspace get /var/lib/payments REPLIES --wait 5",
            "          qspace get /var/lib/payments SYSTEM.ERROR.QUEUE --all --json"
        })
final class GetCommand implements Callable<Integer> {
    /** How soon a delayed message is noticed in a stopped space. */
    private static final Duration RECHECK = Duration.ofSeconds(1);

    @Mixin
    private Console console = new Console();

    @Mixin
    private QueueArguments source = new QueueArguments();

    @Mixin
    private MatchOptions.Counted choice = new MatchOptions.Counted();

    @Option(names = "--all", description = "Goes on until no message is available.")
    private boolean all;

    @Option(
            names = "--wait",
            paramLabel = "SECONDS",
            converter = Seconds.class,
            description = "Waits this long for each message.")
    private Duration wait = Duration.ZERO;

    @Option(names = "--json", description = MessageOutput.JSON_HELP)
    private boolean json;

    private long taken;
    private long deadlineNanos;

    @Override
    public Integer call() throws InterruptedException {
        Match match = choice.match();
        long wanted = choice.countOr(all ? Long.MAX_VALUE : 1);
        deadlineNanos = System.nanoTime() + wait.toNanos();
        try (Attachment space = new Attachment(source.url());
                MessageOutput output = new MessageOutput(console, json)) {
            while (taken < wanted) {
                boolean foundNone;
                try (QueueReader reader = space.session().openReader(source.queue(), match)) {
                    foundNone = takeTurn(space, reader, output, wanted);
                }
                if (foundNone && remainingWait().isZero()) {
                    break;
                } else if (foundNone) {
                    awaitChange(space);
                } else if (taken < wanted) {
                    space.giveWay();
                }
            }
        }
        if (taken == 0 && !all) {
            console.complain("No message is available on " + source.queue());
            return Program.NO_MESSAGE;
        }
        return Program.DONE;
    }

    /** Returns true if it ran out of messages. Closing the reader puts back one whose line could not be written. */
    private boolean takeTurn(Attachment space, QueueReader reader, MessageOutput output, long wanted) {
        // A put that reads this output can take in only so much while it waits for the same stopped space.
        long budget = space.isStopped() ? ReadAhead.BYTES / 4 : Long.MAX_VALUE;
        do {
            Optional<QueueReader.Claim> claim = reader.claim(space.isStopped() ? Duration.ZERO : remainingWait());
            if (claim.isEmpty()) {
                return true;
            }
            Delivery message = claim.get().delivery();
            output.write(message);
            try {
                reader.accept(Scope.AUTO_COMMIT);
            } catch (QSpaceException e) {
                throw new QSpaceException(
                        e.reason(), e.getMessage() + ". The last message printed may still be on its queue", e);
            }
            taken++;
            budget -= message.envelope().body().remaining();
            deadlineNanos = System.nanoTime() + wait.toNanos();
        } while (taken < wanted && budget > 0 && !space.isTurnOver());
        return false;
    }

    /** No message can reach a stopped space while this program has it. */
    private void awaitChange(Attachment space) throws InterruptedException {
        long recheck = System.nanoTime() + RECHECK.toNanos();
        do {
            space.giveWay();
        } while (!space.wasUsedMeanwhile()
                && System.nanoTime() - recheck < 0
                && !remainingWait().isZero());
    }

    private Duration remainingWait() {
        return Duration.ofNanos(Math.max(0, deadlineNanos - System.nanoTime()));
    }
}
