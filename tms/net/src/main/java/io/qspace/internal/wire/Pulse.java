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
    private final Duration interval;
    private final Runnable beat;
    private @Nullable Future<?> timer;
    private int beatsSinceHeard;

    Pulse(Duration interval, Runnable beat) {
        this.interval = interval;
        this.beat = beat;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        long nanos = interval.toNanos();
        timer = context.executor().scheduleWithFixedDelay(() -> tick(context), nanos, nanos, TimeUnit.NANOSECONDS);
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        if (timer != null) {
            timer.cancel(false);
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
        noteLife();
        context.fireChannelRead(bytes);
    }

    void noteLife() {
        beatsSinceHeard = 0;
    }

    private void tick(ChannelHandlerContext context) {
        if (beatsSinceHeard++ >= Wire.SILENT_BEATS) {
            context.fireExceptionCaught(new IOException("the other side has been silent for %d ms"
                    .formatted(interval.multipliedBy(Wire.SILENT_BEATS).toMillis())));
        } else {
            beat.run();
        }
    }
}
