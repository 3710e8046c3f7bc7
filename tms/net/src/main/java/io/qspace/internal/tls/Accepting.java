package io.qspace.internal.tls;

import static java.lang.System.Logger.Level.WARNING;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.qspace.api.QSpaceException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSession;

/** The handshake of a listener. One port takes both kinds of caller, and the first byte tells which has come. */
final class Accepting extends Handshake {
    private static final System.Logger LOG = System.getLogger(Accepting.class.getName());
    private static final byte HANDSHAKE_RECORD = 22;

    private final Supplier<Keys> keys;

    Accepting(Supplier<Keys> keys, Duration limit) {
        super(limit);
        this.keys = keys;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        if (hasFailed() || !bytes.isReadable()) {
            bytes.release();
        } else if (hasBegun()) {
            context.fireChannelRead(bytes);
        } else if (bytes.getByte(bytes.readerIndex()) == HANDSHAKE_RECORD) {
            beginWith(context, bytes);
        } else {
            proceed(context);
            context.fireChannelRead(bytes);
            context.pipeline().remove(this);
        }
    }

    /** A resumed session has not been put to the trust manager. */
    @Override
    void accept(ChannelHandlerContext context, SSLSession session) throws CertificateException {
        Optional<X509Certificate[]> chain = peerOf(session);
        if (chain.isPresent()) {
            keys.get().trust().checkAgain(chain.get(), true);
        }
    }

    @Override
    TlsException explain(SSLException failure) {
        String said = String.valueOf(failure.getMessage());
        if (said.contains("Received fatal alert") && said.contains("certificate")) {
            return TlsException.refusal("it refused this space's certificate; its own error says why", failure);
        }
        // Netty's account of a record that is not TLS may quote it, and it may be a call with a password.
        return TlsException.refusal(
                said.startsWith("not an SSL") ? "it sent something that is not TLS" : "TLS failed: " + said, null);
    }

    @Override
    void fail(ChannelHandlerContext context, Throwable cause) {
        if (!hasFailed() && cause instanceof TlsException failure && failure.isRefusal()) {
            LOG.log(WARNING, "No TLS with " + context.channel().remoteAddress() + ": " + failure.getMessage());
        }
        super.fail(context, cause);
    }

    private void beginWith(ChannelHandlerContext context, ByteBuf hello) {
        try {
            begin(context, Engines.toAccept(keys.get()));
        } catch (TlsException | QSpaceException e) {
            hello.release();
            fail(context, TlsException.ofSetUp(e));
            return;
        }
        context.pipeline().fireChannelRead(hello);
    }
}
