package io.qspace.internal.channel;

import io.qspace.internal.model.ChannelType;
import io.qspace.internal.net.PeerCall;
import io.qspace.internal.port.SpaceIdentity;
import java.util.Optional;

/**
 * What the end of a channel that dialled says to the other. After its greeting, a sender pushes each {@link Request}, and
 * a requester pulls them.
 *
 * @param <R> the result
 */
public sealed interface ChannelCall<R> extends PeerCall<R> {
    record Hello(ChannelType type, SpaceIdentity space) implements ChannelCall<Welcome> {}

    /** A sender that a requester has called does not send on this connection, but calls back. */
    record Welcome(boolean callsBack) {}

    /** Asks whether a greeting would be welcome, starts nothing, and gets its text back. */
    record Ping(ChannelType type, String text) implements ChannelCall<String> {}

    record Push(Request request) implements ChannelCall<Answer> {}

    /** Answers the last request, if there was one, and waits for the next. */
    record Pull(Optional<Answer> answer) implements ChannelCall<Request> {}
}
