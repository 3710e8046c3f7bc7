package io.qspace.internal.port;

import java.util.List;

/** The state of a queue, a message or a space in a sentence, and what was found there, the widest cause first. */
public record Explanation(String summary, List<Finding> findings) {
    /**
     * One cause, in words. The text may quote what users wrote.
     *
     * @param messages how many it is known to concern
     */
    public record Finding(Cause cause, long messages, String text, List<Remedy> remedies) {
        public static Finding of(Cause cause, long messages, String text, Remedy... remedies) {
            return new Finding(cause, messages, text, List.of(remedies));
        }
    }

    public enum Cause {
        DELIVERY_PAUSED,
        GET_INHIBITED,
        CONSUMERS_PAUSED,
        NO_CONSUMER,
        CONNECTION_STOPPED,
        OUTAGE,
        NO_MATCHING_SELECTOR,
        NO_CHANNEL,
        CHANNEL_STOPPED,
        CHANNEL_RETRYING,
        CHANNEL_BLOCKED,
        IN_DOUBT,
        IN_TRANSACTION,
        AWAITING_RETRY,
        BEHIND_GROUP,
        NOT_YET_DUE,
        HIDDEN,
        IN_LINE,
        PARKED,
        GONE,
        PUT_INHIBITED,
        QUEUE_FULL,
        DISK_FULL,
        DISK_USE;

        /** False for what a healthy space shows too. */
        public boolean needsAttention() {
            return switch (this) {
                case IN_TRANSACTION, NOT_YET_DUE, HIDDEN, IN_LINE, GONE, DISK_USE -> false;
                default -> true;
            };
        }
    }
}
