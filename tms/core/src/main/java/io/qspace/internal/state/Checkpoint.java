package io.qspace.internal.state;

import io.qspace.internal.log.CheckpointFile.BlockSink;
import io.qspace.internal.port.Outcome;
import io.qspace.internal.record.FieldWriter;
import io.qspace.internal.record.LogRecord;
import io.qspace.internal.record.LogRecord.Finished;
import io.qspace.internal.record.RecordCodec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * A space's durable state at one moment. Taking one under the lock copies page tables and not rows, so commits go on
 * while it is written. {@link CheckpointFormat} draws the blocks.
 */
public final class Checkpoint {
    private static final int BLOCK_BYTES = 64 * 1024;

    private final long outcomeHorizon;
    private final List<LogRecord> definitions;
    private final Set<Long> queues;
    private final Bodies.Snapshot bodies;
    private final EntryRows.Snapshot entries;
    private final Keys.Snapshot keys;
    private final List<LogRecord> branches = new ArrayList<>();
    private final List<Outcomes.Page> outcomes;

    public Checkpoint(SpaceState state) {
        definitions = state.settings();
        queues = state.definitions().queueIds();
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
        writeRows(CheckpointFormat.BODIES, bodies.all(), CheckpointFormat::writeBody, sink);
        EntryRows rows = entries.rows();
        writeRows(
                CheckpointFormat.ENTRIES,
                entries.slots().stream()
                        .filter(slot -> !rows.has(slot, EntryRows.NON_PERSISTENT))
                        // A deleted queue's entries last in memory for as long as they are held.
                        .filter(slot -> queues.contains(rows.queue.get(slot).id()))
                        .boxed(),
                (slot, out) -> CheckpointFormat.writeEntry(rows, slot, out),
                sink);
        writeRows(CheckpointFormat.KEYS, keys.all(), CheckpointFormat::writeKey, sink);
        writeRecords(branches, sink);
        writeRows(CheckpointFormat.OUTCOMES, outcomes.stream(), CheckpointFormat::writeOutcomes, sink);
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
