package io.qspace.internal.net;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.Sessions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.net.UnknownHostException;
import java.nio.channels.ServerSocketChannel;

/** Serves sessions on a TCP port. It holds nothing of an engine, so it can outlive one. Thread-safe. */
public final class TcpListener implements AutoCloseable {
    static final int MAX_CONNECTIONS = 1024;

    private final Endpoint endpoint;
    private final Acceptor acceptor;

    private TcpListener(Endpoint endpoint, Acceptor acceptor) {
        this.endpoint = endpoint;
        this.acceptor = acceptor;
    }

    /** Listens at once. Port 0 is any free one. */
    public static TcpListener start(Endpoint wanted, Sessions sessions) {
        try {
            InetSocketAddress address = wanted.resolve();
            if (address.isUnresolved()) {
                throw new UnknownHostException("the host's name is unknown");
            }
            if (!address.getAddress().isLoopbackAddress()) {
                throw new QSpaceException(
                        Reason.INVALID_ARGUMENT, "Cannot listen on " + wanted + "; use a loopback address");
            }
            ServerSocketChannel channel = bind(address);
            Endpoint actual = new Endpoint(wanted.host(), channel.socket().getLocalPort());
            return new TcpListener(
                    actual,
                    Acceptor.start(channel, actual.toString(), new TcpDoor(sessions), sessions, MAX_CONNECTIONS));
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

    /** Stops listening, and drops the connections. Harmless when repeated. */
    @Override
    public void close() {
        try {
            acceptor.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ServerSocketChannel bind(InetSocketAddress address) throws IOException {
        ServerSocketChannel channel = ServerSocketChannel.open();
        try {
            return channel.setOption(StandardSocketOptions.SO_REUSEADDR, true).bind(address, MAX_CONNECTIONS);
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }
}
