package io.qspace.internal.log;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Joins the frames of a record that spans several. */
final class RecordAssembler {
    private final List<byte[]> parts = new ArrayList<>();

    void addPart(byte[] part) {
        parts.add(part);
    }

    byte[] finish(byte[] last) {
        if (parts.isEmpty()) {
            return last;
        }
        parts.add(last);
        ByteBuffer whole =
                ByteBuffer.allocate(parts.stream().mapToInt(part -> part.length).sum());
        parts.forEach(whole::put);
        parts.clear();
        return whole.array();
    }
}
