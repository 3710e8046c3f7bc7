package io.qspace.internal.space;

import io.qspace.internal.record.EntryId;
import io.qspace.internal.state.Entry;
import io.qspace.internal.state.QueueState;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Why the latest deliveries failed. The log keeps only their count, so a restart forgets this. Runs under the lock. */
final class LastFailures {
    private static final int MOST = 1000;

    private final Map<EntryId, Failed> oldestFirst = new LinkedHashMap<>();

    private record Failed(long queue, String cause) {}

    void note(Entry entry, String cause) {
        oldestFirst.remove(entry.id());
        oldestFirst.put(entry.id(), new Failed(entry.queue().id(), cause));
        if (oldestFirst.size() > MOST) {
            oldestFirst.remove(oldestFirst.keySet().iterator().next());
        }
    }

    Optional<String> of(Entry entry) {
        return Optional.ofNullable(oldestFirst.get(entry.id())).map(Failed::cause);
    }

    Optional<String> latestOn(QueueState queue) {
        return oldestFirst.values().stream()
                .filter(failed -> failed.queue() == queue.id())
                .reduce((earlier, later) -> later)
                .map(Failed::cause);
    }
}
