package io.qspace.internal.port;

import io.qspace.api.Delivery;
import io.qspace.api.Failure;
import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.api.Persistence;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The commands on a local queue's committed messages, available or not. They pass over any that a consumer holds. */
public interface MessageCommand {
    /** The most messages in one answer. */
    int PAGE = 10_000;

    /** The most bytes of whole messages in one answer, unless it has only one. */
    int PAGE_BYTES = 8 << 20;

    /** The most messages that are changed in one step. */
    int BATCH = 100_000;

    /** Lists a page of the selected messages in queue order, after skipping some. */
    record ListMessages(String queue, Selection selection, long skip) implements Command<MessageList>, MessageCommand {
        @Override
        public MessageList result(Object value) {
            return (MessageList) value;
        }
    }

    /** Changes the selected messages, all or none of each {@link #BATCH}, and answers how many. */
    record EditMessages(String queue, Selection selection, Edit edit) implements Counting {}

    /** Answers or refuses as an edit would, and changes nothing. */
    record DryRun(EditMessages edit) implements Counting {}

    /**
     * Adds messages with the ids, senders, times and failures that they have, which only an administrator may. Unlike any
     * other command, it is part of the session's local transaction.
     */
    record ImportMessages(String queue, List<Delivery> messages) implements Counting {}

    /** A command that answers with a number of messages. */
    sealed interface Counting extends Command<Edited>, MessageCommand {
        @Override
        default Edited result(Object value) {
            return (Edited) value;
        }
    }

    /**
     * Reads a page of whole messages, in the order in which the space stored them.
     *
     * @param after 0, or the {@code next} of the page before
     */
    record ReadMessages(String queue, Match match, long after) implements Command<MessagePage>, MessageCommand {
        @Override
        public MessagePage result(Object value) {
            return (MessagePage) value;
        }
    }

    /** Counts the messages of an error queue by origin and cause. */
    record ListFailures(String queue, Match match) implements Command<Failures>, MessageCommand {
        @Override
        public Failures result(Object value) {
            return (Failures) value;
        }
    }

    /** Finds messages by id or correlation id, held or not, on every queue that the caller may browse. */
    record Locate(Match match) implements Command<Sightings>, MessageCommand {
        @Override
        public Sightings result(Object value) {
            return (Sightings) value;
        }
    }

    /** Both ends are included. */
    record Range(long lowest, long highest) {
        public static final Range ALL = new Range(Long.MIN_VALUE, Long.MAX_VALUE);

        public boolean contains(long value) {
            return value >= lowest && value <= highest;
        }
    }

    /**
     * The messages that pass every test. Times are milliseconds since the epoch.
     *
     * @param availableAt a message that its sender did not delay counts as available from its enqueue
     * @param expiresAt a message that never expires counts as expiring at {@link Long#MAX_VALUE}
     */
    record Selection(Match match, Range priority, Range availableAt, Range expiresAt, Optional<Boolean> persistent) {
        public static final Selection ALL = of(Match.any());

        public static Selection of(Match match) {
            return new Selection(match, Range.ALL, Range.ALL, Range.ALL, Optional.empty());
        }
    }

    /** A change to a message. It keeps its id, and its place unless its queue is sorted by what has changed. */
    sealed interface Edit permits Replay, Remove, MoveTo, SetPriority, SetAvailability, Release, SetExpiry {}

    record Remove() implements Edit {}

    /** Moves a message to another queue, where its deliveries are counted afresh. It keeps its times. */
    record MoveTo(String queue) implements Edit {}

    /** Moves each message that was parked from one of these origins back there, and passes over the others. */
    record Replay(List<String> origins) implements Edit {}

    record SetPriority(int priority) implements Edit {}

    record SetAvailability(Instant time) implements Edit {}

    /** Makes each message that is delayed available now, and passes over the others. */
    record Release() implements Edit {}

    record SetExpiry(Optional<Instant> time) implements Edit {}

    /**
     * One message, without its body.
     *
     * @param retries its failed deliveries from this queue
     */
    record MessageSummary(
            MessageId id,
            Optional<String> correlationId,
            int priority,
            int retries,
            int bodyBytes,
            boolean persistent,
            Instant availableAt,
            Optional<Instant> expiresAt,
            Optional<Persistence> replyPersistence) {}

    record MessageList(List<MessageSummary> messages) {}

    record Edited(long messages) {}

    /** Some messages, and where the next page starts if there is one. */
    record MessagePage(List<Delivery> messages, Optional<Long> next) {}

    /**
     * The parked messages that have one origin, and causes that differ only in their numbers.
     *
     * @param cause that of the last of them
     * @param oldest when the first of them was sent
     */
    record FailureGroup(String origin, Failure.Kind kind, String pattern, String cause, long messages, Instant oldest) {
        /** Returns a selector for this group and no other. */
        public String selector() {
            return "JMS_QSpace_FailureOrigin = '%s' AND JMS_QSpace_FailureKind = '%s' AND JMS_QSpace_FailurePattern = '%s'"
                    .formatted(origin.replace("'", "''"), kind, pattern.replace("'", "''"))
                    .concat(" AND JMS_QSpace_FailureMessageID = JMSMessageID");
        }
    }

    /** The groups by origin, the largest first, and a count of the messages that were not parked or cannot be read. */
    record Failures(List<FailureGroup> groups, long others) {
        /** Returns the edit that sends them all back. */
        public Replay replay() {
            return new Replay(
                    groups.stream().map(FailureGroup::origin).distinct().toList());
        }
    }

    /** A message or the copy that was kept of it, and in words how it stands. */
    record Sighting(String queue, MessageId id, Instant enqueuedAt, String text) {}

    record Sightings(List<Sighting> sightings) {}
}
