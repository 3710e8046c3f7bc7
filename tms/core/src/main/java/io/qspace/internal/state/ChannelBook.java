package io.qspace.internal.state;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.ChannelPosition;
import io.qspace.internal.port.ChannelStanding;
import io.qspace.internal.record.Change;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Each channel's standing, and its position with each peer. A position outlives its channel's definition, so deleting
 * one end and defining it again does not set the two at odds.
 */
public final class ChannelBook {
    /** More than a checkpoint takes for one position or standing with the usual names. */
    private static final int ROW_BYTES = 160;

    private final Map<String, ChannelStanding> standings = new TreeMap<>();
    private final Map<String, Map<String, ChannelPosition>> positions = new TreeMap<>();
    private int positionCount;

    ChannelBook() {}

    public ChannelStanding standingOf(String channel) {
        return standings.getOrDefault(channel, ChannelStanding.initial(channel));
    }

    public List<ChannelPosition> positionsOf(String channel) {
        return List.copyOf(positions.getOrDefault(channel, Map.of()).values());
    }

    void set(ChannelStanding standing) {
        if (standing.equals(ChannelStanding.initial(standing.channel()))) {
            standings.remove(standing.channel());
        } else {
            standings.put(standing.channel(), standing);
        }
    }

    void set(ChannelPosition position) {
        Map<String, ChannelPosition> byPeer = positions.computeIfAbsent(position.channel(), first -> new TreeMap<>());
        if (byPeer.put(position.peer().name(), position) == null) {
            positionCount++;
        }
    }

    /** A channel that is defined again starts with nothing asked of it. */
    void deleted(Definition object) {
        if (object.kind() == ObjectKind.CHANNEL) {
            standings.remove(object.name());
        }
    }

    long storedBytes() {
        return (long) ROW_BYTES * (standings.size() + positionCount);
    }

    /** Returns the changes that give a fresh state these contents. */
    Stream<Change> durable() {
        return Stream.concat(
                standings.values().stream().map(Change.Stand::new),
                positions.values().stream()
                        .flatMap(byPeer -> byPeer.values().stream())
                        .map(Change.Reach::new));
    }
}
