package io.qspace.internal.port;

/**
 * What has been asked of a channel, which holds across a restart.
 *
 * @param resetTo the number that the next message is to have, whatever the two ends remember; 0 for no such request
 */
public record ChannelStanding(String channel, Intent intent, long resetTo) {
    /** Stored by its place here. */
    public enum Intent {
        /** It runs when a trigger or its peer asks. */
        NONE,
        /** It runs whenever the space does, until it has been idle for its DISCINT. */
        STARTED,
        /** Only START CHANNEL lets it run. */
        STOPPED
    }

    public static ChannelStanding initial(String channel) {
        return new ChannelStanding(channel, Intent.NONE, 0);
    }

    public ChannelStanding with(Intent other) {
        return new ChannelStanding(channel, other, resetTo);
    }

    public ChannelStanding withReset(long sequence) {
        return new ChannelStanding(channel, intent, sequence);
    }
}
