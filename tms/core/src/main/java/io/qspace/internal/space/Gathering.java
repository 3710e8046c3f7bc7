package io.qspace.internal.space;

import io.qspace.api.Envelope;
import io.qspace.internal.port.Gather;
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
            boolean endsMessage,
            boolean endsGroup,
            boolean matches) {}

    private record Position(int sequence, long offset) {}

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

    /** Where an id was used twice, the pieces that are first in the queue go together. */
    private List<List<Piece>> wholesIn(List<Piece> pieces) {
        Map<Position, Deque<Piece>> unused = new HashMap<>();
        pieces.forEach(piece -> unused.computeIfAbsent(piece.position(), first -> new ArrayDeque<>())
                .add(piece));
        boolean numbered = pieces.stream().anyMatch(piece -> piece.position().sequence() > 0);
        return pieces.stream()
                .map(Piece::position)
                .filter(start ->
                        start.offset() == 0 && (gather == Gather.MESSAGE || start.sequence() == (numbered ? 1 : 0)))
                .map(start ->
                        gather == Gather.MESSAGE ? takeMessage(unused, start.sequence()) : takeGroup(unused, numbered))
                .filter(whole -> !whole.isEmpty())
                .toList();
    }

    private static List<Piece> takeGroup(Map<Position, Deque<Piece>> unused, boolean numbered) {
        List<Piece> group = new ArrayList<>();
        for (int sequence = 1; ; sequence++) {
            List<Piece> message = takeMessage(unused, numbered ? sequence : 0);
            group.addAll(message);
            if (message.isEmpty() || message.get(message.size() - 1).endsGroup()) {
                return message.isEmpty() ? List.of() : group;
            }
        }
    }

    private static List<Piece> takeMessage(Map<Position, Deque<Piece>> unused, int sequence) {
        List<Piece> message = new ArrayList<>();
        for (long offset = 0; ; ) {
            Deque<Piece> candidates = unused.get(new Position(sequence, offset));
            Piece next = candidates == null ? null : candidates.poll();
            if (next == null) {
                return List.of();
            }
            message.add(next);
            if (next.endsMessage()) {
                return message;
            }
            offset += next.bytes();
        }
    }

    private Piece pieceOf(Found found) {
        Envelope envelope = found.delivery().envelope();
        return new Piece(
                found.entry(),
                envelope.groupId().orElse(""),
                new Position(envelope.groupSequence(), envelope.segmentOffset().orElse(0)),
                envelope.body().remaining(),
                envelope.segmentOffset().isEmpty() || envelope.isLastSegment(),
                envelope.isLastInGroup(),
                filter.matches(found.delivery()));
    }
}
