package io.qspace.internal.tls;

import io.qspace.internal.model.CipherSpec;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;

/** Sets up the JDK's TLS. Each engine has a context of its own, so a client never resumes a session unchecked. */
final class Engines {
    private static final String TLS12 = "TLSv1.2";
    private static final String TLS13 = "TLSv1.3";

    private Engines() {}

    /** The channel is named only after the handshake, so its demands are checked then. */
    static SSLEngine toAccept(Keys keys) throws TlsException {
        SSLEngine engine = contextOf(keys).createSSLEngine();
        engine.setUseClientMode(false);
        engine.setWantClientAuth(keys.trust().admitsCallers());
        engine.setEnabledProtocols(new String[] {TLS13, TLS12});
        engine.setEnabledCipherSuites(Arrays.stream(engine.getEnabledCipherSuites())
                .filter(suite -> CipherSpec.parse(suite).isPresent())
                .toArray(String[]::new));
        return engine;
    }

    static SSLEngine toDial(Keys keys, String host, int port, CipherSpec cipher) throws TlsException {
        SSLEngine engine = contextOf(keys).createSSLEngine(host, port);
        engine.setUseClientMode(true);
        SSLParameters parameters = engine.getSSLParameters();
        String[] suites = Arrays.stream(parameters.getCipherSuites())
                .filter(suite -> cipher.admits(suite) && (cipher.suite().isPresent() || isModern(suite)))
                .toArray(String[]::new);
        if (suites.length == 0) {
            throw TlsException.refusal(
                    "this JVM does not allow " + cipher.name() + "; use " + CipherSpec.ANY.name(), null);
        }
        parameters.setCipherSuites(suites);
        parameters.setProtocols(Arrays.stream(suites)
                .map(suite -> CipherSpec.isOfTls13(suite) ? TLS13 : TLS12)
                .distinct()
                .toArray(String[]::new));
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        engine.setSSLParameters(parameters);
        return engine;
    }

    /** With forward secrecy and authenticated encryption. */
    private static boolean isModern(String suite) {
        return CipherSpec.isOfTls13(suite) || (suite.startsWith("TLS_ECDHE_") && !suite.contains("_CBC_"));
    }

    private static SSLContext contextOf(Keys keys) throws TlsException {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(
                    new KeyManager[] {new OwnKeyManager(keys::identity)},
                    new TrustManager[] {new PeerTrustManager(keys::trust)},
                    null);
            return context;
        } catch (GeneralSecurityException e) {
            throw TlsException.refusal("this JVM has no TLS; see its security providers", e);
        }
    }
}
