package io.qspace.internal.security;

import static io.qspace.internal.model.SecurityAttributes.MAXINST;
import static io.qspace.internal.model.SecurityAttributes.MAXINSTC;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.Attribute;
import io.qspace.internal.model.Definition;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts the sessions on each channel, in all and from each address. Its monitor guards the counts. */
final class Seats {
    private static final int CHANNEL_NOT_AVAILABLE = 2537;

    private final Map<Row, Long> taken = new HashMap<>();

    private record Row(String channel, String address) {}

    /** Returns what gives the seat back, to be run once. */
    synchronized Runnable take(Definition channel, InetAddress address) {
        Row all = new Row(channel.name(), "");
        Row own = new Row(channel.name(), address.getHostAddress());
        requireRoom(all, channel, MAXINST);
        requireRoom(own, channel, MAXINSTC);
        List<Row> rows = List.of(all, own);
        rows.forEach(row -> taken.merge(row, 1L, Long::sum));
        return () -> giveBack(rows);
    }

    private synchronized void giveBack(List<Row> rows) {
        rows.forEach(row -> taken.computeIfPresent(row, (any, count) -> count == 1 ? null : count - 1));
    }

    private void requireRoom(Row row, Definition channel, Attribute<Long> limit) {
        if (taken.getOrDefault(row, 0L) >= channel.get(limit)) {
            throw new QSpaceException(
                    Reason.UNAVAILABLE,
                    CHANNEL_NOT_AVAILABLE,
                    "Channel %s has all the sessions that its %s(%d) allows; close one, or raise that"
                            .formatted(channel.name(), limit.name(), channel.get(limit)),
                    null);
        }
    }
}
