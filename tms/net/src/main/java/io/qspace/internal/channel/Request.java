package io.qspace.internal.channel;

import io.qspace.internal.port.Cargo;
import io.qspace.internal.port.ChannelPosition;
import java.util.List;
import java.util.Optional;

/** What a channel's sending end says. It waits for the {@link Answer} to each. */
public sealed interface Request permits Request.Resume, Request.Align, Request.Batch, Request.Goodbye {
    /**
     * The first request: what the sender's log says. It ends any earlier connection of this channel from this space.
     *
     * @param inDoubt where its unsettled batch would have led
     * @param resetting an {@link Align} follows, so the two need not agree
     */
    record Resume(Optional<ChannelPosition> settled, Optional<ChannelPosition> inDoubt, boolean resetting)
            implements Request {}

    /** Makes the receiver take up this position. */
    record Align(long sequence, long batch) implements Request {}

    /**
     * Messages that land together or not at all.
     *
     * @param after the batch before it
     * @param batch 0 if it travels fast, and leaves the position as it is
     */
    record Batch(long after, long batch, List<Cargo> cargo) implements Request {}

    record Goodbye() implements Request {}
}
