package io.qspace.internal.tls;

import io.netty.channel.Channel;
import io.qspace.api.QSpaceException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.SSLEngine;

/** Judges an earlier handshake by today's keys, so that a new session gains nothing by sharing an old connection. */
final class Recheck {
    private Recheck() {}

    /** Tells whether this side would show the same certificate again, and would still trust the other's. */
    static boolean passes(Channel channel, Supplier<Keys> keys) {
        return SpaceTls.engineOf(channel).map(engine -> passes(engine, keys)).orElse(false);
    }

    /** Throws if the other side showed a certificate that is no longer trusted. */
    static void requireTrusted(SSLEngine engine, Trust trust) throws CertificateException {
        Optional<X509Certificate[]> chain = Handshake.peerOf(engine.getSession());
        if (chain.isPresent()) {
            trust.checkAgain(chain.get(), !engine.getUseClientMode());
        }
    }

    private static boolean passes(SSLEngine engine, Supplier<Keys> keys) {
        try {
            Keys current = keys.get();
            requireTrusted(engine, current.trust());
            Certificate[] shown = engine.getSession().getLocalCertificates();
            return current.identity()
                    .map(own -> own.chain)
                    .equals(Optional.ofNullable(shown).map(List::of));
        } catch (CertificateException | QSpaceException e) {
            // The new connection that follows will meet this too, and report it.
            return false;
        }
    }
}
