package io.qspace.internal.net;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.PreferHeapByteBufAllocator;
import io.netty.channel.SimpleChannelInboundHandler;
import java.nio.ByteBuffer;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Turns a channel of any transport into greetings and frames. Whatever goes wrong closes that channel alone. Its state
 * belongs to the event loop; any thread may send and close.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel, which the peer is told.
final class Wire extends SimpleChannelInboundHandler<ByteBuf> {
    /** The JDK copies all that a write is offered, however little the socket then takes. */
    private static final int SLICE_BYTES = 64 << 10;

    /** Called on the event loop, so it must not block. What it throws closes the channel. */
    interface Peer {
        default void connected(Channel channel) {}

        default void greeted() {}

        void received(Frame frame);

        /** Called once. The cause is null if either side simply closed the channel. */
        void closed(@Nullable Throwable cause);
    }

    private final Channel channel;
    private final Peer peer;
    private final ByteBuffer header = ByteBuffer.allocate(Frame.HEADER_BYTES);
    private volatile int limit;

    /** What is being read: the greeting, then a header and a payload by turns. */
    private ByteBuffer filling = ByteBuffer.allocate(Greeting.BYTES);

    private boolean greeted;
    private @Nullable Frame announced;
    private @Nullable Throwable failure;

    /** Takes over a channel that is not yet registered. */
    Wire(Channel channel, int limit, Peer peer) {
        this.channel = channel;
        this.limit = limit;
        this.peer = peer;
        // A pool's direct memory would stay with the host long after a tool has left.
        channel.config().setAllocator(new PreferHeapByteBufAllocator(UnpooledByteBufAllocator.DEFAULT));
        channel.pipeline().addLast(this);
    }

    void acceptPayloadsOf(int bytes) {
        limit = bytes;
    }

    /** Sends a frame unless the channel has closed. Then, on the event loop, runs {@code afterwards}. */
    void send(Frame frame, Runnable afterwards) {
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

    void close() {
        onLoop(channel::close);
    }

    void fail(Throwable cause) {
        onLoop(() -> failNow(cause));
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        channel.writeAndFlush(Unpooled.wrappedBuffer(Greeting.OURS.toBytes()));
        peer.connected(channel);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf bytes) {
        while (failure == null) {
            int count = Math.min(filling.remaining(), bytes.readableBytes());
            bytes.readBytes(filling.array(), filling.position(), count);
            filling.position(filling.position() + count);
            if (filling.hasRemaining()) {
                return;
            }
            filling = next();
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

    /** Deals with what has been read, and returns what to fill next. */
    private ByteBuffer next() {
        if (!greeted) {
            Greeting.read(filling).requireSharedVersion();
            greeted = true;
            peer.greeted();
        } else if (announced == null) {
            announced = Frame.announcedBy(header, limit);
            return ByteBuffer.wrap(announced.payload());
        } else {
            Frame whole = announced;
            announced = null;
            peer.received(whole);
        }
        return header.clear();
    }

    private void failNow(Throwable cause) {
        if (failure == null) {
            failure = cause;
        }
        channel.close();
    }

    private void onLoop(Runnable task) {
        try {
            channel.eventLoop().execute(task);
        } catch (RejectedExecutionException e) {
            // The loop has ended, and it closed the channel and told the peer on its way out.
        }
    }
}
