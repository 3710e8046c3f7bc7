package io.qspace.internal.net;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.codec.Codecs;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.wire.Wire;
import java.util.HashMap;
import java.util.Map;

/**
 * A caller whom the space has let in. A client makes the session's calls, and a peer makes {@link PeerCall}s. Neither
 * may make the other's, since the space admitted it for just one purpose. Thread-safe.
 */
final class Visit implements Guest {
    private final Caller caller;
    private final SpaceSession session;
    private final boolean peer;
    private final Wire wire;

    /** Guarded by this object's monitor. */
    private final Map<String, Talk> talks = new HashMap<>();

    private record Talk(Class<?> family, Conversation conversation) {}

    Visit(Caller caller, SpaceSession session, boolean peer, Wire wire) {
        this.caller = caller;
        this.session = session;
        this.peer = peer;
        this.wire = wire;
    }

    @Override
    public Caller caller() {
        return caller;
    }

    @Override
    public SpaceSession session() {
        return session;
    }

    @Override
    public void hangUp() {
        wire.close();
    }

    SpaceSession clientSession() {
        if (peer) {
            throw new IllegalArgumentException("a channel's peer made a client's call");
        }
        return session;
    }

    byte[] converse(String family, byte[] encoded) {
        if (!peer) {
            throw new IllegalArgumentException("a client made a call that is for a channel's peer");
        }
        Talk talk = talkIn(family);
        PeerCall<?> call = Codecs.<PeerCall<?>>of(talk.family()).decode(encoded);
        return PeerCalls.resultOf(call).encode(talk.conversation().answer(call));
    }

    boolean isClient() {
        return !peer;
    }

    /** A caller that was {@code lost} may have died. */
    synchronized void close(boolean lost) {
        try (session) {
            talks.values().forEach(talk -> talk.conversation().close());
            if (lost) {
                session.abandon();
            }
        }
    }

    private synchronized Talk talkIn(String family) {
        return talks.computeIfAbsent(family, name -> {
            Dialect dialect = Switchboard.dialectOf(session.identity(), name)
                    .orElseThrow(() -> new QSpaceException(
                            Reason.UNAVAILABLE,
                            "Space %s is not taking this kind of call now; try again"
                                    .formatted(session.identity().name())));
            return new Talk(dialect.family(), dialect.conversations().apply(this));
        });
    }
}
