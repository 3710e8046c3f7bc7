package io.qspace.internal.wire;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.PreferHeapByteBufAllocator;
import io.netty.channel.SimpleChannelInboundHandler;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Turns a channel of any transport into greetings and frames. Whatever goes wrong closes that channel alone. Its state
 * belongs to the event loop; any thread may send and close.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel, which the peer is told.
public final class Wire extends SimpleChannelInboundHandler<ByteBuf> {
    /** For how many heartbeats either side waits to hear from the other. */
    public static final int SILENT_BEATS = 3;

    /** Netty would shrink its buffer after small calls, and then need several reads for a message. */
    private static final int SMALLEST_READ_BYTES = 2 << 10;

    private static final Frame HEARTBEAT = Frame.signal(Frame.HEARTBEAT, 0);

    /** Called on the event loop. What it throws closes the channel. */
    public interface Peer {
        void connected();

        void greeted(Greeting greeting);

        void received(Frame frame);

        /** The frames that came together have all been received. */
        default void caughtUp() {}

        /** The channel has room again for what is sent. */
        default void unclogged() {}

        /** A heartbeat is due. */
        default void beating() {}

        /** Called once. The cause is null if either side simply closed the channel. */
        void closed(@Nullable Throwable cause);
    }

    private final Channel channel;
    private final Peer peer;
    private final Deframer deframer;
    private final Outbox outbox;
    private @Nullable Pulse pulse;
    private boolean flushing;
    private @Nullable Throwable failure;

    /** Takes over a channel that is not yet registered. */
    public Wire(Channel channel, int limit, Peer peer) {
        this.channel = channel;
        this.peer = peer;
        this.deframer = new Deframer(limit, peer::greeted, this::received);
        this.outbox = new Outbox(channel, this::onLoop, this::noteWritten);
        // A pool's direct memory would stay with the host long after a tool has left.
        channel.config().setAllocator(new PreferHeapByteBufAllocator(UnpooledByteBufAllocator.DEFAULT));
        channel.config()
                .setRecvByteBufAllocator(
                        new AdaptiveRecvByteBufAllocator(SMALLEST_READ_BYTES, SMALLEST_READ_BYTES, Outbox.SLICE_BYTES));
        channel.pipeline().addLast(this);
    }

    public void acceptPayloadsOf(int bytes) {
        deframer.acceptPayloadsOf(bytes);
    }

    public void greet() {
        outbox.add(ByteBuffer.wrap(Greeting.OURS.toBytes()));
        flush();
    }

    /** Starts heartbeats, unless the interval is zero or they have started. */
    public void beatEvery(Duration interval) {
        if (!interval.isZero()) {
            onLoop(() -> {
                // Nothing would cancel the timer of a closed channel.
                if (channel.isOpen() && pulse == null) {
                    pulse = new Pulse(interval, this::beat);
                    channel.pipeline().addFirst(pulse);
                }
            });
        }
    }

    /** Sends a frame, after those that were posted, unless the channel has closed. */
    public void send(Frame frame) {
        outbox.add(frame);
        flush();
    }

    /** Has a frame leave with the next {@link #flush}, or sooner if much has gathered. */
    public void post(Frame frame) {
        outbox.add(frame);
        if (outbox.isFull()) {
            flush();
        }
    }

    public void flush() {
        outbox.flush();
    }

    /** Flushes after the event loop's waiting tasks, so that what they post takes the same write. For the event loop. */
    public void flushSoon() {
        if (!flushing) {
            flushing = true;
            later(() -> {
                flushing = false;
                flush();
            });
        }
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

    /** Runs a task on the event loop after its present work, and never if it has ended. A failure closes the channel. */
    public void later(Runnable task) {
        try {
            channel.eventLoop().execute(() -> runOrFail(task));
        } catch (RejectedExecutionException e) {
            // The loop closed the channel and told the peer on its way out.
        }
    }

    /** Runs a task on the event loop after a delay, unless that has ended by then. */
    public Future<?> after(Duration delay, Runnable task) {
        try {
            return channel.eventLoop().schedule(() -> runOrFail(task), delay.toNanos(), TimeUnit.NANOSECONDS);
        } catch (RejectedExecutionException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        outbox.open();
        peer.connected();
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf bytes) {
        if (failure == null) {
            try {
                deframer.feed(bytes.nioBuffer());
            } finally {
                peer.caughtUp();
            }
        }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (channel.isWritable()) {
            // Netty may be in the middle of a write.
            later(peer::unclogged);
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

    /** While this side is not reading it hears no heartbeats, so that the other takes its bytes must do. */
    private void noteWritten() {
        if (pulse != null && !channel.config().isAutoRead()) {
            pulse.noteLife();
        }
    }

    private void beat() {
        peer.beating();
        if (channel.isWritable()) {
            noteWritten();
            send(HEARTBEAT);
        }
    }

    private void received(Frame frame) {
        if (failure == null && frame.type() != Frame.HEARTBEAT) {
            peer.received(frame);
        }
    }

    private void runOrFail(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException | Error e) {
            failNow(e);
        }
    }

    private void failNow(Throwable cause) {
        if (failure == null) {
            failure = cause;
        }
        channel.close();
    }
}
