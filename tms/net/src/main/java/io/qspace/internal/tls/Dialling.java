package io.qspace.internal.tls;

import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.ssl.NotSslRecordException;
import io.netty.util.ReferenceCountUtil;
import io.qspace.api.QSpaceException;
import io.qspace.internal.model.CipherSpec;
import io.qspace.internal.model.NamePattern;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSession;

/** The handshake of the side that connects. Nothing of the caller's is sent until the server has passed every check. */
final class Dialling extends Handshake {
    private static final String SEE_LOG = "its log says why";

    /** What the caller demands of a server. */
    record Demands(String host, int port, CipherSpec cipher, NamePattern peer) {}

    private final Supplier<Keys> keys;
    private final Demands demands;

    /** In TLS 1.3 a server judges the caller's certificate after the caller's handshake has ended. */
    private boolean answered;

    private boolean accepted;

    Dialling(Supplier<Keys> keys, Demands demands, Duration limit) {
        super(limit);
        this.keys = keys;
        this.demands = demands;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        super.channelActive(context);
        try {
            begin(context, Engines.toDial(keys.get(), demands.host, demands.port, demands.cipher));
        } catch (TlsException | QSpaceException e) {
            fail(context, TlsException.ofSetUp(e));
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
        answered = true;
        if (hasFailed()) {
            ReferenceCountUtil.release(bytes);
        } else {
            context.fireChannelRead(bytes);
        }
    }

    @Override
    void accept(ChannelHandlerContext context, SSLSession session) throws TlsException {
        String subject =
                peerOf(session).orElseThrow()[0].getSubjectX500Principal().getName();
        if (!demands.peer.matches(subject)) {
            throw TlsException.refusal(
                    "certificate %s does not match %s; check the address, and tlsPeer or SSLPEER"
                            .formatted(subject, demands.peer),
                    null);
        }
        accepted = true;
    }

    @Override
    TlsException explain(SSLException failure) {
        String said = String.valueOf(failure.getMessage());
        if (failure instanceof NotSslRecordException) {
            return TlsException.refusal("it does not speak TLS; check the port, and the space's SSLKEYR", null);
        }
        if (answered || !said.contains("Received fatal alert")) {
            return TlsException.brokenOff("TLS failed (" + said + "); check the network");
        }
        return TlsException.refusal(
                said.contains("certificate")
                        ? "it refused this side's certificate; " + SEE_LOG
                        : "it refused the TLS handshake (%s); check the cipher, and %s".formatted(said, SEE_LOG),
                failure);
    }

    @Override
    void fail(ChannelHandlerContext context, Throwable cause) {
        boolean hungUp = !accepted && cause instanceof IOException && !(cause instanceof TlsException);
        super.fail(
                context,
                hungUp
                        ? TlsException.brokenOff("it hung up during the TLS handshake; check the port, "
                                + "and that the space has a usable SSLKEYR")
                        : cause);
    }
}
