package io.qspace.internal.space;

import io.qspace.api.Delivery;
import io.qspace.api.Failure;
import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.port.Explanation;
import io.qspace.internal.port.Explanation.Cause;
import io.qspace.internal.port.Explanation.Finding;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.MessageCommand.Sighting;
import io.qspace.internal.port.Remedy;
import io.qspace.internal.record.MessageIds;
import io.qspace.internal.record.StoredMessage;
import io.qspace.internal.state.Census;
import io.qspace.internal.state.QueueState;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds a message on whichever queue it is, in whatever state, or the copy that was kept of it. */
record Whereabouts(Engine engine, Census census) {
    private record Seen(Census.Row row, Delivery message) {}

    MessageCommand.Sightings locate(Match match) {
        if (match.messageId().isEmpty() && match.correlationId().isEmpty()) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "A whole space is searched only by message id or correlation id; give one");
        }
        return new MessageCommand.Sightings(search(match, queue -> true)
                .limit(MessageCommand.PAGE)
                .map(seen -> new Sighting(
                        seen.message().queue(),
                        seen.message().id(),
                        seen.message().enqueuedAt(),
                        describe(seen)))
                .sorted(Comparator.comparing(Sighting::enqueuedAt))
                .toList());
    }

    /** A message that is damaged is still found, if this space gave it its id. */
    Optional<Census.Row> rowOf(MessageId id, QueueState queue) {
        return census.withId(MessageIds.numberIn(id))
                .filter(row -> row.entry().queue() == queue)
                .filter(row -> engine.store
                        .readIfWhole(row.entry())
                        .map(Delivery::id)
                        .orElseGet(
                                () -> engine.numbers.messageId(row.entry().id().body()))
                        .equals(id))
                .findFirst();
    }

    /** Tells only of what came from this queue, since the caller may have no right to see the others. */
    Explanation explainAbsence(MessageId id, QueueState queue) {
        Finding finding = search(
                        Match.messageId(id),
                        other -> Keeper.keeps(queue) || !other.name().equals(BuiltIns.KEPT_QUEUE))
                .flatMap(seen -> departure(seen, queue).stream())
                .min(Comparator.comparing(Finding::cause))
                .orElseGet(() -> Finding.of(
                        Cause.GONE,
                        0,
                        "It was consumed, has expired, was moved or deleted, or its sender has not committed."
                                + (Keeper.keeps(queue) ? "" : " The queue keeps no copies (KEEPFOR) that would tell."),
                        Remedy.of("Look on every queue", "find", "--id", id.toString())));
        return new Explanation("Message %s is not on queue %s.".formatted(id, queue.name()), List.of(finding));
    }

    private Optional<Finding> departure(Seen seen, QueueState from) {
        Delivery message = seen.message();
        if (Keeper.departureOf(message)
                .filter(left -> left.queue().equals(from.name()))
                .isPresent()) {
            return Optional.of(Finding.of(Cause.GONE, 1, describe(seen)));
        }
        return FailureSurvey.ownFailureOf(message)
                .filter(failure -> failure.origin().equals(from.name()))
                .map(failure -> Finding.of(
                        Cause.PARKED,
                        1,
                        describe(seen),
                        Remedy.of(
                                "Once the cause is mended, send it back",
                                "replay",
                                message.queue(),
                                "--id",
                                message.id().toString())));
    }

    private Stream<Seen> search(Match match, Predicate<QueueState> queues) {
        Filter filter = new Filter(match);
        return match.messageId()
                .map(id -> census.withId(MessageIds.numberIn(id)))
                .orElseGet(() -> withCorrelation(match.correlationId().orElseThrow()))
                .filter(row -> queues.test(row.entry().queue()))
                .flatMap(row -> engine
                        .store
                        .readIfWhole(row.entry())
                        .filter(filter::matches)
                        .map(message -> new Seen(row, message))
                        .stream());
    }

    /** A cluster's transmission queue is indexed by channel instead, so all of it is read. */
    private Stream<Census.Row> withCorrelation(String id) {
        return census.withCorrelation(
                StoredMessage.hashOf(id), engine.state.builtInQueue(ChannelSettings.CLUSTER_QUEUE));
    }

    private String describe(Seen seen) {
        long now = engine.clock.millis();
        Delivery message = seen.message();
        Optional<Keeper.Departure> left = Keeper.departureOf(message);
        if (left.isPresent()) {
            return "It left queue %s at %s, and %s"
                    .formatted(
                            left.get().queue(),
                            Wording.time(left.get().time(), now),
                            left.get().fate());
        }
        Optional<Failure> failure = FailureSurvey.ownFailureOf(message);
        if (failure.isPresent()) {
            return "It is parked on queue %s, and came from %s. The cause: %s"
                    .formatted(
                            message.queue(),
                            failure.get().origin(),
                            failure.get().cause());
        }
        return "It is on queue " + message.queue()
                + switch (seen.row().standing()) {
                    case READY -> ", waiting for a consumer";
                    case HELD -> ", held by a consumer or a transaction";
                    case DELAYED ->
                        (message.deliveryCount() > 1 ? ", waiting for a retry at " : ", not due until ")
                                + Wording.time(seen.row().entry().terms().availableAt(), now);
                };
    }
}
