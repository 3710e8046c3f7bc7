package io.qspace.internal.net;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.TlsAttributes;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.security.Users;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.net.UnknownHostException;
import java.nio.channels.ServerSocketChannel;
import java.time.Duration;
import java.util.Optional;

/** Serves sessions on a TCP port. It holds nothing of an engine, so it can outlive one. Thread-safe. */
public final class TcpListener implements AutoCloseable {
    static final int MAX_SESSIONS = 1024;

    /** How long transactions have to finish at a shutdown. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final Endpoint endpoint;
    private final Acceptor acceptor;
    private final Closeable listing;

    private TcpListener(Endpoint endpoint, Acceptor acceptor, Optional<SpaceIdentity> space) {
        this.endpoint = endpoint;
        this.acceptor = acceptor;
        this.listing = space.map(known -> Switchboard.list(known, endpoint)).orElse(() -> {});
    }

    /** Listens at once. Port 0 is any free one. */
    public static TcpListener start(Endpoint wanted, Sessions sessions) {
        return start(wanted, sessions, MAX_SESSIONS);
    }

    static TcpListener start(Endpoint wanted, Sessions sessions, int maxSessions) {
        try {
            InetSocketAddress address = wanted.resolve();
            if (address.isUnresolved()) {
                throw new UnknownHostException("the host's name is unknown");
            }
            Optional<SpaceIdentity> space = vet(address, sessions);
            ServerSocketChannel channel = bind(address);
            Endpoint actual = new Endpoint(wanted.host(), channel.socket().getLocalPort());
            Acceptor acceptor =
                    Acceptor.start(channel, actual.toString(), new TcpDoor(sessions), sessions, maxSessions);
            return new TcpListener(actual, acceptor, space);
        } catch (IOException e) {
            throw new QSpaceException(
                    Reason.UNAVAILABLE,
                    "Cannot listen on %s: %s; free the port or choose another address"
                            .formatted(wanted, e.getMessage()),
                    e);
        }
    }

    /** Returns the address, with the port that was chosen. */
    public Endpoint endpoint() {
        return endpoint;
    }

    /** Goes on listening, and returns once the present connections' calls have ended and their sessions are closed. */
    public void dropConnections() {
        acceptor.dropConnections();
    }

    /** Goes on listening, and has each present client disconnect once it has its answers. For an engine that has ended. */
    public void dismissClients() {
        acceptor.drain(Duration.ZERO);
    }

    /** Stops listening, takes leave of each client once it is outside a transaction, and after a while drops the rest. */
    public void shutDown() {
        shutDown(GRACE);
    }

    void shutDown(Duration grace) {
        stopAccepting();
        acceptor.drain(grace);
        close();
    }

    /** Stops listening, and drops the connections. Harmless when repeated. */
    @Override
    public void close() {
        try (acceptor) {
            listing.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Frees the port, and leaves the connections as they are. */
    void stopAccepting() {
        try (listing) {
            acceptor.stopAccepting();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    int sessions() {
        return acceptor.sessions();
    }

    /**
     * Refuses to expose a space that could authenticate no one. A replica listens before it has a space to ask, which is
     * safe: the space itself demands proof of each caller from beyond loopback.
     */
    static Optional<SpaceIdentity> vet(InetSocketAddress address, Sessions sessions) {
        try (SpaceSession session = sessions.open(Caller.ofSpace("listener"), false)) {
            if (!address.getAddress().isLoopbackAddress()
                    && !Users.anyHasPassword(session)
                    && sessions.serving().settings().get(TlsAttributes.SSLKEYR).isBlank()) {
                throw new QSpaceException(
                        Reason.INVALID_ARGUMENT,
                        ("Cannot listen on %s, which is beyond loopback, because space %s has no way to authenticate"
                                        + " callers; first add a user with a password, or set SSLKEYR")
                                .formatted(
                                        address.getHostString(),
                                        session.identity().name()));
            }
            return Optional.of(session.identity());
        } catch (QSpaceException e) {
            if (e.reason() != Reason.UNAVAILABLE) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private static ServerSocketChannel bind(InetSocketAddress address) throws IOException {
        ServerSocketChannel channel = ServerSocketChannel.open();
        try {
            return channel.setOption(StandardSocketOptions.SO_REUSEADDR, true).bind(address, MAX_SESSIONS);
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }
}
