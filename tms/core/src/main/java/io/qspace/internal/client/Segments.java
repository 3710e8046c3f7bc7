package io.qspace.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;

/** Joins segments into their messages. */
final class Segments {
    private Segments() {}

    /** The pieces must be whole and in order. */
    static List<Delivery> join(List<Delivery> pieces) {
        List<Delivery> messages = new ArrayList<>();
        int start = 0;
        for (int i = 0; i < pieces.size(); i++) {
            Envelope piece = pieces.get(i).envelope();
            if (piece.segmentOffset().isEmpty() || piece.isLastSegment()) {
                messages.add(piece.segmentOffset().isEmpty() ? pieces.get(i) : joinOne(pieces.subList(start, i + 1)));
                start = i + 1;
            }
        }
        return messages;
    }

    private static Delivery joinOne(List<Delivery> segments) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        segments.forEach(segment -> bytes.writeBytes(segment.bytes()));
        boolean text = segments.stream().allMatch(segment -> segment.envelope().isText());
        Envelope whole = segments.get(0)
                .envelope()
                .withBodyOf(text ? Envelope.text(bytes.toString(UTF_8)) : Envelope.bytes(bytes.toByteArray()));
        return segments.get(0)
                .withEnvelope(
                        segments.get(segments.size() - 1).envelope().isLastInGroup() ? whole.lastInGroup() : whole);
    }
}
