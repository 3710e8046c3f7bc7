package io.qspace.internal.net;

import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.qspace.internal.port.Arrival;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.tls.SpaceTls;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.util.Optional;

/** Everyone who comes over TCP has an {@link Arrival}, by which the space's rules judge them. */
final class TcpDoor implements Door {
    private final SpaceTls tls;

    TcpDoor(Sessions space) {
        tls = SpaceTls.of(space);
    }

    @Override
    public Channel channelOf(SocketChannel accepted) {
        Channel channel = new NioSocketChannel(accepted);
        channel.config().setOption(ChannelOption.TCP_NODELAY, true);
        tls.accept(channel);
        return channel;
    }

    @Override
    public boolean wouldLetInAgain(Channel channel) {
        return tls.stillHolds(channel);
    }

    @Override
    public Caller admit(Call.Open open, Channel channel) {
        InetAddress address = ((InetSocketAddress) channel.remoteAddress()).getAddress();
        Arrival arrival =
                new Arrival(open.channel(), address, SpaceTls.factsOf(channel), open.peerSpace(), open.instance());
        return new Caller(open.user(), open.password(), Optional.of(arrival));
    }
}
