package io.qspace.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.server.tool.Attachment;
import io.qspace.internal.server.tool.Text;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "put",
        description = {
            "Enqueues a message for each line of standard input, persistent by default.",
            "It stops at the first line that fails, and says how many went before it."
        },
        sortOptions = false,
        abbreviateSynopsis = true,
        footer = {
            "%nExamples: echo hello | qspace put /var/lib/payments ORDERS",
            "          qspace put /var/lib/payments ORDERS --priority 70 --atomic < orders"
        })
final class PutCommand implements Callable<Integer> {
    private static final int BATCH = 1000;
    private static final Duration PAUSE_IN_INPUT = Duration.ofMillis(10);

    @Mixin
    private Console console = new Console();

    @Mixin
    private QueueArguments target = new QueueArguments();

    @Option(names = "--atomic", description = "Enqueues every line or none.")
    private boolean atomic;

    @Option(
            names = "--once",
            paramLabel = "KEY",
            description = "Makes it safe to run again: line N has the idempotency key KEY:N.")
    private @Nullable String key;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "The input's encoding, if it is neither UTF-8 nor UTF-16.")
    private Charset encoding = UTF_8;

    @Option(names = "--bytes", description = "Sends each line's bytes as they are, and not as text.")
    private boolean asBytes;

    @Mixin
    private EnvelopeOptions envelope = new EnvelopeOptions();

    private long blankLines;

    @Override
    public Integer call() throws InterruptedException {
        console.requireAtMostOne("--encoding", "--bytes");
        if (!encoding.name().matches("UTF-16[LB]E") && !new String(new byte[] {'\r', '\n'}, encoding).equals("\r\n")) {
            throw console.misuse("Lines in " + encoding
                    + " cannot be told apart; convert the input to UTF-8, or name UTF-16LE or UTF-16BE");
        }
        Envelope template = envelope.template();
        try (Attachment space = new Attachment(target.url());
                ReadAhead lines =
                        new ReadAhead(new InputLines(console.surroundings().input(), encoding, asBytes));
                Progress progress = console.progress()) {
            Enqueuer enqueuer = new Enqueuer(space, target.queue(), template.persistence());
            enqueuer.checkDestination();
            try {
                enqueueAll(lines, template, enqueuer, space, progress);
                enqueuer.commit();
            } catch (QSpaceException e) {
                throw new QSpaceException(e.reason(), e.getMessage() + ". " + account(enqueuer), e);
            }
            console.println("Put " + Text.messages(enqueuer.committed() - enqueuer.repeats()) + " on " + target.queue()
                    + (enqueuer.repeats() == 0 ? "" : "; " + enqueuer.repeats() + " had been put before"));
            if (blankLines > 0) {
                console.complain(
                        "warning: the messages include " + Text.count(blankLines, "blank line", "blank lines"));
            }
            return Program.DONE;
        }
    }

    private void enqueueAll(ReadAhead lines, Envelope template, Enqueuer enqueuer, Attachment space, Progress progress)
            throws InterruptedException {
        for (long number = 1; ; number++) {
            if (!atomic || enqueuer.pending() == 0) {
                commitIfDue(lines, enqueuer, space);
            }
            try {
                Optional<Envelope> line = lines.next();
                if (line.isEmpty()) {
                    return;
                }
                blankLines += isBlank(line.get().body()) ? 1 : 0;
                Envelope message = template.withBodyOf(line.get());
                enqueue(key == null ? message : message.onlyOnce(key + ":" + number), enqueuer);
            } catch (QSpaceException e) {
                if (!atomic) {
                    commitEarlierLines(enqueuer, e);
                }
                throw new QSpaceException(e.reason(), "Line " + number + ": " + e.getMessage(), e);
            }
            progress.count(number, "line", "lines");
        }
    }

    private static void commitIfDue(ReadAhead lines, Enqueuer enqueuer, Attachment space) throws InterruptedException {
        if (!lines.isReadyWithin(PAUSE_IN_INPUT)) {
            enqueuer.commit();
            space.letGo();
        } else if (space.isTurnOver()) {
            enqueuer.commit();
            space.giveWay();
        } else if (enqueuer.pending() >= BATCH) {
            enqueuer.commit();
        }
    }

    private void enqueue(Envelope message, Enqueuer enqueuer) {
        try {
            enqueuer.put(message);
        } catch (QSpaceException e) {
            if (atomic || e.reason() != Reason.TRANSACTION_TOO_LARGE) {
                throw e;
            }
            enqueuer.commit();
            enqueuer.put(message);
        }
    }

    private static void commitEarlierLines(Enqueuer enqueuer, QSpaceException failure) {
        try {
            enqueuer.commit();
        } catch (QSpaceException e) {
            failure.addSuppressed(e);
        }
    }

    private static boolean isBlank(ByteBuffer body) {
        return IntStream.range(0, body.limit()).allMatch(i -> Character.isWhitespace(body.get(i)));
    }

    private static String account(Enqueuer enqueuer) {
        long done = enqueuer.committed();
        String certain =
                done == 0 ? "Nothing was put" : done == 1 ? "Only line 1 was put" : "Lines 1 to " + done + " were put";
        return enqueuer.isInDoubt()
                ? "%s for certain; lines %d to %d may have been".formatted(certain, done + 1, done + enqueuer.pending())
                : certain;
    }
}
