package io.qspace.internal.net;

import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * One event loop and its channels, which leave nothing behind. It has no group, because a group's end starts a global
 * thread of Netty's that lingers. Make one before anything else of Netty's.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The end of the thread is what is awaited.
final class Loop implements AutoCloseable {
    private static final String FLIGHT_RECORDER = "io.netty.jfr.enabled";

    // Netty's default allocator would otherwise register with the JVM's flight recorder, and pin this class loader.
    static {
        boolean unset = System.getProperties().putIfAbsent(FLIGHT_RECORDER, "false") == null;
        try {
            Objects.requireNonNull(ByteBufAllocator.DEFAULT);
        } finally {
            if (unset) {
                System.clearProperty(FLIGHT_RECORDER);
            }
        }
    }

    private final Threads thread;
    private final EventLoop loop;
    private final Set<Channel> channels = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean stopped = new AtomicBoolean();

    Loop(String name) {
        thread = new Threads(name);
        loop = new SingleThreadIoEventLoop(null, thread, NioIoHandler.newFactory());
    }

    void register(Channel channel) {
        channels.add(channel);
        channel.closeFuture().addListener(closed -> channels.remove(channel));
        loop.register(channel).syncUninterruptibly();
    }

    int openChannels() {
        return channels.size();
    }

    /** Closes the channels and ends the thread, without waiting. */
    void stop() {
        if (stopped.compareAndSet(false, true)) {
            loop.execute(() -> {
                List.copyOf(channels).forEach(Channel::close);
                loop.shutdownGracefully(0, 1, TimeUnit.MINUTES);
            });
        }
    }

    @Override
    public void close() {
        stop();
        thread.join();
    }
}
