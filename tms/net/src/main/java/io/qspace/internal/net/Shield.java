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

    /** Returns what a client's URL asks for. */
    static Shield ofClient(TlsOptions options) {
        if (!options.isWanted()) {
            return NONE;
        }
        ClientTls tls = new ClientTls(options);
        return (channel, endpoint) -> tls.secure(channel, endpoint.host(), endpoint.port());
    }

    /** Returns what a message channel's definition asks for, with the keys of the space that dials. */
    static Shield ofChannel(Sessions space, Definition definition) {
        return (channel, endpoint) -> SpaceTls.of(space).dial(channel, endpoint.host(), endpoint.port(), definition);
    }

    /** Adds handlers to a channel that is not yet registered. */
    void secure(Channel channel, Endpoint endpoint);
}
