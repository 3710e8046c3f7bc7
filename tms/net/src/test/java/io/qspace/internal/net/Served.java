package io.qspace.internal.net;

import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.testing.FaultyProxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A space that creates its queues, served on loopback behind a proxy. Closing it closes its clients too. */
final class Served implements AutoCloseable {
    static final Endpoint ANY_PORT = new Endpoint(Endpoint.LOOPBACK, 0);

    final Space owner;
    final SpaceSession direct;
    final TcpListener listener;
    final FaultyProxy proxy;

    private final List<SpaceSession> clients = new ArrayList<>();

    Served(Path directory) {
        owner = Space.open(Fixtures.url(directory, "autoCreate=true"));
        direct = owner.openSession();
        listener = TcpListener.start(ANY_PORT, FileSpaceProvider.guestsOf(owner));
        proxy = FaultyProxy.to(listener.endpoint().port());
    }

    /** Connects through the proxy. */
    SpaceSession client(String... options) {
        return clientAt(proxy.endpoint().toString(), options);
    }

    SpaceSession clientAt(String addresses, String... options) {
        String url = "qspace://" + addresses + "?autoCreate=true&" + String.join("&", options);
        try (Space space = Space.open(SpaceUrl.parse(url))) {
            SpaceSession session = space.openSession();
            clients.add(session);
            return session;
        }
    }

    @Override
    public void close() {
        proxy.close();
        clients.forEach(SpaceSession::close);
        listener.close();
        direct.close();
        owner.close();
    }
}
