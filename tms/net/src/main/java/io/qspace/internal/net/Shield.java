package io.qspace.internal.net;

import io.netty.channel.Channel;
import io.qspace.internal.model.Definition;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.TlsOptions;
import io.qspace.internal.tls.ClientTls;
import io.qspace.internal.tls.SpaceTls;

/** Secures the channels that a client dials. */
public interface Shield {
    Shield NONE = (channel, endpoint) -> {};

    /** Equal to another that asks for the same, so that their sessions may share a connection. */
    record OfClient(ClientTls tls) implements Shield {
        @Override
        public void secure(Channel channel, Endpoint endpoint) {
            tls.secure(channel, endpoint.host(), endpoint.port());
        }

        @Override
        public boolean stillHolds(Channel channel) {
            return tls.stillHolds(channel);
        }
    }

    /** Returns what a client's URL asks for. */
    static Shield ofClient(TlsOptions options) {
        return options.isWanted() ? new OfClient(new ClientTls(options)) : NONE;
    }

    /** Returns what a message channel's definition asks for, with the keys of the space that dials. */
    static Shield ofChannel(Sessions space, Definition definition) {
        return (channel, endpoint) -> SpaceTls.of(space).dial(channel, endpoint.host(), endpoint.port(), definition);
    }

    /** Adds handlers to a channel that is not yet registered. */
    void secure(Channel channel, Endpoint endpoint);

    /** Tells whether a channel that was secured earlier is as good as one secured now. */
    default boolean stillHolds(Channel channel) {
        return equals(NONE);
    }
}
