package io.qspace.internal.replica;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.net.Endpoint;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.stream.Stream;

/** How a member and the others talk: with TLS, or else only on loopback. */
record PeerNetwork(MemberSettings settings, Optional<PeerTls> tls) {
    PeerNetwork {
        if (tls.isEmpty()) {
            Stream.concat(settings.bind().stream(), settings.peers().stream().map(Peer::address))
                    .forEach(PeerNetwork::requireLoopback);
        }
    }

    /** Returns the network of a directory that is a member's already. */
    static PeerNetwork of(MemberSettings settings, MemberFile file, SpaceView space) {
        if (!file.tls() && settings.keys().isEmpty()) {
            return new PeerNetwork(settings, Optional.empty());
        }
        PeerTls tls = PeerTls.of(settings, space)
                .orElseThrow(() -> new QSpaceException(
                        Reason.INVALID_ARGUMENT,
                        "Member %s talks to the others with TLS, and the space has no SSLKEYR; add --tls-keys"
                                .formatted(settings.id())));
        return new PeerNetwork(settings, Optional.of(tls));
    }

    private static void requireLoopback(Endpoint address) {
        try {
            if (InetAddress.getByName(address.host()).isLoopbackAddress()) {
                return;
            }
        } catch (UnknownHostException e) {
            // A name that is not known is not loopback's.
        }
        throw new QSpaceException(
                Reason.INVALID_ARGUMENT,
                ("%s is not a loopback address, and members on a network must prove who they are;"
                                + " set the space's SSLKEYR, or give a member with no space --tls-keys")
                        .formatted(address));
    }
}
