package io.qspace.internal.wire;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelOutboundHandler;
import io.netty.channel.nio.AbstractNioChannel.NioUnsafe;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * All that a channel sends, in order. A few bytes go straight to a plain socket, from whichever thread flushes, so that
 * an answer need not wake the event loop. Netty gets the rest: TLS, large frames, and what the socket has no room for.
 * Thread-safe.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Each write has its listener.
final class Outbox {
    /** The JDK copies all that a write is offered, however little the socket then takes. */
    static final int SLICE_BYTES = 64 << 10;

    private final Channel channel;
    private final Executor loop;
    private final Runnable progress;

    private final List<ByteBuffer> slices = new ArrayList<>();
    private long bytes;
    private int slicesWithNetty;
    private @Nullable WritableByteChannel plainSocket;

    /** Progress is told on the event loop, whenever Netty has written a slice. */
    Outbox(Channel channel, Executor loop, Runnable progress) {
        this.channel = channel;
        this.loop = loop;
        this.progress = progress;
    }

    /** Starts to use the socket, unless a handler must see what is sent. Due only once any handshake is over. */
    synchronized void open() {
        boolean plain =
                channel.pipeline().toMap().values().stream().noneMatch(ChannelOutboundHandler.class::isInstance);
        if (plain && channel.unsafe() instanceof NioUnsafe nio && nio.ch() instanceof WritableByteChannel socket) {
            plainSocket = socket;
        }
    }

    synchronized void add(Frame frame) {
        byte[] payload = frame.payload();
        int first = Math.min(payload.length, SLICE_BYTES);
        add(ByteBuffer.wrap(frame.headerAnd(first)));
        for (int at = first; at < payload.length; at += SLICE_BYTES) {
            add(ByteBuffer.wrap(payload, at, Math.min(SLICE_BYTES, payload.length - at)));
        }
    }

    synchronized void add(ByteBuffer slice) {
        slices.add(slice);
        bytes += slice.remaining();
    }

    synchronized boolean isFull() {
        return bytes > SLICE_BYTES;
    }

    /** Never waits for the other side. */
    void flush() {
        closingOnFailure(() -> {
            if (!writeStraight()) {
                loop.execute(() -> closingOnFailure(this::passToNetty));
            }
        });
    }

    /** Tells whether nothing is left. */
    private synchronized boolean writeStraight() {
        if (plainSocket != null && slicesWithNetty == 0 && !slices.isEmpty() && !isFull()) {
            ByteBuffer all = takeAsOne();
            try {
                plainSocket.write(all);
            } catch (IOException e) {
                // Netty will meet it too, and close the channel.
                plainSocket = null;
            } finally {
                // Even after an error, or what another thread sends before the close would follow a gap.
                if (all.hasRemaining()) {
                    add(all);
                }
            }
        }
        return slices.isEmpty();
    }

    private ByteBuffer takeAsOne() {
        ByteBuffer all = slices.get(0);
        if (slices.size() > 1) {
            all = ByteBuffer.allocate((int) bytes);
            slices.forEach(all::put);
            all.flip();
        }
        clear();
        return all;
    }

    private void passToNetty() {
        for (ByteBuffer slice : takeForNetty()) {
            ChannelFuture write = channel.write(Unpooled.wrappedBuffer(slice));
            write.addListener(done -> noteWritten(write));
        }
        channel.flush();
    }

    private void closingOnFailure(Runnable writing) {
        try {
            writing.run();
        } catch (RuntimeException | Error e) {
            channel.close();
            throw e;
        }
    }

    private synchronized List<ByteBuffer> takeForNetty() {
        List<ByteBuffer> taken = List.copyOf(slices);
        slicesWithNetty += taken.size();
        clear();
        return taken;
    }

    private void noteWritten(ChannelFuture write) {
        if (write.isSuccess()) {
            synchronized (this) {
                slicesWithNetty--;
            }
            progress.run();
        } else {
            channel.close();
        }
    }

    private void clear() {
        slices.clear();
        bytes = 0;
    }
}
