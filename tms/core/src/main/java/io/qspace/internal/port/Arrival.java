package io.qspace.internal.port;

import java.net.InetAddress;
import java.util.Optional;

/**
 * How a caller came over the network.
 *
 * @param channel empty if a client named none
 * @param peerSpace the name that another space gives for itself; nothing for a client
 */
public record Arrival(
        String channel, InetAddress address, Optional<Tls> tls, Optional<String> peerSpace, Instance instance) {
    /** An encrypted connection. The names, in the form of RFC 2253, are of a certificate that was found trustworthy. */
    public record Tls(String cipherSuite, Optional<String> subject, Optional<String> issuer) {}
}
