package io.qspace.internal.tls;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/**
 * One side of a handshake. The handlers after it see the channel become active only once it is secure, and any failure
 * as one {@link TlsException}. Its state belongs to the event loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The later handlers learn of the close.
abstract class Handshake extends ChannelInboundHandlerAdapter {
    static final Duration TIME_LIMIT = Duration.ofSeconds(30);

    private final Duration limit;
    private @Nullable Future<?> deadline;
    private @Nullable SSLEngine engine;
    private boolean secure;
    private boolean failed;

    Handshake(Duration limit) {
        this.limit = limit;
    }

    /** Judges a finished handshake. */
    abstract void accept(ChannelHandlerContext context, SSLSession session) throws TlsException, CertificateException;

    /** Words a failure that is not about the other side's certificate. */
    abstract TlsException explain(SSLException failure);

    static Optional<X509Certificate[]> peerOf(SSLSession session) {
        try {
            return Optional.of(Arrays.stream(session.getPeerCertificates())
                    .map(X509Certificate.class::cast)
                    .toArray(X509Certificate[]::new));
        } catch (SSLPeerUnverifiedException anonymous) {
            return Optional.empty();
        }
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        String late =
                "the TLS handshake did not end in " + limit.toSeconds() + " seconds; check the address and the network";
        deadline = context.executor()
                .schedule(() -> fail(context, TlsException.brokenOff(late)), limit.toMillis(), MILLISECONDS);
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        stopClock();
        context.fireChannelInactive();
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (!(event instanceof SslHandshakeCompletionEvent done) || engine == null) {
            context.fireUserEventTriggered(event);
        } else if (!done.isSuccess()) {
            exceptionCaught(context, done.cause());
        } else if (secure) {
            fail(context, TlsException.refusal("the other side renegotiated TLS, which could change who it is", null));
        } else {
            try {
                accept(context, engine.getSession());
                secure = true;
                proceed(context);
            } catch (TlsException | CertificateException e) {
                exceptionCaught(context, e);
            }
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        fail(
                context,
                among(cause, TlsException.class)
                        .or(() -> among(cause, CertificateException.class)
                                .map(refused -> TlsException.refusal(String.valueOf(refused.getMessage()), refused)))
                        .or(() -> among(cause, SSLException.class).map(this::explain))
                        .map(Throwable.class::cast)
                        .orElse(cause));
    }

    /** Puts Netty's handler in front of this one. */
    final void begin(ChannelHandlerContext context, SSLEngine chosen) {
        engine = chosen;
        SslHandler handler = new SslHandler(chosen);
        handler.setHandshakeTimeoutMillis(0);
        context.pipeline().addBefore(context.name(), null, handler);
    }

    final void proceed(ChannelHandlerContext context) {
        stopClock();
        context.fireChannelActive();
    }

    final boolean hasBegun() {
        return engine != null;
    }

    final boolean hasFailed() {
        return failed;
    }

    void fail(ChannelHandlerContext context, Throwable cause) {
        if (!failed) {
            failed = true;
            context.fireExceptionCaught(cause);
            context.close();
        }
    }

    private void stopClock() {
        if (deadline != null) {
            deadline.cancel(false);
        }
    }

    private static <T extends Throwable> Optional<T> among(Throwable failure, Class<T> type) {
        return Stream.iterate(failure, cause -> cause != null, Throwable::getCause)
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst();
    }
}
