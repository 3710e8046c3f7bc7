package io.qspace.internal.wire;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Sends a heartbeat at every interval, and fails the channel when the other side has been silent for three. It counts
 * its own beats and reads no clock, so a pause of this process is not held against the other. The event loop's.
 */
final class Pulse extends ChannelInboundHandlerAdapter {
    static final int SILENT_BEATS = 3;

    private final Duration interval;
    private final Runnable sender;
    private @Nullable Future<?> timer;
    private int beatsSinceHeard;

    Pulse(Duration interval, Runnable sender) {
        this.interval = interval;
        this.sender = sender;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        long nanos = interval.toNanos();
        timer = context.executor().scheduleWithFixedDelay(() -> beat(context), nanos, nanos, TimeUnit.NANOSECONDS);
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        if (timer != null) {
            timer.cancel(false);
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
        beatsSinceHeard = 0;
        context.fireChannelRead(bytes);
    }

    private void beat(ChannelHandlerContext context) {
        if (beatsSinceHeard++ >= SILENT_BEATS) {
            context.fireExceptionCaught(new IOException("the other side has been silent for %d ms"
                    .formatted(interval.multipliedBy(SILENT_BEATS).toMillis())));
        } else if (context.channel().isWritable()) {
            sender.run();
        }
    }
}
