package io.qspace.internal.space;

import static io.qspace.internal.index.Table.NONE;

import io.qspace.api.Delivery;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.port.Transit;
import io.qspace.internal.record.StoredMessage;
import io.qspace.internal.state.Entries;
import io.qspace.internal.state.Entry;
import io.qspace.internal.state.Place;
import io.qspace.internal.state.QueueState;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Measures what waits on transmission queues. Must not have the lock, which it takes for a short while at a time. */
final class Backlogs {
    private static final int ENTRIES_AT_A_TIME = 1000;

    private final Engine engine;
    private final Entries entries;

    /** The messages that have yet to be sent, and when the next of them was enqueued. */
    record Backlog(long messages, Optional<Instant> oldest) {}

    Backlogs(Engine engine) {
        this.engine = engine;
        this.entries = engine.state.entries();
    }

    Backlog of(ChannelSettings channel) {
        QueueState queue = engine.catalog.find(channel.transmissionQueue());
        if (queue == null) {
            return new Backlog(0, Optional.empty());
        }
        if (!channel.type().isClustered()) {
            return new Backlog(
                    engine.guard.call(() -> queue.depth() - queue.tally().taken()), oldest(queue.ready()::after));
        }
        int hash = StoredMessage.hashOf(channel.name());
        ToIntFunction<Place> next = place -> queue.ready().after(place, hash);
        return new Backlog(count(next), oldest(next));
    }

    /** Returns the cluster channels for which messages wait, having read one message of each. */
    Set<String> channelsOn(QueueState queue) {
        List<Entry> firsts = engine.guard.call(() -> IntStream.iterate(
                        queue.ready().withCorrelationAbove(Long.MIN_VALUE),
                        slot -> slot != NONE,
                        slot -> queue.ready().withCorrelationAbove(entries.correlationOf(slot)))
                .mapToObj(entries::describe)
                .toList());
        return firsts.stream()
                .flatMap(entry -> engine.transfers.transitOf(entry).stream())
                .map(Transit::channel)
                .filter(channel -> !channel.isEmpty())
                .collect(Collectors.toSet());
    }

    private Optional<Instant> oldest(ToIntFunction<Place> next) {
        Optional<Entry> first = engine.guard.call(() -> {
            int slot = next.applyAsInt(Place.START);
            return slot == NONE ? Optional.empty() : Optional.of(entries.describe(slot));
        });
        return first.flatMap(engine.store::readIfWhole).map(Delivery::enqueuedAt);
    }

    private long count(ToIntFunction<Place> next) {
        Walk walk = new Walk(next);
        boolean more = true;
        while (more) {
            more = engine.guard.call(walk::goOn);
        }
        return walk.visited;
    }

    private final class Walk {
        private final ToIntFunction<Place> next;
        private Place reached = Place.START;
        private long visited;

        Walk(ToIntFunction<Place> next) {
            this.next = next;
        }

        boolean goOn() {
            for (int i = 0; i < ENTRIES_AT_A_TIME; i++) {
                int slot = next.applyAsInt(reached);
                if (slot == NONE) {
                    return false;
                }
                reached = entries.placeOf(slot);
                visited++;
            }
            return true;
        }
    }
}
