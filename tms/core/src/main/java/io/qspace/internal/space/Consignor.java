package io.qspace.internal.space;

import static io.qspace.internal.model.QueueAttributes.PUT;

import io.qspace.api.Envelope;
import io.qspace.api.MessageId;
import io.qspace.api.MessageTypes;
import io.qspace.api.Persistence;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.QueueSettings.Defaults;
import io.qspace.internal.record.StoredMessage;
import io.qspace.internal.state.QueueState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns what one sender gives into a {@link Consignment}: resolves the address, fills in what was left to the queue, and
 * splits or refuses a body that is too large. Needs no lock, and must not have it if it may create queues.
 */
final class Consignor {
    /** The longest character in UTF-8. */
    private static final int SMALLEST_SEGMENT_BYTES = 4;

    private final Engine engine;
    private final String sender;
    private final @Nullable String creator;

    /** A report or notice repeats its message's ids, and is made where nothing may fail, so its header has no limit. */
    private final boolean limitsHeaders;

    Consignor(Engine engine, String sender, @Nullable String creator) {
        this(engine, sender, creator, true);
    }

    private Consignor(Engine engine, String sender, @Nullable String creator, boolean limitsHeaders) {
        this.engine = engine;
        this.sender = sender;
        this.creator = creator;
        this.limitsHeaders = limitsHeaders;
    }

    /** Returns the consignor of what the space itself sends. */
    static Consignor ofSpace(Engine engine) {
        return new Consignor(engine, engine.identity().name(), null, false);
    }

    /** Throws if the sender is to be refused. */
    Consignment consign(String address, Envelope envelope) {
        return forSender(address, engine.routes.to(address, creator), envelope, "");
    }

    Consignment publish(String topic, Envelope envelope, String origin) {
        return forSender("topic://" + topic, engine.routes.toTopic(topic), envelope, origin);
    }

    /** For a reply, notice or report, which has no sender to refuse. It may bear another message's id. */
    Consignment consignOrNote(String address, Envelope envelope, @Nullable MessageId borrowedId) {
        try {
            return along(address, engine.routes.to(address, creator), envelope, "", borrowedId);
        } catch (QSpaceException refusal) {
            if (!isAboutDestination(refusal)) {
                throw refusal;
            }
            Envelope settled = withDefaults(envelope, new Defaults(true, envelope.priority()));
            return new Consignment(address, List.of(draft(settled, null, borrowedId)), List.of(), refusal);
        }
    }

    private Consignment forSender(String address, Route route, Envelope envelope, String origin) {
        requireCoherent(envelope);
        if (route instanceof Route.ToQueue toQueue) {
            requirePersistable(toQueue.queue(), withDefaults(envelope, route.defaults()));
        }
        Consignment consignment = along(address, route, envelope, origin, null);
        if (creator != null) {
            // Now, because a notice may be sent where there is no session to ask.
            envelope.replyTo().ifPresent(replies -> engine.routes.declare(replies, creator));
            envelope.failTo().ifPresent(failures -> engine.routes.declare(failures, creator));
        }
        return consignment;
    }

    private Consignment along(
            String address, Route route, Envelope given, String origin, @Nullable MessageId borrowedId) {
        for (Definition step : route.via()) {
            if (!step.get(PUT)) {
                throw Placement.inhibited(step);
            }
        }
        Envelope envelope = withDefaults(given, route.defaults());
        if (route instanceof Route.ToQueue toQueue) {
            QueueState queue = toQueue.queue();
            return new Consignment(
                    address, draftsFor(queue, withLifetime(envelope, queue), borrowedId), List.of(queue), null);
        }
        String topic = ((Route.ToTopic) route).topic();
        requireFitsSpace(envelope);
        Draft draft = draft(envelope, topic, borrowedId);
        List<QueueState> queues = engine.topics.queuesFor(topic, draft.message().deliveredFrom(""), origin);
        queues.forEach(queue -> requireFits(queue, envelope));
        return new Consignment(address, List.of(draft), queues, null);
    }

    private List<Draft> draftsFor(QueueState queue, Envelope envelope, @Nullable MessageId borrowedId) {
        long most = Math.min(
                queue.settings().maxBodyBytes(),
                engine.state.definitions().space().maxBodyBytes());
        if (envelope.isSegmentable() && envelope.body().remaining() > most && most >= SMALLEST_SEGMENT_BYTES) {
            return segments(envelope, (int) most);
        }
        requireFits(queue, envelope);
        requireFitsSpace(envelope);
        return List.of(draft(envelope, null, borrowedId));
    }

