package io.qspace.internal.space;

import static io.qspace.internal.index.Table.NONE;

import io.qspace.api.Delivery;
import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.internal.record.MessageIds;
import io.qspace.internal.record.StoredMessage;
import io.qspace.internal.selector.Selector;
import io.qspace.internal.state.Entries;
import io.qspace.internal.state.Place;
import io.qspace.internal.state.QueueState;
import io.qspace.internal.state.Ready;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A match in two steps: an index narrows the entries under the lock, and each message then decides outside it. */
final class Filter {
    private final Match match;
    private final @Nullable Selector selector;
    private final @Nullable MessageId messageId;
    private final @Nullable String correlationId;
    private final @Nullable String groupId;
    private final int group;
    private final long body;
    private final int correlation;

    Filter(Match match) {
        this(match, 0);
    }

    private Filter(Match match, int channel) {
        this.match = match;
        Optional<Selector> parsed = match.selector().map(Selector::parse);
        selector = parsed.orElse(null);
        messageId =
                match.messageId().or(() -> parsed.flatMap(Selector::messageId)).orElse(null);
        correlationId = match.correlationId()
                .or(() -> parsed.flatMap(Selector::correlationId))
                .orElse(null);
        groupId = match.groupId().orElse(null);
        group = groupId == null ? 0 : StoredMessage.hashOf(groupId);
        body = messageId == null ? 0 : MessageIds.numberIn(messageId);
        correlation = correlationId == null ? channel : StoredMessage.hashOf(correlationId);
    }

    /**
     * Finds a cluster channel's messages, which are indexed as if its name were their correlation id. Should two names
     * share a hash, a message may go to the wrong member, which sends it on.
     */
    static Filter ofChannel(String name) {
        return new Filter(Match.any(), StoredMessage.hashOf(name));
    }

    Match match() {
        return match;
    }

    boolean takesAll() {
        return selector == null && messageId == null && correlation == 0 && groupId == null;
    }

    /** Returns the first readable entry after a place that might match, or NONE. */
    int candidateAfter(Place place, QueueState queue, Entries entries) {
        Ready ready = queue.ready();
        if (messageId != null && !queue.tally().hasBorrowedIds()) {
            return entries.readyWithBody(queue, body, place);
        }
        if (groupId != null) {
            return ready.groups().after(place, group);
        }
        int slot = correlation != 0 ? ready.after(place, correlation) : ready.after(place);
        while (slot != NONE && !isCandidate(slot, entries)) {
            slot = ready.after(entries.placeOf(slot));
        }
        return slot;
    }

    boolean isCandidate(int slot, Entries entries) {
        if (messageId != null) {
            return entries.mayHaveId(slot, body);
        }
        if (groupId != null) {
            return entries.groupOf(slot) == group;
        }
        return correlation == 0 || entries.correlationOf(slot) == correlation;
    }

    boolean matches(Delivery delivery) {
        return (messageId == null || messageId.equals(delivery.id()))
                && (correlationId == null
                        || correlationId.equals(delivery.correlationId().orElse(null)))
                && (groupId == null
                        || groupId.equals(delivery.envelope().groupId().orElse(null)))
                && (selector == null || selector.matches(delivery));
    }
}
