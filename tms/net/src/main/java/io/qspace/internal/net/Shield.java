package io.qspace.internal.net;

import io.netty.channel.Channel;

/** Secures the channels that a client dials. */
public interface Shield {
    Shield NONE = (channel, endpoint) -> {};

    /** Adds handlers to a channel that is not yet registered. */
    void secure(Channel channel, Endpoint endpoint);
}
