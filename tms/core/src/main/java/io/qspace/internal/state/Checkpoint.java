package io.qspace.internal.state;

import io.qspace.internal.log.CheckpointFile.BlockSink;
import io.qspace.internal.port.Outcome;
import io.qspace.internal.record.FieldWriter;
import io.qspace.internal.record.LogRecord;
import io.qspace.internal.record.LogRecord.Finished;
import io.qspace.internal.record.RecordCodec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * A space's durable state at one moment. Taking one under the lock copies page tables and not rows, so commits go on
 * while it is written. {@link CheckpointFormat} draws the blocks.
 */
public final class Checkpoint {
    private static final int BLOCK_BYTES = 64 * 1024;

    private final long outcomeHorizon;
    private final List<LogRecord> definitions;
    private final Set<QueueState> queues;
    private final Bodies.Snapshot bodies;
    private final EntryRows.Snapshot entries;
    private final Keys.Snapshot keys;
    private final List<LogRecord> branches = new ArrayList<>();
    private final List<Outcomes.Page> outcomes;

    public Checkpoint(SpaceState state) {
        definitions = state.settings();
        queues = new HashSet<>(state.definitions().queues());
        bodies = state.bodies().snapshot();
        entries = state.entries().snapshot(bodies);
        keys = state.keys().snapshot();
        for (InDoubtBranch branch : state.inDoubt()) {
            branches.add(branch.prepared());
            if (branch.outcome() != Outcome.PENDING) {
                boolean committed = branch.outcome() == Outcome.COMMITTED;
                branches.add(
                        new Finished(branch.prepared().unit(), branch.prepared().time(), committed, true, List.of()));
            }
        }
        outcomes = state.outcomes().snapshot();
        outcomeHorizon = state.outcomes().horizon();
    }

    /** Returns the table of bodies. A copy of the space changes their locations in it before it writes the blocks. */
    public Bodies.Snapshot bodies() {
        return bodies;
    }

    /** Every record before the header's position, and no other, must have been applied to the state. */
    public void writeTo(CheckpointFormat.Header header, BlockSink sink) throws IOException {
        sink.add(CheckpointFormat.header(header, outcomeHorizon));
        writeRecords(definitions, sink);
        writeTable(bodies.slots(), slot -> true, slots -> TableBlocks.ofBodies(bodies, slots), sink);
        writeTable(entries.slots(), this::isDurable, slots -> TableBlocks.ofEntries(entries.rows(), slots), sink);
        writeRows(CheckpointFormat.KEYS, keys.all(), CheckpointFormat::writeKey, sink);
        writeRecords(branches, sink);
        writeRows(CheckpointFormat.OUTCOMES, outcomes.stream(), CheckpointFormat::writeOutcomes, sink);
    }

    /** A deleted queue's entries last in memory for as long as they are held. */
    private boolean isDurable(int slot) {
        return !entries.rows().has(slot, EntryRows.NON_PERSISTENT)
                && queues.contains(entries.rows().queue.get(slot));
    }

    private static void writeTable(BitSet slots, IntPredicate wanted, Function<int[], byte[]> encoder, BlockSink sink)
            throws IOException {
        int[] block = new int[TableBlocks.MAX_ROWS];
        for (int slot = slots.nextSetBit(0); slot >= 0; ) {
            int count = 0;
            for (; slot >= 0 && count < block.length; slot = slots.nextSetBit(slot + 1)) {
                if (wanted.test(slot)) {
                    block[count++] = slot;
                }
            }
            sink.add(encoder.apply(Arrays.copyOf(block, count)));
        }
    }

    private static void writeRecords(List<LogRecord> records, BlockSink sink) throws IOException {
        writeRows(
                CheckpointFormat.RECORDS,
                records.stream(),
                (record, out) -> out.bytes(CheckpointFormat.RECORD_BYTES, RecordCodec.encode(record)),
                sink);
    }

    private static <T> void writeRows(int kind, Stream<T> rows, BiConsumer<T, FieldWriter> encoder, BlockSink sink)
            throws IOException {
        Iterator<T> remaining = rows.iterator();
        while (remaining.hasNext()) {
            FieldWriter block = new FieldWriter().number(CheckpointFormat.KIND, kind);
            while (remaining.hasNext() && block.size() < BLOCK_BYTES) {
                block.nested(CheckpointFormat.ROW, out -> encoder.accept(remaining.next(), out));
            }
            sink.add(block.finish());
        }
    }
}
