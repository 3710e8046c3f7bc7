package io.qspace.internal.wire;

import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * An event loop that leaves nothing behind. It has no group, because a group's end starts a global thread of Netty's
 * that lingers. Make one before anything else of Netty's.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The end of the thread is what is awaited.
public final class Loop {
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

    private final EventLoop loop;
    private final AtomicBoolean stopped = new AtomicBoolean();

    public Loop(ThreadFactory threads) {
        loop = new SingleThreadIoEventLoop(null, threads, NioIoHandler.newFactory());
    }

    public void register(Channel channel) {
        loop.register(channel).syncUninterruptibly();
    }

    boolean isEnding() {
        return loop.isShuttingDown();
    }

    /** Ends the thread, without waiting. Close its channels first: amid its tasks it can end and leave them open. */
    public void stop() {
        if (stopped.compareAndSet(false, true)) {
            loop.shutdownGracefully(0, 1, TimeUnit.MINUTES);
        }
    }
}
