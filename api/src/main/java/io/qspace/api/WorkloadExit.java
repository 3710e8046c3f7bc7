package io.qspace.api;

import java.util.List;

/**
 * Chooses which instance of a cluster queue gets a message, in place of IBM MQ's cluster workload exit. List the class in
 * {@code META-INF/services/io.qspace.api.WorkloadExit}, and name it in the space's {@code CLWLEXIT}.
 *
 * <p>Several threads may call one exit at once. If it throws, or returns what it was not offered, the enqueue is refused
 * with reason code 2266, and a message that was waiting already goes on waiting.
 */
@FunctionalInterface
public interface WorkloadExit {
    /** Returns one of the request's instances. */
    Instance choose(Request request);

    /** One choice to be made. The space implements this, and later versions may add to it. */
    interface Request {
        /** Returns the name of the cluster queue, or of the space alias. */
        String name();

        Envelope envelope();

        /** Returns every instance that takes messages, once for each channel that leads to it. Never empty. */
        List<Instance> instances();

        /** Returns the instance that the space itself would choose. */
        Instance proposal();

        /** Returns the space's {@code CLWLDATA}. */
        String data();
    }

    /** A queue on one member of a cluster. The space implements this, and later versions may add to it. */
    interface Instance {
        String space();

        String cluster();

        /** Returns the channel that leads there, which is empty for the choosing space's own instance. */
        String channel();

        /** Tells whether the channel is running or idle, and so not known to be in trouble. */
        boolean isReachable();

        boolean isSuspended();
    }
}
