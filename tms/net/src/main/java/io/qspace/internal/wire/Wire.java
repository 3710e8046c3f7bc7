package io.qspace.internal.wire;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.PreferHeapByteBufAllocator;
import io.netty.channel.SimpleChannelInboundHandler;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Turns a channel of any transport into greetings and frames. Whatever goes wrong closes that channel alone. Its state
 * belongs to the event loop; any thread may send and close.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel, which the peer is told.
public final class Wire extends SimpleChannelInboundHandler<ByteBuf> {
    /** The JDK copies all that a write is offered, however little the socket then takes. */
    private static final int SLICE_BYTES = 64 << 10;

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

    /** Takes over a channel that is not yet registered. */
    public Wire(Channel channel, int limit, Peer peer) {
        this.channel = channel;
        this.peer = peer;
        this.deframer = new Deframer(limit, peer::greeted, this::received);
        // A pool's direct memory would stay with the host long after a tool has left.
        channel.config().setAllocator(new PreferHeapByteBufAllocator(UnpooledByteBufAllocator.DEFAULT));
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
            onLoop(() -> channel.pipeline().addFirst(new Pulse(interval)));
        }
    }

    /** Sends a frame unless the channel has closed. Then, on the event loop, runs {@code afterwards}. */
    public void send(Frame frame, Runnable afterwards) {
        onLoop(() -> {
            ChannelFuture last = channel.write(Unpooled.wrappedBuffer(frame.header()));
            byte[] payload = frame.payload();
            for (int at = 0; at < payload.length; at += SLICE_BYTES) {
                last = channel.write(Unpooled.wrappedBuffer(payload, at, Math.min(SLICE_BYTES, payload.length - at)));
            }
            last.addListener(written -> {
                if (!written.isSuccess()) {
                    channel.close();
                }
                afterwards.run();
            });
            channel.flush();
        });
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

    @Override
    public void channelActive(ChannelHandlerContext context) {
        peer.connected();
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf bytes) {
        if (failure == null) {
            deframer.feed(bytes.nioBuffer());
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
