package io.qspace.internal.net;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.Instance;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import java.io.IOException;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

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
        try (SpaceSession first = connect(url, url.caller())) {
            FileSpaceProvider.requireName(url, first.identity());
            return new RemoteSpace(url, first.identity());
        }
    }

    @Override
    public SpaceIdentity identity() {
        return identity;
    }

    @Override
    public SpaceSession openSession() {
        return openSession(url.caller());
    }

    @Override
    public SpaceSession openSession(Caller caller) {
        if (closed) {
            throw new QSpaceException(Reason.CLOSED, "Space " + identity.name() + " was closed; open it again");
        }
        SpaceSession session;
        try {
            session = connect(url, caller);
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

    static SpaceSession connect(SpaceUrl url, Caller caller) throws IOException {
        Path directory = FileSpaceProvider.directoryOf(url);
        SocketAddress socket = UnixDomainSocketAddress.of(new SocketFile(directory).read());
        // No heartbeat: the death of either process is noticed at once, and a tool may be suspended for long.
        Call.Open open = new Call.Open(
                directory.toRealPath().toString(),
                caller.user(),
                caller.password(),
                "",
                Optional.empty(),
                url.autoCreate(),
                Duration.ZERO,
                Instance.current(),
                caller.standing() == Caller.Standing.STRANGER);
        try {
            return new RemoteSession(
                    Line.open(ClientConnection.toOwner(socket), open, socket.toString()), Inquest.NONE);
        } catch (QSpaceException e) {
            if (e.reason() != Reason.UNKNOWN_SPACE) {
                throw e;
            }
            throw new IOException(e.getMessage(), e);
        }
    }
}
