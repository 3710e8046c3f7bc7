package io.qspace.internal.space;

import io.qspace.api.Delivery;
import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.internal.record.MessageIds;
import io.qspace.internal.record.StoredMessage;
import io.qspace.internal.selector.Selector;
import io.qspace.internal.state.Entries;
import io.qspace.internal.state.Place;
import io.qspace.internal.state.QueueState;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A match in two steps: an index narrows the entries under the lock, and each message then decides outside it. */
final class Filter {
    private final @Nullable Selector selector;
    private final @Nullable MessageId messageId;
    private final @Nullable String correlationId;
    private final long body;
    private final int correlation;

    Filter(Match match) {
        Optional<Selector> parsed = match.selector().map(Selector::parse);
        selector = parsed.orElse(null);
        messageId =
                match.messageId().or(() -> parsed.flatMap(Selector::messageId)).orElse(null);
        correlationId = match.correlationId()
                .or(() -> parsed.flatMap(Selector::correlationId))
                .orElse(null);
        body = messageId == null ? 0 : MessageIds.numberIn(messageId);
        correlation = correlationId == null ? 0 : StoredMessage.hashOf(correlationId);
    }

    boolean takesAll() {
        return selector == null && messageId == null && correlationId == null;
    }

    /** Returns the first readable entry after a place that might match, or NONE. */
    int candidateAfter(Place place, QueueState queue, Entries entries) {
        if (messageId != null) {
            return entries.readyWithBody(queue, body, place);
        }
        return correlationId != null ? queue.readyAfter(place, correlation) : queue.readyAfter(place);
    }

    boolean isCandidate(int slot, Entries entries) {
        if (messageId != null) {
            return entries.bodyOf(slot) == body;
        }
        return correlationId == null || entries.correlationOf(slot) == correlation;
    }

    boolean matches(Delivery delivery) {
        return (messageId == null || messageId.equals(delivery.id()))
                && (correlationId == null
                        || correlationId.equals(delivery.correlationId().orElse(null)))
                && (selector == null || selector.matches(delivery));
    }
}
