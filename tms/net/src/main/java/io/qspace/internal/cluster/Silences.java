package io.qspace.internal.cluster;

import io.qspace.internal.port.ChannelPosition;
import io.qspace.internal.port.Dock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Notices a member that leaves a batch unanswered, long before its heartbeats would end the link. For one thread. */
final class Silences {
    /** Far more than a batch takes to land. To be wrong only sends messages to another instance for a while. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Dock dock;
    private Map<ChannelPosition, Long> firstSeen = Map.of();

    Silences(Dock dock) {
        this.dock = dock;
    }

    /** Returns those of these channels that have had one batch in doubt for too long. */
    Set<String> among(Set<String> channels) {
        long now = System.nanoTime();
        Map<ChannelPosition, Long> batches = new HashMap<>();
        for (String channel : channels) {
            dock.ledger(channel).inDoubt().ifPresent(batch -> batches.put(batch, firstSeen.getOrDefault(batch, now)));
        }
        firstSeen = batches;
        return batches.entrySet().stream()
                .filter(batch -> now - batch.getValue() >= PATIENCE.toNanos())
                .map(batch -> batch.getKey().channel())
                .collect(Collectors.toSet());
    }
}
