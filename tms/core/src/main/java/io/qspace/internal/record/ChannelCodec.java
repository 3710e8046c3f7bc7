package io.qspace.internal.record;

import io.qspace.internal.port.ChannelPosition;
import io.qspace.internal.port.ChannelStanding;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.Transit;
import java.util.List;
import java.util.UUID;

/** The fields of what channels store: a transmission header, a position and a standing. */
final class ChannelCodec {
    private static final int CHANNEL = 1;
    private static final int SPACE = 2;
    private static final int QUEUE = 3;
    private static final int HOP = 4;
    private static final int CLUSTER = 5;
    private static final int NOT_FIXED = 6;
    /** Each of the two takes this tag and the next. */
    private static final int SPACE_ID = 7;

    private static final int INCARNATION = 9;
    private static final int SEQUENCE = 11;
    private static final int BATCH = 12;
    private static final int INTENT = 13;

    private static final List<ChannelStanding.Intent> INTENTS = List.of(ChannelStanding.Intent.values());

    private ChannelCodec() {}

    static void write(Transit transit, FieldWriter out) {
        out.text(CHANNEL, transit.channel())
                .text(SPACE, transit.space())
                .text(QUEUE, transit.queue())
                .text(CLUSTER, transit.cluster())
                .flag(NOT_FIXED, transit.binding() == Transit.Binding.NOT_FIXED);
        transit.hops()
                .forEach(hop ->
                        out.nested(HOP, each -> each.text(SPACE, hop.space()).text(QUEUE, hop.destination())));
    }

    static Transit transit(Fields in) {
        return new Transit(
                in.text(SPACE),
                in.text(QUEUE),
                in.all(HOP, hop -> new Transit.Hop(hop.text(SPACE), hop.text(QUEUE))),
                in.text(CHANNEL),
                in.text(CLUSTER),
                in.flag(NOT_FIXED) ? Transit.Binding.NOT_FIXED : Transit.Binding.FIXED);
    }

    static void write(ChannelPosition position, FieldWriter out) {
        write(SPACE_ID, position.peer().id(), out);
        write(INCARNATION, position.peer().incarnation(), out);
        out.text(CHANNEL, position.channel())
                .text(SPACE, position.peer().name())
                .number(SEQUENCE, position.sequence())
                .number(BATCH, position.batch());
    }

    static ChannelPosition position(Fields in) {
        SpaceIdentity peer = new SpaceIdentity(in.text(SPACE), uuid(SPACE_ID, in), uuid(INCARNATION, in));
        return new ChannelPosition(in.text(CHANNEL), peer, in.number(SEQUENCE), in.number(BATCH));
    }

    static void write(ChannelStanding standing, FieldWriter out) {
        out.text(CHANNEL, standing.channel())
                .number(INTENT, INTENTS.indexOf(standing.intent()))
                .number(SEQUENCE, standing.resetTo());
    }

    static ChannelStanding standing(Fields in) {
        return new ChannelStanding(in.text(CHANNEL), MessageCodec.at(INTENTS, in.integer(INTENT)), in.number(SEQUENCE));
    }

    private static void write(int tag, UUID id, FieldWriter out) {
        out.number(tag, id.getMostSignificantBits()).number(tag + 1, id.getLeastSignificantBits());
    }

    private static UUID uuid(int tag, Fields in) {
        return new UUID(in.number(tag), in.number(tag + 1));
    }
}
