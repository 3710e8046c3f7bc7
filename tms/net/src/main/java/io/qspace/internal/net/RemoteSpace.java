package io.qspace.internal.net;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import java.io.IOException;
import java.nio.file.Path;
import javax.transaction.xa.XAException;

/**
 * A directory's space, reached through its owner's socket. Each session has a connection of its own and looks the
 * socket up afresh, so a new session finds an owner that has restarted.
 */
final class RemoteSpace implements Space {
    private final SpaceUrl url;
    private final SpaceIdentity identity;
    private volatile boolean closed;

    private RemoteSpace(SpaceUrl url, SpaceIdentity identity) {
        this.url = url;
        this.identity = identity;
    }

    /** Throws an {@link IOException} if no owner of this directory answers, and the owner's refusal if one does. */
    static Space reach(SpaceUrl url) throws IOException {
        try (SpaceSession first = connect(url, System.getProperty("user.name", ""))) {
            FileSpaceProvider.requireName(url, first.identity());
            return new RemoteSpace(url, first.identity());
        }
    }

    @Override
    public SpaceIdentity identity() {
        return identity;
    }

    @Override
    public SpaceSession openSession(Caller caller) {
        if (closed) {
            throw new QSpaceException(Reason.CLOSED, "Space " + identity.name() + " was closed; open it again");
        }
        SpaceSession session;
        try {
            session = connect(url, caller.user());
        } catch (IOException e) {
            throw unavailable("its owner does not answer: " + e.getMessage());
        }
        if (!session.identity().equals(identity)) {
            session.close();
            throw unavailable("it has been replaced or restored");
        }
        return session;
    }

    @Override
    public void close() {
        closed = true;
    }

    private QSpaceException unavailable(String problem) {
        return new QSpaceException(
                Reason.UNAVAILABLE,
                "Cannot reach space %s at %s, because %s; open it again".formatted(identity.name(), url, problem));
    }

    private static SpaceSession connect(SpaceUrl url, String principal) throws IOException {
        Path directory = FileSpaceProvider.directoryOf(url);
        ClientConnection connection;
        try {
            connection = ClientConnection.to(new SocketFile(directory).read());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new QSpaceException(Reason.INTERRUPTED, "Interrupted while connecting to " + url, e);
        }
        try {
            Call.Open open = new Call.Open(directory.toRealPath().toString(), principal, url.autoCreate());
            return new RemoteSession(connection, connection.call(open));
        } catch (IOException | XAException | RuntimeException e) {
            connection.close();
            if (e instanceof QSpaceException refusal && refusal.reason() != Reason.UNKNOWN_SPACE) {
                throw refusal;
            }
            throw new IOException(e.getMessage(), e);
        }
    }
}
