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
 * A space on a server. This holds no connection: each session asks for one, so a new session finds a server that has
 * restarted, or a new leader.
 */
final class TcpSpace implements Space {
    /** Long enough for an election, during which all addresses refuse, or for a restart. */
    private static final Duration ABSENCE = Duration.ofSeconds(10);

    /** Where there is another address to turn to, a frozen server is given up sooner. */
    private static final Duration BRISK_HEARTBEAT = Duration.ofMillis(500);

    private static final int USUAL_SHARING = 32;

    private final SpaceUrl url;
    private final List<Dial> dials;
    private final int sessionsPerConnection;

    /** The last to answer, whose address is tried first, or last if a link to it has been lost since. */
    private volatile @Nullable Contact contact;

    private volatile boolean closed;

    record Way(Endpoint endpoint, String channel, Shield shield) {}

    private record Contact(Endpoint endpoint, SpaceIdentity identity, boolean lost) {
        boolean putsLast(Dial dial) {
            return dial.endpoint().equals(endpoint) == lost;
        }
    }

    TcpSpace(SpaceUrl url) {
        this.url = url;
        this.dials = dialsOf(url);
        // Trying a shared connection first would double the time that a frozen server costs.
        this.sessionsPerConnection = url.sessionsPerConnection().orElse(dials.size() > 1 ? 1 : USUAL_SHARING);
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
        Patience patience = new Patience(url.connectTimeout().orElse(dials.size() > 1 ? ABSENCE : Duration.ZERO));
        while (true) {
            try {
                return new RemoteSession(connect(caller), inquestAs(caller));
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

    private Inquest inquestAs(Caller caller) {
        return Inquest.through(
                () -> new RemoteSession(connect(caller), Inquest.NONE),
                url.connectTimeout().orElse(ABSENCE));
    }

    private void noteLoss(Endpoint endpoint) {
        Contact known = contact;
        if (known != null && known.endpoint().equals(endpoint)) {
            contact = new Contact(endpoint, known.identity(), true);
        }
    }

    private Line connect(Caller caller) throws IOException {
        Contact known = contact;
        List<Dial> inOrder = dials.stream()
                .sorted(Comparator.comparing(dial -> known != null && known.putsLast(dial)))
                .map(dial -> dial.as(caller))
                .toList();
        Line line = Line.toAny(inOrder, url.autoCreate(), sessionsPerConnection);
        try {
            FileSpaceProvider.requireName(url, line.identity());
        } catch (QSpaceException e) {
            line.lane().close();
            throw e;
        }
        Endpoint answering = Endpoint.parse(line.address());
        contact = new Contact(answering, line.identity(), false);
        line.lane().whenLost(loss -> noteLoss(answering));
        return line;
    }

    private static List<Dial> dialsOf(SpaceUrl url) {
        List<Way> ways = url.isRemote() ? waysOf(url) : ChannelTable.waysOf(url);
        Duration heartbeat = url.heartbeat().orElse(ways.size() > 1 ? BRISK_HEARTBEAT : Dial.USUAL_HEARTBEAT);
        return ways.stream()
                .map(way -> new Dial(
                        way.endpoint(), "", Optional.empty(), way.channel(), Optional.empty(), heartbeat, way.shield()))
                .toList();
    }

    private static List<Way> waysOf(SpaceUrl url) {
        Shield shield = Shield.ofClient(url.tls());
        return url.addresses().stream()
                .map(address -> new Way(Endpoint.parse(address), url.channel().orElse(""), shield))
                .toList();
    }
}
