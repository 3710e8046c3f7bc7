package io.qspace.internal.port;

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

    /** The most messages that are changed in one step. */
    int BATCH = 100_000;

    /** Lists a page of the selected messages in queue order, after skipping some. */
    record ListMessages(String queue, Selection selection, long skip) implements Command<MessageList> {
        @Override
        public MessageList result(Object value) {
            return (MessageList) value;
        }
    }

    /** Changes the selected messages, all or none of each {@link #BATCH}, and answers how many. */
    record EditMessages(String queue, Selection selection, Edit edit) implements Command<Edited> {
        @Override
        public Edited result(Object value) {
            return (Edited) value;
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
        public static final Selection ALL =
                new Selection(Match.any(), Range.ALL, Range.ALL, Range.ALL, Optional.empty());
    }

    /** A change to a message. It keeps its id, and its place unless its queue is sorted by what has changed. */
    sealed interface Edit {}

    record Remove() implements Edit {}

    /** Moves a message to another queue, where its deliveries are counted afresh. It keeps its times. */
    record MoveTo(String queue) implements Edit {}

    record SetPriority(int priority) implements Edit {}

    record SetAvailability(Instant time) implements Edit {}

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
}
