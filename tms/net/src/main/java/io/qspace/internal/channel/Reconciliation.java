package io.qspace.internal.channel;

import io.qspace.internal.port.ChannelPosition;
import io.qspace.internal.port.SpaceIdentity;
import java.util.Optional;

/**
 * Compares what the two ends of a channel remember. A batch's id is random, so equal positions prove one history, and
 * a space that has gone back in time is noticed even if its files were simply copied.
 *
 * @param settled the sender's position
 * @param inDoubt where the sender's unsettled batch would have led
 * @param received the receiver's position
 */
record Reconciliation(
        String channel,
        SpaceIdentity sender,
        SpaceIdentity receiver,
        Optional<ChannelPosition> settled,
        Optional<ChannelPosition> inDoubt,
        Optional<ChannelPosition> received) {

    static long sequenceOf(Optional<ChannelPosition> position) {
        return position.map(ChannelPosition::sequence).orElse(0L);
    }

    static long batchOf(Optional<ChannelPosition> position) {
        return position.map(ChannelPosition::batch).orElse(0L);
    }

    boolean hasLanded() {
        return inDoubt.isPresent() && isReceived(inDoubt);
    }

    /** Tells whether the channel can go on with nothing lost or doubled. */
    boolean agrees() {
        return hasLanded() || (isReceived(settled) && !isRenewed(receiver, inDoubt));
    }

    /** Says what has happened to ends that do not agree, and what is at stake. */
    String diagnosis() {
        long sent = sequenceOf(settled);
        long got = sequenceOf(received);
        Optional<ChannelPosition> remembered = inDoubt.or(() -> settled);
        if (isAnother(receiver, remembered)) {
            return ("Space %s was created anew since channel %s last reached it, or another space has its name. Of the"
                            + " %d messages sent to the earlier one, those that it still held are lost.")
                    .formatted(receiver.name(), channel, sent);
        }
        if (isAnother(sender, received)) {
            return ("Space %s was created anew since it last used channel %s, or another space has its name. The earlier"
                            + " one delivered %d messages; any that it had not yet sent are lost, and work that is done"
                            + " again could be doubled.")
                    .formatted(sender.name(), channel, got);
        }
        if (isReceived(settled)) {
            return ("Space %s was restored from a backup or salvaged while channel %s had a batch in doubt with it, which"
                            + " it may have received and processed before that.")
                    .formatted(receiver.name(), channel);
        }
        if (got < sent) {
            return ("Space %s has received %d messages on channel %s, and %s has sent %d: %1$s was %s, or a batch was"
                            + " resolved with COMMIT that had not landed. Messages %d to %5$d are lost, unless they were"
                            + " processed before that; send them again if not.")
                    .formatted(
                            receiver.name(), got, channel, sender.name(), sent, setback(receiver, remembered), got + 1);
        }
        if (got > sent) {
            return ("Space %s has received %d messages on channel %s, and %s knows of %d: %4$s was %s, or a batch was"
                            + " resolved with BACKOUT that had landed. Messages %d to %2$d could be doubled, if they are"
                            + " still on its transmission queue; remove them from there.")
                    .formatted(receiver.name(), got, channel, sender.name(), sent, setback(sender, received), sent + 1);
        }
        return ("Spaces %s and %s have both counted %d messages on channel %s, but not the same ones: a copy of one of"
                        + " them has been used. Messages since the copy was made could be lost or doubled.")
                .formatted(sender.name(), receiver.name(), sent, channel);
    }

    String advice() {
        String reset = "RESET CHANNEL(%s) and START CHANNEL(%1$s)".formatted(channel);
        return inDoubt.isEmpty()
                ? "To go on, run %s on %s".formatted(reset, sender.name())
                : ("Messages %d to %d are in doubt. On %s, RESOLVE CHANNEL(%s) with ACTION(BACKOUT) sends them again, which"
                                + " could double them, and with ACTION(COMMIT) drops them, which could lose them. Then run %s")
                        .formatted(sequenceOf(settled) + 1, sequenceOf(inDoubt), sender.name(), channel, reset);
    }

    private boolean isReceived(Optional<ChannelPosition> position) {
        return sequenceOf(position) == sequenceOf(received) && batchOf(position) == batchOf(received);
    }

    private static boolean isAnother(SpaceIdentity space, Optional<ChannelPosition> remembered) {
        return remembered.filter(then -> !then.peer().id().equals(space.id())).isPresent();
    }

    private static boolean isRenewed(SpaceIdentity space, Optional<ChannelPosition> remembered) {
        return remembered.filter(then -> !then.peer().equals(space)).isPresent();
    }

    private static String setback(SpaceIdentity space, Optional<ChannelPosition> remembered) {
        return isRenewed(space, remembered)
                ? "restored from a backup or salvaged"
                : "put back from an older copy of its files";
    }
}
