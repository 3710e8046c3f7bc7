package io.qspace.internal.port;

import java.time.Instant;
import java.util.Optional;

/**
 * One channel with one peer, for an operator. What is not known is empty.
 *
 * @param type its CHLTYPE
 * @param peer the name of the space at the other end
 * @param address where that space is, or came from
 * @param lastError why it last failed, until it next works
 */
public record ChannelStatus(
        String channel,
        String type,
        String peer,
        String address,
        State state,
        String lastError,
        Progress progress,
        Traffic traffic) {
    public enum State {
        INACTIVE,
        /** It is connecting, or comparing positions with its peer. */
        BINDING,
        RUNNING,
        /** It waits for room on a message's queue. */
        PAUSED,
        RETRYING,
        STOPPING,
        STOPPED
    }

    /**
     * What the log says.
     *
     * @param sequence the number of the last message that is known to have crossed
     * @param inDoubt the messages that were sent, and of which it is not known whether they have landed
     * @param waiting the messages that have yet to be sent
     * @param oldest when the next of those was enqueued
     */
    public record Progress(
            String transmissionQueue, long sequence, long inDoubt, long waiting, Optional<Instant> oldest) {}

    /**
     * What has happened since the channel was started.
     *
     * @param bytes of the messages' bodies
     * @param failures the attempts that have failed since it last worked
     */
    public record Traffic(
            long messages,
            long batches,
            long bytes,
            Optional<Instant> lastBatch,
            long failures,
            Optional<Instant> nextAttempt) {
        public static final Traffic NONE = new Traffic(0, 0, 0, Optional.empty(), 0, Optional.empty());
    }
}
