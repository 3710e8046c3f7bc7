package io.qspace.internal.replica;

import io.qspace.internal.replica.Batch.Piece;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Cuts a run of records into batches of a bounded size. A record and its bodies are a <em>group</em>. A batch ends where a
 * group does, unless it holds nothing but a part of one. For one thread.
 */
final class Packer {
    static final int BATCH_BYTES = 512 * 1024;

    /** The ticket of a batch that ends inside a group. */
    static final long UNFINISHED = 0;

    private static final int PIECE_OVERHEAD_BYTES = 16;

    interface Sink {
        /** Takes the pieces of a batch, and the last ticket that they complete. */
        void send(List<Piece> pieces, long ticket) throws IOException;
    }

    private final Sink sink;
    private List<Piece> finished = new ArrayList<>();
    private List<Piece> group = new ArrayList<>();
    private int finishedBytes;
    private int groupBytes;
    private long ticket = UNFINISHED;

    Packer(Sink sink) {
        this.sink = sink;
    }

    /** Adds a body or the record to the present group. */
    void add(byte[] item) throws IOException {
        for (int from = 0; from < item.length; ) {
            while (finishedBytes + groupBytes >= BATCH_BYTES) {
                spill();
            }
            int to = from + Math.min(item.length - from, BATCH_BYTES - finishedBytes - groupBytes);
            group.add(
                    new Piece(to - from == item.length ? item : Arrays.copyOfRange(item, from, to), to < item.length));
            groupBytes += to - from + PIECE_OVERHEAD_BYTES;
            from = to;
        }
    }

    /** Ends the present group, which may be empty. */
    void endGroup(long ticket) {
        finished.addAll(group);
        finishedBytes += groupBytes;
        group.clear();
        groupBytes = 0;
        this.ticket = ticket;
    }

    /** Sends the groups that have been ended. */
    void flush() throws IOException {
        sink.send(finished, ticket);
        finished = new ArrayList<>();
        finishedBytes = 0;
    }

    private void spill() throws IOException {
        if (!finished.isEmpty()) {
            flush();
            return;
        }
        sink.send(group, UNFINISHED);
        group = new ArrayList<>();
        groupBytes = 0;
    }
}
