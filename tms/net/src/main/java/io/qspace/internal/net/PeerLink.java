package io.qspace.internal.net;

import io.qspace.internal.codec.Codecs;
import io.qspace.internal.port.Arrival;
import io.qspace.internal.port.SpaceIdentity;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The dialling end of a connection that carries {@link PeerCall}s. Thread-safe. */
public final class PeerLink implements AutoCloseable {
    private final Line line;
    private final Optional<Arrival.Tls> tls;

    private PeerLink(Line line) {
        this.line = line;
        this.tls = line.lane().connection().tls();
    }

    /** Throws an {@link IOException} if no space answers, and its {@link io.qspace.api.QSpaceException} if it refuses. */
    public static PeerLink dial(Dial dial) throws IOException {
        return dial(List.of(dial));
    }

    /** Tries each address once, and follows a replica that names its leader. */
    public static PeerLink dial(List<Dial> dials) throws IOException {
        return new PeerLink(Line.toAny(dials, false, 1));
    }

    /** Returns the space at the other end. */
    public SpaceIdentity identity() {
        return line.identity();
    }

    /** Returns the address that answered. */
    public Endpoint endpoint() {
        return Endpoint.parse(line.address());
    }

    /** Returns the cipher suite and the names in the other end's certificate, if the link has TLS. */
    public Optional<Arrival.Tls> tls() {
        return tls;
    }

    /** Tells, without asking the other side, whether the link is believed to be up. */
    public boolean isOpen() {
        return line.lane().isOpen();
    }

    /** Makes a call, and throws what it threw. An interrupt is passed on to it, and it decides whether to give up. */
    public <R> R call(PeerCall<R> call) throws LinkLostException {
        Class<?> family = PeerCalls.familyOf(call);
        byte[] result = line.lane()
                .callOutsideXa(
                        new Call.Peer(family.getSimpleName(), Codecs.of(family).encode(call)));
        try {
            return PeerCalls.<R>resultOf(call).decode(result);
        } catch (RuntimeException e) {
            throw line.lane().drop(e);
        }
    }

    /** Drops the link. Calls in progress fail. */
    @Override
    public void close() {
        line.lane().abort();
    }
}
