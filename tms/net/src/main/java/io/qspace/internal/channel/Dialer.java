package io.qspace.internal.channel;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.net.Dial;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.net.PeerLink;
import io.qspace.internal.net.Shield;
import io.qspace.internal.port.Arrival;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.ChannelCommand;
import io.qspace.internal.port.Instance;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.SpaceSession;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Opens a space's outgoing connections, as each channel's definition says. Thread-safe. */
record Dialer(Sessions sessions, SpaceIdentity here) {
    static String unreachable(ChannelSettings settings, IOException cause) {
        return "No link to %s: %s. Check that the space there is running and listens"
                .formatted(settings.addresses(), cause.getMessage());
    }

    /** Returns where a channel calls, and throws if it cannot. */
    static List<Endpoint> requireAddresses(ChannelSettings settings) {
        settings.requireDialable();
        return Endpoint.ofConnectionName(settings.addresses());
    }

    PeerLink dial(ChannelSettings settings) throws IOException {
        return PeerLink.dial(requireAddresses(settings).stream()
                .map(endpoint -> new Dial(
                        endpoint,
                        settings.user(),
                        settings.password(),
                        settings.name(),
                        Optional.of(here.name()),
                        settings.heartbeat(),
                        Shield.ofChannel(sessions, settings.definition())))
                .toList());
    }

    /** Opens the session whose rights a requester's server has here, as if that server had called. */
    SpaceSession admit(ChannelSettings settings, PeerLink link) throws IOException {
        Arrival arrival = new Arrival(
                settings.name(),
                InetAddress.getByName(link.endpoint().host()),
                link.tls(),
                Optional.of(link.identity().name()),
                Instance.current());
        return sessions.open(new Caller("", Optional.empty(), Optional.of(arrival)), false);
    }

    ChannelCommand.Echo ping(ChannelSettings settings, int bytes) {
        if (bytes < 0 || bytes > ChannelCommand.PingChannel.LONGEST) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "A ping cannot have %d bytes; give 0 to %d".formatted(bytes, ChannelCommand.PingChannel.LONGEST));
        }
        String text = "?".repeat(bytes);
        try (PeerLink link = dial(settings)) {
            long start = System.nanoTime();
            if (!link.call(new ChannelCall.Ping(settings.type(), text)).equals(text)) {
                throw new IOException("the text came back changed");
            }
            return new ChannelCommand.Echo(link.identity().name(), Duration.ofNanos(System.nanoTime() - start));
        } catch (IOException e) {
            throw failedPing(settings, unreachable(settings, e), e);
        } catch (QSpaceException e) {
            throw e.reason() == Reason.UNAVAILABLE ? failedPing(settings, String.valueOf(e.getMessage()), e) : e;
        }
    }

    /** Not UNAVAILABLE, which a tool would take to be about this space. */
    private static QSpaceException failedPing(ChannelSettings settings, String why, Exception cause) {
        return new QSpaceException(
                Reason.UNKNOWN_SPACE, "Channel %s got no answer. %s".formatted(settings.name(), why), cause);
    }
}
