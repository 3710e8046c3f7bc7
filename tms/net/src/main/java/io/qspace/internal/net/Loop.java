package io.qspace.internal.net;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import java.util.concurrent.TimeUnit;

/** One event loop. It has no group, because a group's end starts a global thread of Netty's that lingers. */
final class Loop implements AutoCloseable {
    private final Threads thread;
    private final EventLoop loop;

    Loop(String name) {
        thread = new Threads(name);
        loop = new SingleThreadIoEventLoop(null, thread, NioIoHandler.newFactory());
    }

    ChannelFuture register(Channel channel) {
        return loop.register(channel);
    }

    /** Closes the loop's channels and ends its thread, without waiting. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void stop() {
        loop.shutdownGracefully(0, 1, TimeUnit.MINUTES);
    }

    @Override
    public void close() {
        stop();
        thread.join();
    }
}
