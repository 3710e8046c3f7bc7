package io.qspace.internal.replica;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.tls.KeyRepository;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * How to run one member.
 *
 * @param peers this member and those that it first asks for the space. Once it has joined, the log says who belongs
 * @param bind where it listens for the others, if not at its own address among the peers
 * @param clients where it listens for applications
 * @param keys for TLS between members, in place of the space's own, which an empty member cannot know
 * @param segmentBytes the size of a segment of bodies, and about half of what is written between two snapshots
 */
public record MemberSettings(
        Path directory,
        String id,
        List<Peer> peers,
        Optional<Endpoint> bind,
        Optional<Endpoint> clients,
        Optional<KeyRepository> keys,
        int segmentBytes) {

    public static final int SEGMENT_BYTES = 32 << 20;

    public MemberSettings {
        if (peers.stream().noneMatch(peer -> peer.id().equals(id))) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "Member %s is not among the peers; add %s=HOST:PORT to --peers".formatted(id, id));
        }
    }

    Peer self() {
        return peers.stream().filter(peer -> peer.id().equals(id)).findFirst().orElseThrow();
    }

    List<Peer> others() {
        return peers.stream().filter(peer -> !peer.id().equals(id)).toList();
    }

    /** Returns where to send clients: to the host that the members know, and its certificate names, if that will do. */
    Endpoint advertised(Endpoint bound) {
        String host = self().address().host();
        try {
            InetAddress listening = InetAddress.getByName(bound.host());
            boolean reachable = listening.isAnyLocalAddress() || listening.equals(InetAddress.getByName(host));
            return reachable ? new Endpoint(host, bound.port()) : bound;
        } catch (UnknownHostException e) {
            return bound;
        }
    }

    Endpoint listening() {
        return bind.orElseGet(() -> self().address());
    }
}
