package io.qspace.internal.server;

import io.qspace.api.Delivery;
import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.api.Persistence;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.record.FieldCounts;
import io.qspace.internal.server.tool.Text;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "import",
        description = {
            "Reads what export printed from standard input, and adds all of it to a queue or none.",
            "Messages keep their ids, senders and failures, and become persistent.",
            "Those that the queue holds already are left out."
        },
        footer = "%nExample: qspace import /var/lib/payments SYSTEM.ERROR.QUEUE < errors.json")
final class ImportCommand implements Callable<Integer> {
    private static final int BATCH = 1000;

    @Mixin
    private Console console = new Console();

    @Mixin
    private QueueArguments target = new QueueArguments();

    @Option(names = "--dry-run", description = "Checks the input and the queue, and adds nothing.")
    private boolean dryRun;

    private long added;
    private long present;
    private long expired;

    @Override
    public Integer call() throws IOException {
        try {
            SpaceArgument.use(target.url(), this::importAll);
        } catch (QSpaceException e) {
            throw e.reason() == Reason.OUTCOME_UNKNOWN
                    ? e
                    : new QSpaceException(e.reason(), "Nothing was imported. " + e.getMessage(), e);
        }
        console.println(
                "%s %s into %s".formatted(dryRun ? "Would import" : "Imported", Text.messages(added), target.queue()));
        if (present > 0) {
            console.println("Left out " + Text.messages(present) + " that the queue holds already");
        }
        if (expired > 0) {
            console.println("Left out " + Text.messages(expired) + " whose expiresAt has passed");
        }
        return Program.DONE;
    }

    /** Closing the session undoes whatever was not committed. */
    private boolean importAll(SpaceSession session) throws IOException {
        Set<MessageId> queued = new HashSet<>();
        ExportCommand.forEach(session, target.queue(), Match.any(), message -> queued.add(message.id()));
        MessageInput input = new MessageInput(console.surroundings().input());
        session.begin();
        List<Delivery> batch = new ArrayList<>();
        long bytes = 0;
        long fields = 0;
        for (Optional<Delivery> next = input.next(); next.isPresent(); next = input.next()) {
            Delivery message = next.get();
            if (queued.contains(message.id())) {
                present++;
            } else if (message.envelope()
                    .expiresAt()
                    .filter(Instant.now()::isAfter)
                    .isPresent()) {
                expired++;
            } else {
                if (batch.size() == BATCH
                        || bytes + input.lastSize() > MessageCommand.PAGE_BYTES
                        || fields + FieldCounts.of(message) > FieldCounts.MOST_IN_CALL) {
                    send(session, batch);
                    bytes = 0;
                    fields = 0;
                }
                batch.add(message.withEnvelope(message.envelope().persistence(Persistence.PERSISTENT)));
                bytes += input.lastSize();
                fields += FieldCounts.of(message);
            }
        }
        send(session, batch);
        if (!dryRun) {
            session.commit();
        }
        return true;
    }

    private void send(SpaceSession session, List<Delivery> batch) {
        if (!batch.isEmpty()) {
            added += session.administer(new MessageCommand.ImportMessages(target.queue(), List.copyOf(batch)))
                    .messages();
            batch.clear();
        }
    }
}
