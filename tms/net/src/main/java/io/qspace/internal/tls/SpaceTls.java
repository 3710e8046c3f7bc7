package io.qspace.internal.tls;

import static java.lang.System.Logger.Level.WARNING;

import io.netty.channel.Channel;
import io.netty.handler.ssl.SslHandler;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.CipherSpec;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.NamePattern;
import io.qspace.internal.model.TlsAttributes;
import io.qspace.internal.port.Arrival;
import io.qspace.internal.port.Sessions;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.Optional;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSession;

/** Secures a space's own connections with its own keys. It takes channels that are not yet registered. Thread-safe. */
public final class SpaceTls {
    private static final System.Logger LOG = System.getLogger(SpaceTls.class.getName());

    private final Sessions space;
    private final Duration limit;

    SpaceTls(Sessions space, Duration limit) {
        this.space = space;
        this.limit = limit;
    }

    public static SpaceTls of(Sessions space) {
        return new SpaceTls(space, Handshake.TIME_LIMIT);
    }

    /** Describes an active channel's TLS, if it has any. */
    public static Optional<Arrival.Tls> factsOf(Channel channel) {
        return engineOf(channel).map(engine -> {
            SSLSession session = engine.getSession();
            Optional<X509Certificate> peer = Handshake.peerOf(session).map(chain -> chain[0]);
            return new Arrival.Tls(
                    session.getCipherSuite(),
                    peer.map(its -> its.getSubjectX500Principal().getName()),
                    peer.map(its -> its.getIssuerX500Principal().getName()));
        });
    }

    /** Lets a caller use TLS. Whether it must is for its channel to say. */
    public void accept(Channel channel) {
        channel.pipeline().addFirst(new Accepting(() -> keysToServe(channel), limit));
    }

    /** Tells whether a caller's handshake, if it made one, would end the same way now. */
    public boolean stillHolds(Channel channel) {
        return engineOf(channel).isEmpty() || Recheck.passes(channel, () -> keysToServe(channel));
    }

    /** Uses TLS if a message channel's definition asks for it. */
    public void dial(Channel channel, String host, int port, Definition definition) {
        CipherSpec cipher = definition.get(TlsAttributes.SSLCIPH);
        NamePattern peer = definition.get(TlsAttributes.SSLPEER);
        if (cipher.demandsTls() || !peer.isBlank()) {
            var demands = new Dialling.Demands(host, port, cipher, peer);
            channel.pipeline().addFirst(new Dialling(() -> keysFor(channel), demands, limit));
        }
    }

    private Keys keysToServe(Channel channel) {
        Keys current = keysFor(channel);
        if (current.identity().isEmpty()) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT, "The space has no private key; set SSLKEYR to a repository that has one");
        }
        return current;
    }

    /** From now on a refresh looks at this channel. */
    private Keys keysFor(Channel channel) {
        Sessions serving = space.serving();
        SpaceKeys keys = SpaceKeys.of(serving);
        SpaceKeys.Secured connection = new Connection(channel);
        if (keys.connections.add(connection)) {
            channel.closeFuture().addListener(closed -> keys.connections.remove(connection));
        }
        return keys.current(serving.settings());
    }

    private record Connection(Channel channel) implements SpaceKeys.Secured {
        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // The command may have come over this very channel.
        public boolean endUnlessTrusted(Trust trust) {
            Optional<SSLEngine> engine = engineOf(channel);
            try {
                if (engine.isPresent()) {
                    Recheck.requireTrusted(engine.get(), trust);
                }
                return false;
            } catch (CertificateException e) {
                TlsException cause = TlsException.refusal(String.valueOf(e.getMessage()), null);
                LOG.log(WARNING, "Ended the connection with " + channel.remoteAddress() + ": " + cause.getMessage());
                channel.close();
                return true;
            }
        }
    }

    static Optional<SSLEngine> engineOf(Channel channel) {
        return Optional.ofNullable(channel.pipeline().get(SslHandler.class)).map(SslHandler::engine);
    }
}
