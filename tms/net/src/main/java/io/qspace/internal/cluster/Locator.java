package io.qspace.internal.cluster;

import io.qspace.internal.model.Definition;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.net.Switchboard;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.repository.Repository;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Completes a cluster receiver's CONNAME that is blank, or is only a port, from where the space listens. */
final class Locator {
    private static final String CONNAME = "CONNAME";
    private static final Set<String> EVERY_ADDRESS = Set.of("0.0.0.0", "::", "0:0:0:0:0:0:0:0");

    private Locator() {}

    static boolean isIncomplete(Definition receiver) {
        return addressOf(receiver).isEmpty() || addressOf(receiver).startsWith("(");
    }

    /** While no listener runs, the address stays what it was. */
    static Definition locate(Definition receiver, SpaceIdentity space, Repository repository) {
        if (!isIncomplete(receiver)) {
            return receiver;
        }
        String port = addressOf(receiver);
        String address = Switchboard.endpointsOf(space).stream()
                .findFirst()
                .map(endpoint -> hostOf(endpoint) + (port.isEmpty() ? "(" + endpoint.port() + ")" : port))
                .or(() -> lastAddress(receiver, repository))
                .orElse("");
        return receiver.with(Map.of(CONNAME, address));
    }

    private static Optional<String> lastAddress(Definition receiver, Repository repository) {
        return repository.joined().stream()
                .flatMap(membership -> membership.self().offer().receivers().stream())
                .filter(published -> published.name().equals(receiver.name()))
                .map(Locator::addressOf)
                .findFirst();
    }

    private static String hostOf(Endpoint endpoint) {
        try {
            return EVERY_ADDRESS.contains(endpoint.host())
                    ? InetAddress.getLocalHost().getHostName()
                    : endpoint.host();
        } catch (UnknownHostException e) {
            throw new IllegalStateException("This host has no name to publish; give each CLUSRCVR a CONNAME", e);
        }
    }

    private static String addressOf(Definition receiver) {
        return receiver.attributes().getOrDefault(CONNAME, "").strip();
    }
}
