package io.qspace.internal.tls;

import io.netty.channel.Channel;
import io.qspace.internal.port.TlsOptions;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Secures a client's connections as its URL says. It reads no file before the first of them. Thread-safe. */
public final class ClientTls {
    private final TlsOptions options;
    private final Supplier<Keys> keys;

    public ClientTls(TlsOptions options) {
        Supplier<String> password =
                () -> options.passwordFile().map(KeyRepository::passwordIn).orElse("");
        this.options = options;
        this.keys = options.keys()
                .<Supplier<Keys>>map(path -> new KeyRepository(path, password, "")::current)
                .orElse(Keys::ofJvm);
    }

    /** Takes a channel that is not yet registered. */
    public void secure(Channel channel, String host, int port) {
        var demands = new Dialling.Demands(host, port, options.cipher(), options.peer());
        channel.pipeline().addFirst(new Dialling(keys, demands, Handshake.TIME_LIMIT));
    }

    /** Tells whether a channel's handshake would end the same way now. */
    public boolean stillHolds(Channel channel) {
        return Recheck.passes(channel, keys);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ClientTls tls && options.equals(tls.options);
    }

    @Override
    public int hashCode() {
        return options.hashCode();
    }
}
