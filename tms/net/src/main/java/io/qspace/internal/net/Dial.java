package io.qspace.internal.net;

import io.qspace.internal.port.Caller;
import java.time.Duration;
import java.util.Optional;

/**
 * Where to connect over TCP, and as whom.
 *
 * @param peerSpace the caller's own space, if it comes as a channel's other end and not as a client
 * @param heartbeat either side gives up after three of these with nothing heard; zero for never
 */
public record Dial(
        Endpoint endpoint,
        String user,
        Optional<String> password,
        String channel,
        Optional<String> peerSpace,
        Duration heartbeat,
        Shield shield) {

    public static final Duration USUAL_HEARTBEAT = Duration.ofSeconds(10);

    Dial as(Caller caller) {
        return new Dial(endpoint, caller.user(), caller.password(), channel, peerSpace, heartbeat, shield);
    }

    Dial at(Endpoint other) {
        return new Dial(other, user, password, channel, peerSpace, heartbeat, shield);
    }

    /** Leaves out the password. */
    @Override
    public String toString() {
        return endpoint.toString();
    }
}
