package io.qspace.internal.cluster;

import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.port.Dock;
import io.qspace.internal.repository.Chooser;
import io.qspace.internal.repository.Health;
import io.qspace.internal.repository.Knowledge;
import java.time.Duration;

/** Has the cluster choose again for the messages whose channel is in trouble, gone or not yet chosen. */
record Rerouter(Dock dock, Knowledge knowledge, Keeper keeper, Silences silences) {
    /** A message may be committed long after its channel was chosen, so there is always a next look. */
    private static final Duration USUAL_PAUSE = Duration.ofSeconds(1);

    /** A deep backlog that cannot move must not keep a processor busy. */
    private static final int PAUSE_FOR_EACH_OF_WORK = 20;

    /** Returns the time until the next look. */
    Duration look() {
        long start = System.nanoTime();
        knowledge.setUnanswered(silences.among(knowledge.repository().links().keySet()));
        for (String channel : dock.backlog(ChannelSettings.CLUSTER_QUEUE)) {
            Runnable moveAll = () -> dock.reroute(ChannelSettings.CLUSTER_QUEUE, channel, true);
            if (channel.equals(Chooser.UNDECIDED)) {
                moveAll.run();
            } else if (!keeper.ifGone(channel, moveAll) && knowledge.healthOf(channel) != Health.GOOD) {
                dock.reroute(ChannelSettings.CLUSTER_QUEUE, channel, false);
            }
        }
        return USUAL_PAUSE.plusNanos(PAUSE_FOR_EACH_OF_WORK * (System.nanoTime() - start));
    }
}
