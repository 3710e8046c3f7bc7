package io.qspace.internal.net;

import io.netty.channel.Channel;
import io.qspace.internal.port.Caller;
import java.nio.channels.SocketChannel;

/** What differs between the transports that a space is served on. */
interface Door {
    /** Wraps a socket in a channel that is not yet registered. */
    Channel channelOf(SocketChannel accepted);

    /** Says who has come, for the space to judge. Refuses someone who is at the wrong place. */
    Caller admit(Call.Open open, Channel channel);

    /** Tells whether whoever is at a channel's other end would get that far again. */
    boolean wouldLetInAgain(Channel channel);
}
