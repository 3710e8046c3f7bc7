package io.qspace.internal.port;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The commands on message channels. A space that is open only for a tool runs none, and there an {@link Order} takes
 * effect when the space is next served.
 *
 * @param <R> the result
 */
public sealed interface ChannelCommand<R> extends AttendantCommand<R> {
    /** A command that answers with the state of channels. */
    sealed interface OnChannels extends Command<ChannelStatuses>, ChannelCommand<ChannelStatuses> {
        @Override
        default ChannelStatuses result(Object value) {
            return (ChannelStatuses) value;
        }
    }

    /** A lasting change to one channel, which is audited. */
    sealed interface Order extends OnChannels {
        String channel();

        /** What could lose or double messages is for administrators. */
        @Override
        default Optional<Right> right() {
            return this instanceof StartChannel || this instanceof StopChannel
                    ? Right.toControl(ObjectKind.CHANNEL, channel())
                    : Optional.empty();
        }
    }

    /** Has an end that dials do so now, and again after each restart. Lets any other end be called again. */
    record StartChannel(String channel) implements Order {}

    /**
     * Ends a channel's connections.
     *
     * @param peer the one space whose connection is meant, which leaves the channel inactive; empty for all
     * @param force without waiting for a batch to be settled
     * @param inactive a trigger or a peer may start it again, where otherwise only {@link StartChannel} does
     */
    record StopChannel(String channel, String peer, boolean force, boolean inactive) implements Order {}

    /**
     * Gives the next message this number, from the channel's next connection. At the sending end that sets both ends; at
     * the receiving end it accepts a sender that is there already.
     */
    record ResetChannel(String channel, long sequence) implements Order {
        public static final long HIGHEST = 999_999_999_999_999_999L;
    }

    /** Removes the batch in doubt, or puts it back, without the peer's word. A wrong choice loses or doubles it. */
    record ResolveChannel(String channel, boolean commit) implements Order {}

    /** Describes the channels whose names fit a pattern, once for each peer. */
    record InquireChannels(String pattern) implements OnChannels {}

    /**
     * Adds or replaces a cluster's channel, in memory only. It hides a stored one of its name. A sender connects by itself
     * whenever a message waits for it.
     *
     * @param peer the space that it must reach; empty for any
     */
    record ProvideChannel(Definition definition, String peer) implements OnChannels {}

    /** Ends a provided channel. */
    record WithdrawChannel(String channel) implements OnChannels {}

    /** Connects as the channel would, and has the other end return this many bytes. Starts nothing. */
    record PingChannel(String channel, int bytes) implements Command<Echo>, ChannelCommand<Echo> {
        public static final int LONGEST = 32_768;

        @Override
        public Optional<Right> right() {
            return Right.toControl(ObjectKind.CHANNEL, channel);
        }

        @Override
        public Echo result(Object value) {
            return (Echo) value;
        }
    }

    record Echo(String peer, Duration roundTrip) {}

    record ChannelStatuses(List<ChannelStatus> channels) {}
}
