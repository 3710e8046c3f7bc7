package io.qspace.internal.tls;

import static java.util.concurrent.TimeUnit.MINUTES;

import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;

/** A listener on loopback and its callers. A caller sends one byte, and the listener sends it back. */
@SuppressWarnings("FutureReturnValueIgnored")
final class Ends implements AutoCloseable {
    static final String HOST = "127.0.0.1";
    static final String HEARD = "heard";

    private final EventLoopGroup loops = new MultiThreadIoEventLoopGroup(2, NioIoHandler.newFactory());
    private final BlockingQueue<End> accepted = new LinkedBlockingQueue<>();
    final int port;

    static final class End extends SimpleChannelInboundHandler<ByteBuf> {
        private final CompletableFuture<String> outcome = new CompletableFuture<>();
        private final boolean calls;
        volatile Channel channel;

        private End(boolean calls) {
            this.calls = calls;
        }

        /** Returns {@link #HEARD}, or else what went wrong. */
        String outcome() throws Exception {
            return outcome.get(1, MINUTES);
        }

        @Override
        public void channelActive(ChannelHandlerContext context) {
            if (calls) {
                channel.writeAndFlush(Unpooled.wrappedBuffer(new byte[] {'Q'}));
            }
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, ByteBuf bytes) {
            outcome.complete(HEARD);
            if (!calls) {
                channel.writeAndFlush(bytes.retain());
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            outcome.complete(cause instanceof TlsException ? cause.getMessage() : cause.toString());
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            outcome.complete("closed");
        }
    }

    Ends(Consumer<Channel> shield) {
        Channel listener = new ServerBootstrap()
                .group(loops)
                .channel(NioServerSocketChannel.class)
                .childHandler(initializer(channel -> accepted.add(attach(new End(false), channel, shield))))
                .bind(HOST, 0)
                .syncUninterruptibly()
                .channel();
        port = ((InetSocketAddress) listener.localAddress()).getPort();
    }

    End dial(int target, Consumer<Channel> shield) {
        End end = new End(true);
        new Bootstrap()
                .group(loops)
                .channel(NioSocketChannel.class)
                .handler(initializer(channel -> attach(end, channel, shield)))
                .connect(HOST, target)
                .syncUninterruptibly();
        return end;
    }

    End nextAccepted() throws InterruptedException {
        return Objects.requireNonNull(accepted.poll(1, MINUTES));
    }

    @Override
    public void close() {
        loops.shutdownGracefully(0, 1, MINUTES).syncUninterruptibly();
    }

    private static End attach(End end, Channel channel, Consumer<Channel> shield) {
        end.channel = channel;
        shield.accept(channel);
        channel.pipeline().addLast(end);
        return end;
    }

    private static ChannelInitializer<Channel> initializer(Consumer<Channel> work) {
        return new ChannelInitializer<>() {
            @Override
            protected void initChannel(Channel channel) {
                work.accept(channel);
            }
        };
    }
}
