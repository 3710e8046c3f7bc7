package io.qspace.internal.port;

import io.qspace.api.Envelope;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.QueueSettings.Defaults;
import java.util.Optional;

/** What routing and channels need of the clusters that a space is in. Thread-safe. */
public interface Cluster {
    Cluster NONE = request -> Optional.empty();

    /** The sender of what no session sends: reports, notices, and messages that are passed on. */
    Object THE_SPACE = new Object();

    /**
     * A name to be resolved.
     *
     * @param space empty for any instance of the queue, and this space's own name if the address means that
     * @param local this space has an instance
     * @param arrived the message came over a cluster channel
     * @param message empty if the name is only being checked
     * @param sender the same object for all of one session's puts
     * @param urgent the space's lock may be held, so nothing may wait or call foreign code
     * @param waitingFor the channel that has the message now, if it is being rerouted
     * @param opened the first alias or remote queue on the way
     */
    record Request(
            String space,
            String queue,
            boolean local,
            boolean arrived,
            Optional<Envelope> message,
            Object sender,
            boolean urgent,
            String waitingFor,
            Optional<Definition> opened) {}

    /** An instance in another space, and the way there. */
    record Choice(
            String space,
            String queue,
            String transmissionQueue,
            String channel,
            String cluster,
            Transit.Binding binding,
            Defaults defaults) {}

    /** Returns nothing if the name is not the cluster's, or the local instance is to be used. Must not call the port. */
    Optional<Choice> choose(Request request);

    /** Hears of each change of a channel's state, on that channel's thread. */
    default void channelChanged(ChannelStatus status) {}
}