    /** A segment can be split again. A message in no group gets one of its own, as in MQ. */
    private List<Draft> segments(Envelope whole, int mostBytes) {
        int bytes = whole.body().remaining();
        if (bytes / mostBytes >= engine.state.definitions().space().maxOperations()) {
            throw Unit.tooLarge(engine.state.definitions().space().maxOperations());
        }
        Envelope labelled = whole.groupId().isPresent()
                ? whole
                : whole.groupId(engine.numbers.messageId(engine.numbers.next()).toString())
                        .groupSequence(1)
                        .lastInGroup();
        boolean endsMessage = whole.segmentOffset().isEmpty() || whole.isLastSegment();
        List<Envelope> segments = new ArrayList<>();
        for (int from = 0; from < bytes; ) {
            Envelope part = Texts.part(whole, from, mostBytes);
            long offset = whole.segmentOffset().orElse(0) + from;
            from += part.body().remaining();
            segments.add(labelled.withBodyOf(part).segment(offset, endsMessage && from == bytes));
        }
        // Their consecutive numbers are what tells them from those of another message in their group.
        long first = engine.numbers.next(segments.size());
        return IntStream.range(0, segments.size())
                .mapToObj(i -> draft(first + i, segments.get(i), null, null))
                .toList();
    }

    private Draft draft(Envelope envelope, @Nullable String topic, @Nullable MessageId borrowedId) {
        return draft(engine.numbers.next(), envelope, topic, borrowedId);
    }

    private Draft draft(long number, Envelope envelope, @Nullable String topic, @Nullable MessageId borrowedId) {
        MessageId id = borrowedId != null ? borrowedId : engine.numbers.messageId(number);
        Draft draft = new Draft(number, new StoredMessage(id, engine.clock.millis(), sender, envelope, topic));
        if (limitsHeaders) {
            draft.requireHeaderFits();
        }
        return draft;
    }

    private static Envelope withDefaults(Envelope given, Defaults defaults) {
        Envelope envelope = given.hasQueuePriority() ? given.priority(defaults.priority()) : given;
        if (envelope.persistence() != Persistence.QUEUE_DEFAULT) {
            return envelope;
        }
        return envelope.persistence(defaults.persistent() ? Persistence.PERSISTENT : Persistence.NON_PERSISTENT);
    }

    private static Envelope withLifetime(Envelope envelope, QueueState queue) {
        boolean chosen = envelope.isNeverExpiring()
                || envelope.expiresAt().isPresent()
                || envelope.expiresAfter().isPresent();
        return chosen
                ? envelope
                : queue.settings()
                        .defaultLifetime()
                        .map(Duration::ofMillis)
                        .map(envelope::expiresAfter)
                        .orElse(envelope);
    }

    private static void requireCoherent(Envelope envelope) {
        if (envelope.replyTo().isEmpty()
                && (envelope.messageType() == MessageTypes.REQUEST || Reporter.areWanted(envelope))) {
            throw new QSpaceException(
                    Reason.MISSING_REPLY_QUEUE,
                    "The message is a request or asks for reports, and names no reply queue; give one");
        }
        if (envelope.segmentOffset().isPresent() && envelope.groupId().isEmpty()) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "The message is a segment with no group id; give all its segments the same one");
        }
    }

    /** The temporary queues of Jakarta Messaging, which must take persistent messages, have the space's own names. */
    private static void requirePersistable(QueueState queue, Envelope envelope) {
        if (queue.isTemporary() && envelope.isPersistent() && !queue.name().startsWith(Catalog.RESERVED_PREFIX)) {
            throw new QSpaceException(
                    Reason.PERSISTENCE_NOT_ALLOWED,
                    "Queue " + queue.name() + " is temporary; send it a non-persistent message");
        }
    }

    private static void requireFits(QueueState queue, Envelope envelope) {
        int bytes = envelope.body().remaining();
        if (bytes > queue.settings().maxBodyBytes()) {
            throw new QSpaceException(
                    Reason.MESSAGE_TOO_LARGE,
                    "The body has %d bytes, and queue %s takes at most %d; send less, or raise its maxBodyBytes (MAXMSGL)"
                            .formatted(bytes, queue.name(), queue.settings().maxBodyBytes()));
        }
    }

    private void requireFitsSpace(Envelope envelope) {
        int bytes = envelope.body().remaining();
        long most = engine.state.definitions().space().maxBodyBytes();
        if (bytes > most) {
            throw Refusals.of(
                    Reason.MESSAGE_TOO_LARGE,
                    Refusals.TOO_LARGE_FOR_SPACE,
                    "The body has %d bytes, and space %s takes at most %d; send less, or raise the space's MAXMSGL"
                            .formatted(bytes, engine.identity().name(), most));
        }
    }

    private static boolean isAboutDestination(QSpaceException refusal) {
        return switch (refusal.reason()) {
            case UNKNOWN_QUEUE,
                    UNKNOWN_SPACE,
                    WRONG_OBJECT_TYPE,
                    PUT_INHIBITED,
                    MESSAGE_TOO_LARGE,
                    TRANSACTION_TOO_LARGE,
                    INVALID_NAME -> true;
            default -> false;
        };
    }
}
