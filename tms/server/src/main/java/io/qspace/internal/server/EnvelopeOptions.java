package io.qspace.internal.server;

import io.qspace.api.Envelope;
import io.qspace.api.MessageId;
import io.qspace.api.Persistence;
import io.qspace.api.QSpaceException;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of put that fill in each message's envelope. */
@CommandLine.Command
final class EnvelopeOptions {
    @SuppressWarnings("NullAway.Init")
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(names = "--priority", paramLabel = "N", description = "1 to 100, higher first; 50 by default.")
    private @Nullable Integer priority;

    @Option(names = "--non-persistent", description = "Lets a restart lose the messages. The space must be running.")
    private boolean nonPersistent;

    @Option(names = "--queue-default", description = "Leaves persistence, and any priority not given, to the queue.")
    private boolean queueDefault;

    @Option(names = "--correlation-id", paramLabel = "ID", description = "What replies will carry.")
    private @Nullable String correlationId;

    @Option(names = "--reply-to", paramLabel = "QUEUE", description = "The reply queue.")
    private @Nullable String replyTo;

    @Option(names = "--fail-to", paramLabel = "QUEUE", description = "The failure queue.")
    private @Nullable String failTo;

    @Option(names = "--type", paramLabel = "NAME", description = "The application's name for this kind of message.")
    private @Nullable String type;

    @Option(names = "--content-type", paramLabel = "TYPE", description = "The body's media type.")
    private @Nullable String contentType;

    @Option(names = "--group", paramLabel = "ID", description = "The message group.")
    private @Nullable String group;

    @Option(names = "--property", paramLabel = "NAME=TEXT", description = "A property; repeat it for more.")
    private Map<String, String> properties = new LinkedHashMap<>();

    @Option(names = "--return-code", paramLabel = "N", description = "Tuxedo's urcode.")
    private long returnCode;

    @Option(
            names = "--delay",
            paramLabel = "SECONDS",
            converter = Seconds.class,
            description = "Hides the messages for this long.")
    private @Nullable Duration delay;

    @Option(
            names = "--available-at",
            paramLabel = "TIME",
            description = "Hides them until a time such as 2030-01-31T09:00Z.")
    private @Nullable OffsetDateTime availableAt;

    @Option(
            names = "--expires-after",
            paramLabel = "SECONDS",
            converter = Seconds.class,
            description = "Discards them if unread for this long.")
    private @Nullable Duration lifetime;

    @Option(names = "--expires-at", paramLabel = "TIME", description = "Discards them if unread at this time.")
    private @Nullable OffsetDateTime expiresAt;

    @Option(names = "--never-expires", description = "Exempts them from the queue's default lifetime.")
    private boolean neverExpires;

    @Option(names = "--top", description = "Puts each ahead of all others, if the queue allows it.")
    private boolean top;

    @Option(
            names = "--before",
            paramLabel = "ID",
            description = "Puts each just ahead of this message, if the queue allows it.")
    private @Nullable String before;

    /** Returns an envelope with no body. */
    Envelope template() {
        requireAtMostOne("--non-persistent", "--queue-default");
        requireAtMostOne("--delay", "--available-at");
        requireAtMostOne("--expires-after", "--expires-at", "--never-expires");
        requireAtMostOne("--top", "--before");
        try {
            return build();
        } catch (QSpaceException e) {
            throw new ParameterException(command.commandLine(), Console.printable(String.valueOf(e.getMessage())), e);
        }
    }

    private Envelope build() {
        Envelope envelope = Envelope.empty().properties(properties).returnCode(returnCode);
        envelope = nonPersistent ? envelope.nonPersistent() : envelope;
        envelope =
                queueDefault ? envelope.persistence(Persistence.QUEUE_DEFAULT).queuePriority() : envelope;
        envelope = priority == null ? envelope : envelope.priority(priority);
        envelope = correlationId == null ? envelope : envelope.correlationId(correlationId);
        envelope = replyTo == null ? envelope : envelope.replyTo(replyTo);
        envelope = failTo == null ? envelope : envelope.failTo(failTo);
        envelope = type == null ? envelope : envelope.type(type);
        envelope = contentType == null ? envelope : envelope.contentType(contentType);
        envelope = group == null ? envelope : envelope.groupId(group);
        envelope = delay == null ? envelope : envelope.availableAfter(delay);
        envelope = availableAt == null ? envelope : envelope.availableAt(availableAt.toInstant());
        envelope = lifetime == null ? envelope : envelope.expiresAfter(lifetime);
        envelope = expiresAt == null ? envelope : envelope.expiresAt(expiresAt.toInstant());
        envelope = neverExpires ? envelope.neverExpires() : envelope;
        envelope = top ? envelope.atTop() : envelope;
        return before == null ? envelope : envelope.before(MessageId.parse(before));
    }

    private void requireAtMostOne(String... options) {
        Console.requireAtMostOne(command, options);
    }
}
