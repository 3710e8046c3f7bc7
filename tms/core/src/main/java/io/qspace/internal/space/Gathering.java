package io.qspace.internal.space;

import io.qspace.api.Envelope;
import io.qspace.internal.port.Gather;
import io.qspace.internal.record.EntryId;
import io.qspace.internal.space.Search.Found;
import io.qspace.internal.state.Entry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One reader's hunt for all the segments of a message, or all the messages of a group. It remembers each piece's labels
 * and not its body, so waiting for the last piece does not read the others again and again. Needs no lock.
 */
final class Gathering {
    private final Gather gather;
    private final Filter filter;
    private final Function<Entry, Optional<Found>> reader;
    private final IntFunction<List<Entry>> readyInGroup;

    /** What was there when each group, known by its hash, was last found wanting. */
    private final Map<Integer, Map<Entry, Piece>> examined = new HashMap<>();

    /** A message that is not segmented is its own only segment. The sequence is 0 if the sender gave none. */
    private record Piece(
            Entry entry,
            String group,
            Position position,
            int bytes,
            boolean segmentable,
            boolean endsMessage,
            boolean endsGroup,
            boolean matches) {
        Position end() {
            return new Position(position.sequence(), position.offset() + bytes);
        }

        /** Tells whether the space cut this piece and the other, which has the next number, from one message. */
        boolean wasSplitFrom(Piece next) {
            return segmentable && next.segmentable && !endsMessage && end().equals(next.position);
        }
    }

    private record Position(int sequence, long offset) {}

    /**
     * The pieces of a group that have yet to be put together. Several messages may have a piece at one position: those
     * that the space split stay together, and of the rest the first in the queue is used first.
     */
    private static final class Unused {
        private final Map<Entry, Piece> successors = new HashMap<>();
        private final Map<Position, Deque<Piece>> loose = new HashMap<>();

        Unused(List<Piece> pieces) {
            Map<EntryId, Piece> byId = new HashMap<>();
            pieces.forEach(piece -> byId.put(piece.entry().id(), piece));
            for (Piece piece : pieces) {
                EntryId id = piece.entry().id();
                Piece previous = byId.get(new EntryId(id.body() - 1, id.copy()));
                if (previous != null && previous.wasSplitFrom(piece)) {
                    successors.put(previous.entry(), piece);
                } else {
                    loose.computeIfAbsent(piece.position(), first -> new ArrayDeque<>())
                            .add(piece);
                }
            }
        }

        /** Returns the pieces of a message, or none if one is missing. */
        List<Piece> takeMessage(int sequence) {
            List<Piece> message = new ArrayList<>();
            for (Piece next = take(new Position(sequence, 0)); next != null; next = takeAfter(next)) {
                message.add(next);
                if (next.endsMessage()) {
                    return message;
                }
            }
            return List.of();
        }

        private @Nullable Piece takeAfter(Piece piece) {
            Piece successor = successors.get(piece.entry());
            return successor != null ? successor : take(piece.end());
        }

        private @Nullable Piece take(Position position) {
            Deque<Piece> candidates = loose.get(position);
            return candidates == null ? null : candidates.poll();
        }
    }

    Gathering(
            Gather gather,
            Filter filter,
            Function<Entry, Optional<Found>> reader,
            IntFunction<List<Entry>> readyInGroup) {
        this.gather = gather;
        this.filter = filter;
        this.reader = reader;
        this.readyInGroup = readyInGroup;
    }

    /** Returns, in order, a whole set of pieces in this entry's group of which one matches; or none. */
    List<Found> completedBy(Entry entry) {
        Map<Entry, Piece> known = examined.getOrDefault(entry.group(), Map.of());
        Optional<Found> found = known.containsKey(entry) ? Optional.empty() : reader.apply(entry);
        if (found.isEmpty()) {
            return List.of();
        }
        boolean matches = filter.matches(found.get().delivery());
        if (entry.group() == 0
                || (gather == Gather.MESSAGE
                        && found.get().delivery().envelope().segmentOffset().isEmpty())) {
            return matches ? List.of(found.get()) : List.of();
        }
        return matches || !known.isEmpty() ? examine(entry.group(), known) : List.of();
    }

    private List<Found> examine(int group, Map<Entry, Piece> known) {
        Map<Entry, Piece> present = new LinkedHashMap<>();
        for (Entry entry : readyInGroup.apply(group)) {
            Optional.ofNullable(known.get(entry))
                    .or(() -> reader.apply(entry).map(this::pieceOf))
                    .ifPresent(piece -> present.put(entry, piece));
        }
        // Two groups may share a hash.
        Optional<List<Piece>> whole = present.values().stream()
                .collect(Collectors.groupingBy(Piece::group, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(pieces -> wholesIn(pieces).stream())
                .filter(pieces -> pieces.stream().anyMatch(Piece::matches))
                .findFirst();
        if (whole.isEmpty()) {
            examined.put(group, present);
            return List.of();
        }
        examined.remove(group);
        List<Found> found = whole.get().stream()
                .flatMap(piece -> reader.apply(piece.entry()).stream())
                .toList();
        return found.size() == whole.get().size() ? found : List.of();
    }

    private List<List<Piece>> wholesIn(List<Piece> pieces) {
        Unused unused = new Unused(pieces);
        boolean numbered = pieces.stream().anyMatch(piece -> piece.position().sequence() > 0);
        return pieces.stream()
                .map(Piece::position)
                .filter(start ->
                        start.offset() == 0 && (gather == Gather.MESSAGE || start.sequence() == (numbered ? 1 : 0)))
                .map(start ->
                        gather == Gather.MESSAGE ? unused.takeMessage(start.sequence()) : takeGroup(unused, numbered))
                .filter(whole -> !whole.isEmpty())
                .toList();
    }

    private static List<Piece> takeGroup(Unused unused, boolean numbered) {
        List<Piece> group = new ArrayList<>();
        for (int sequence = 1; ; sequence++) {
            List<Piece> message = unused.takeMessage(numbered ? sequence : 0);
            group.addAll(message);
            if (message.isEmpty() || message.get(message.size() - 1).endsGroup()) {
                return message.isEmpty() ? List.of() : group;
            }
        }
    }

    private Piece pieceOf(Found found) {
        Envelope envelope = found.delivery().envelope();
        return new Piece(
                found.entry(),
                envelope.groupId().orElse(""),
                new Position(envelope.groupSequence(), envelope.segmentOffset().orElse(0)),
                envelope.body().remaining(),
                envelope.isSegmentable(),
                envelope.segmentOffset().isEmpty() || envelope.isLastSegment(),
                envelope.isLastInGroup(),
                filter.matches(found.delivery()));
    }
}
