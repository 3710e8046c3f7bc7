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
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A space on a server. This holds no connection: each session makes its own, so a new one finds a server that has
 * restarted, or a new leader.
 */
final class TcpSpace implements Space {
    /** How long to go round several addresses, all of which refuse during an election. */
    private static final Duration ELECTION = Duration.ofSeconds(10);

    private final SpaceUrl url;
    private final List<Dial> dials;

    /** The last to answer, whose address is tried first. */
    private volatile @Nullable Contact contact;

    private volatile boolean closed;

    private record Contact(Endpoint endpoint, SpaceIdentity identity) {}

    TcpSpace(SpaceUrl url) {
        this.url = url;
        this.dials = dialsOf(url);
    }

    @Override
    public SpaceIdentity identity() {
        Contact known = contact;
        if (known != null) {
            return known.identity();
        }
        try (SpaceSession probe = openSession()) {
            return probe.identity();
        }
    }

    @Override
    public SpaceSession openSession() {
        return openSession(url.caller());
    }

    @Override
    public SpaceSession openSession(Caller caller) {
        if (closed) {
            throw new QSpaceException(Reason.CLOSED, "The space at " + url + " was closed; open it again");
        }
        Patience patience = new Patience(url.connectTimeout().orElse(dials.size() > 1 ? ELECTION : Duration.ZERO));
        while (true) {
            try {
                return new RemoteSession(connect(caller));
            } catch (IOException e) {
                if (closed || !patience.pause()) {
                    throw new QSpaceException(
                            Reason.UNAVAILABLE,
                            "Cannot reach %s (%s); check that the server is running and listens there"
                                    .formatted(url, e.getMessage()),
                            e);
                }
            }
        }
    }

    @Override
    public void close() {
        closed = true;
    }

    private Line connect(Caller caller) throws IOException {
        Contact known = contact;
        List<Dial> inOrder = dials.stream()
                .sorted(Comparator.comparing(
                        dial -> known != null && !dial.endpoint().equals(known.endpoint())))
                .map(dial -> dial.as(caller))
                .toList();
        Line line = Line.toAny(inOrder, url.autoCreate());
        try {
            FileSpaceProvider.requireName(url, line.identity());
        } catch (QSpaceException e) {
            line.connection().close();
            throw e;
        }
        contact = new Contact(Endpoint.parse(line.address()), line.identity());
        return line;
    }

    private static List<Dial> dialsOf(SpaceUrl url) {
        Shield shield = Shield.ofClient(url.tls());
        return url.addresses().stream()
                .map(Endpoint::parse)
                .map(endpoint -> new Dial(
                        endpoint,
                        "",
                        Optional.empty(),
                        url.channel().orElse(""),
                        Optional.empty(),
                        url.heartbeat().orElse(Dial.USUAL_HEARTBEAT),
                        shield))
                .toList();
    }
}
