package io.qspace.internal.wire;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.PreferHeapByteBufAllocator;
import io.netty.channel.SimpleChannelInboundHandler;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Turns a channel of any transport into greetings and frames. Whatever goes wrong closes that channel alone. Its state
 * belongs to the event loop; any thread may send and close.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel, which the peer is told.
public final class Wire extends SimpleChannelInboundHandler<ByteBuf> {
    /** The JDK copies all that a write is offered, however little the socket then takes. */
    private static final int SLICE_BYTES = 64 << 10;

    /** Netty would shrink its buffer after small calls, and then need several reads for a message. */
    private static final int SMALLEST_READ_BYTES = 2 << 10;

    /** Called on the event loop. What it throws closes the channel. */
    public interface Peer {
        void connected();

        void greeted(Greeting greeting);

        void received(Frame frame);

        /** Called once. The cause is null if either side simply closed the channel. */
        void closed(@Nullable Throwable cause);
    }

    private final Channel channel;
    private final Peer peer;
    private final Deframer deframer;
    private @Nullable Throwable failure;
    private boolean reading;

    /** Takes over a channel that is not yet registered. */
    public Wire(Channel channel, int limit, Peer peer) {
        this.channel = channel;
        this.peer = peer;
        this.deframer = new Deframer(limit, peer::greeted, this::received);
        // A pool's direct memory would stay with the host long after a tool has left.
        channel.config().setAllocator(new PreferHeapByteBufAllocator(UnpooledByteBufAllocator.DEFAULT));
        channel.config()
                .setRecvByteBufAllocator(
                        new AdaptiveRecvByteBufAllocator(SMALLEST_READ_BYTES, SMALLEST_READ_BYTES, SLICE_BYTES));
        channel.pipeline().addLast(this);
    }

    public void acceptPayloadsOf(int bytes) {
        deframer.acceptPayloadsOf(bytes);
    }

    public void greet() {
        channel.writeAndFlush(Unpooled.wrappedBuffer(Greeting.OURS.toBytes()));
    }

    /** Starts heartbeats, unless the interval is zero. */
    public void beatEvery(Duration interval) {
        if (!interval.isZero()) {
            onLoop(() -> {
                // Nothing would cancel the timer of a closed channel.
                if (channel.isOpen()) {
                    channel.pipeline().addFirst(new Pulse(interval));
                }
            });
        }
    }

    /** Sends a frame unless the channel has closed. Then, on the event loop, runs {@code afterwards}. */
    public void send(Frame frame, Runnable afterwards) {
        onLoop(() -> {
            write(frame).addListener(written -> afterwards.run());
            // The answers to calls that came together leave together.
            if (!reading) {
                channel.flush();
            }
        });
    }

    /** Sends frames in one write. On the event loop. */
    public void sendTogether(List<Frame> frames) {
        frames.forEach(this::write);
        channel.flush();
    }

    public void close() {
        onLoop(channel::close);
    }

    public void fail(Throwable cause) {
        onLoop(() -> failNow(cause));
    }

    /** Runs a task on the event loop: at once if this is its thread, and never if it has ended. */
    public void onLoop(Runnable task) {
        if (channel.eventLoop().inEventLoop()) {
            task.run();
        } else {
            later(task);
        }
    }

    /** Runs a task on the event loop after whatever that is doing now, and never if it has ended. */
    public void later(Runnable task) {
        try {
            channel.eventLoop().execute(task);
        } catch (RejectedExecutionException e) {
            // The loop closed the channel and told the peer on its way out.
        }
    }

    /** Runs a task on the event loop after a delay, unless that has ended by then. */
    public void after(Duration delay, Runnable task) {
        try {
            channel.eventLoop().schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS);
        } catch (RejectedExecutionException e) {
            // As above.
        }
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        peer.connected();
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf bytes) {
        if (failure == null) {
            reading = true;
            try {
                deframer.feed(bytes.nioBuffer());
            } finally {
                reading = false;
                channel.flush();
            }
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        failNow(cause);
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        peer.closed(failure);
    }

    private ChannelFuture write(Frame frame) {
        byte[] payload = frame.payload();
        int first = Math.min(payload.length, SLICE_BYTES);
        ChannelFuture last = channel.write(Unpooled.wrappedBuffer(frame.headerAnd(first)));
        for (int at = first; at < payload.length; at += SLICE_BYTES) {
            last = channel.write(Unpooled.wrappedBuffer(payload, at, Math.min(SLICE_BYTES, payload.length - at)));
        }
        return last.addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
    }

    private void received(Frame frame) {
        if (failure == null && frame.type() != Frame.HEARTBEAT) {
            peer.received(frame);
        }
    }

    private void failNow(Throwable cause) {
        if (failure == null) {
            failure = cause;
        }
        channel.close();
    }
}
