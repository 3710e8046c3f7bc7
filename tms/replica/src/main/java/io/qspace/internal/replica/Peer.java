package io.qspace.internal.replica;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.net.Endpoint;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.ratis.protocol.RaftPeer;

/** A member's name, and where the other members reach it. */
public record Peer(String id, Endpoint address) {
    private static final Pattern FORM = Pattern.compile("([A-Za-z0-9][\\w.-]{0,47})=(.*)");

    /** Parses {@code ID=HOST:PORT,...}. */
    public static List<Peer> parseAll(String text) {
        List<Peer> peers = new ArrayList<>();
        for (String each : text.split(",", -1)) {
            Peer peer = parse(each.strip());
            if (peers.stream().anyMatch(other -> other.id.equals(peer.id) || other.address.equals(peer.address))) {
                throw new QSpaceException(
                        Reason.INVALID_ARGUMENT,
                        "Peer '%s' repeats an id or an address; give each member its own".formatted(each));
            }
            peers.add(peer);
        }
        return List.copyOf(peers);
    }

    static Peer of(RaftPeer peer) {
        return new Peer(peer.getId().toString(), Endpoint.parse(peer.getAddress()));
    }

    RaftPeer toRatis() {
        return RaftPeer.newBuilder().setId(id).setAddress(address.toString()).build();
    }

    private static Peer parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches() || Endpoint.parse(parts.group(2)).port() == 0) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "'%s' is not a peer; write ID=HOST:PORT, with an id of up to 48 letters, digits, dots and dashes, and a port above 0"
                            .formatted(text));
        }
        return new Peer(parts.group(1), Endpoint.parse(parts.group(2)));
    }
}
