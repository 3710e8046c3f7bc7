package io.qspace.internal.port;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Receipt;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.model.Definition;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * The part of a session that channels use. It exists only in the space's own process. Every change is durable when its
 * call returns. The caller sees to it that one thread at a time moves a channel's messages to or from a peer.
 */
public interface Dock {
    /**
     * What the log says of a channel.
     *
     * @param inDoubt the position that the batch in doubt would bring it to
     */
    record Ledger(ChannelStanding standing, List<ChannelPosition> positions, Optional<ChannelPosition> inDoubt) {
        public Optional<ChannelPosition> with(String peer) {
            return positions.stream()
                    .filter(position -> position.peer().name().equals(peer))
                    .findFirst();
        }
    }

    /**
     * What ends a batch.
     *
     * @param bytes only a batch's first message may take it past this size
     * @param linger how long it waits for more messages once it has one
     * @param messageBytes a message with a larger body is undeliverable
     */
    record Limits(int messages, long bytes, Duration linger, long messageBytes) {}

    /** Takes batches from a transmission queue. Any thread may close it, which ends a wait. */
    interface Loader extends AutoCloseable {
        /** Waits for a message, and leaves it where it is. False when the time is up or the loader is closed. */
        boolean await(Duration wait);

        /** Takes a batch, which stays hidden until {@link Dock#settle}. Empty if none came in time. */
        List<Cargo> load(Limits limits, Duration wait);

        @Override
        void close();
    }

    /** Which of the messages that cannot be delivered become dead letters. Any other stops its batch from landing. */
    enum DeadLetters {
        /** None. */
        NOT_YET,
        /** All but those for a queue that is full or inhibited, which may pass. */
        HOPELESS,
        /** Those whose sender has asked for them to be discarded instead. */
        DISCARDABLE,
        ALL
    }

    /** The first message of a batch that could not land, counted from 0. */
    record Obstacle(int index, Delivery message, QSpaceException cause, boolean mayPass) {
        /** Returns the error with which it stops a channel that makes no dead letters. */
        public QSpaceException stopping(String channel) {
            return new QSpaceException(
                    cause.reason(),
                    cause.reasonCode(),
                    "Channel %s cannot deliver message %s, and has USEDLQ(NO), so it stays on its transmission queue. %s"
                            .formatted(channel, message.id(), cause.getMessage()),
                    null);
        }
    }

    /** Returns the message channels that someone has defined, and any cluster sender with a batch in doubt. */
    List<ChannelSettings> channels();

    /** Throws unless there is such a message channel. */
    ChannelSettings channel(String name);

    /** Returns a channel's definition with its secrets, be it only a template. */
    Definition storedChannel(String name);

    Ledger ledger(String channel);

    /** Returns a ledger that a peer may act on. Throws in a replica that has lost the lead, whose own could be stale. */
    Ledger confirmedLedger(String channel);

    /** Describes a channel, once for each peer, as if it were not running. */
    List<ChannelStatus> statusAtRest(ChannelSettings channel);

    /** Carries out and audits the lasting part of an operator's command. */
    void obey(ChannelCommand.Order order, ChannelSettings channel, String who);

    /** Changes a channel's standing. The function runs under the space's lock. */
    void amend(String channel, UnaryOperator<ChannelStanding> amendment);

    /** Sets a position, which fulfils any request for a reset. */
    void align(ChannelPosition position);

    Loader openLoader(ChannelSettings channel);

    /** Puts the batch last loaded in doubt: it then stays hidden through any restart, until it is settled. */
    void prepare(ChannelPosition next);

    /** Removes a channel's batch if it has landed, and otherwise puts it back as it was. Does nothing if there is none. */
    void settle(String channel, boolean landed);

    /**
     * Commits a batch that has arrived together with its position, or else nothing.
     *
     * @param peer the session with whose rights the messages are delivered
     */
    Optional<Obstacle> land(
            List<Cargo> batch, Optional<ChannelPosition> position, DeadLetters deadLetters, SpaceSession peer);

    /** Enqueues a message with a header of the caller's making. */
    Receipt send(Transit transit, Envelope envelope, String transmissionQueue, Scope scope);

    /**
     * Has the cluster choose again for a channel's waiting messages that are not fixed, and returns how many have moved.
     *
     * @param all the channel is gone, so the fixed ones move too, and any with nowhere to go become dead letters
     */
    long reroute(String transmissionQueue, String channel, boolean all);

    /** Returns the cluster channels for which messages wait on a transmission queue. */
    Set<String> backlog(String transmissionQueue);

    /** Enqueues an entry of the cluster repository, which no ordinary call can, in the session's local transaction. */
    void keep(Envelope entry);

    /** Adds to the audit trail what someone has done. */
    void audit(String who, String deed);

    /** Lets a cluster take part in routing, and hear of channels. */
    void join(Cluster cluster);

    Cluster cluster();
}
