package io.qspace.internal.log;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Joins frames into records. Parts whose beginning it has not seen are dropped, lest a user's bytes pass for a record. */
final class RecordAssembler {
    private final List<byte[]> parts = new ArrayList<>();

    /** Takes the next frame, and hands over the record that it completes, if any. */
    void add(Frame frame, byte[] payload, Consumer<byte[]> records) {
        if (frame.kind() == Frame.WHOLE) {
            records.accept(payload);
        } else if (frame.kind() == Frame.FIRST || (!parts.isEmpty() && frame.kind() <= Frame.LAST)) {
            parts.add(payload);
            if (frame.kind() == Frame.LAST) {
                records.accept(join());
            }
        }
    }

    private byte[] join() {
        ByteBuffer whole =
                ByteBuffer.allocate(parts.stream().mapToInt(part -> part.length).sum());
        parts.forEach(whole::put);
        parts.clear();
        return whole.array();
    }
}
