package io.qspace.internal.channel;

import io.qspace.internal.port.ChannelStatus;
import io.qspace.internal.port.ChannelStatus.State;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Puts what the log says of a channel together with what its meters say, as one status for each peer. */
final class Statuses {
    private Statuses() {}

    /** Of two meters for one peer, as a requester has, the first is shown unless only the second is active. */
    static List<ChannelStatus> merge(List<ChannelStatus> atRest, List<Meter> meters) {
        Map<String, ChannelStatus> live = new TreeMap<>();
        for (Meter meter : meters) {
            ChannelStatus status = meter.over(restOf(meter.peer(), atRest));
            live.merge(status.peer(), status, (first, second) -> !isActive(first) && isActive(second) ? second : first);
        }
        atRest.forEach(status -> live.putIfAbsent(status.peer(), status));
        if (live.size() > 1 && live.containsKey("") && !isActive(live.get(""))) {
            live.remove("");
        }
        return List.copyOf(live.values());
    }

    private static boolean isActive(ChannelStatus status) {
        return status.state() != State.INACTIVE && status.state() != State.STOPPED;
    }

    /** An agent that has yet to meet its peer is shown with the one that it is in doubt with, if any. */
    private static ChannelStatus restOf(String peer, List<ChannelStatus> atRest) {
        if (peer.isEmpty()) {
            return atRest.stream()
                    .max(Comparator.comparingLong(status -> status.progress().inDoubt()))
                    .orElseThrow();
        }
        return atRest.stream()
                .filter(status -> status.peer().equals(peer))
                .findFirst()
                .orElseGet(() -> withNoPast(atRest.get(0)));
    }

    private static ChannelStatus withNoPast(ChannelStatus other) {
        ChannelStatus.Progress progress = other.progress();
        return new ChannelStatus(
                other.channel(),
                other.type(),
                "",
                other.address(),
                other.state(),
                "",
                new ChannelStatus.Progress(progress.transmissionQueue(), 0, 0, progress.waiting(), progress.oldest()),
                ChannelStatus.Traffic.NONE);
    }
}
