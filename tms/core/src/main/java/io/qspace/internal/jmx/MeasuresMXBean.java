package io.qspace.internal.jmx;

import java.util.Map;

/** A space's measures in open types, so that a client needs no class of ours. The names are offered for good. */
public interface MeasuresMXBean {
    Map<String, Queue> getQueues();

    Queue queue(String name);

    long getInDoubtBranches();

    long getOldestInDoubtMillis();

    long getSyncs();

    long getSyncMillis();

    long getLogBytes();

    long getFreeBytes();

    record Queue(
            long depth,
            long bytes,
            long oldestMillis,
            long readers,
            long arrived,
            long left,
            long retried,
            long parked) {}
}
