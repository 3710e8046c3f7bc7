package io.qspace.internal.state;

import io.qspace.internal.index.IntColumn;
import io.qspace.internal.index.LongColumn;
import io.qspace.internal.record.FieldWriter;
import io.qspace.internal.record.Fields;
import io.qspace.internal.record.Series;
import java.util.List;
import java.util.function.IntToLongFunction;

/**
 * The checkpoint's blocks of bodies and entries. There may be millions of rows, and a restart waits for them all, so a
 * block holds a {@link Series} for each column. {@link CheckpointFormat} lists the tags.
 */
final class TableBlocks {
    static final int MAX_ROWS = 4096;

    private static final int COUNT = 3;
    private static final int STORED_FLAGS = EntryRows.NON_PERSISTENT - 1;

    private TableBlocks() {}

    static byte[] ofBodies(Bodies.Snapshot bodies, int[] slots) {
        return block(
                CheckpointFormat.BODIES, slots, bodies.numbers()::get, bodies.locations()::get, bodies.sizes()::get);
    }

    static void loadBodies(Fields in, Bodies bodies) {
        Columns columns = new Columns(in);
        long[] numbers = columns.next();
        long[] locations = columns.next();
        long[] sizes = columns.next();
        for (int row = 0; row < columns.rows; row++) {
            bodies.place(new Bodies.Stored(numbers[row], locations[row], (int) sizes[row]));
        }
    }

    static byte[] ofEntries(EntryRows rows, int[] slots) {
        return block(
                CheckpointFormat.ENTRIES,
                slots,
                rows::bodyNumber,
                slot -> rows.queue.get(slot).id(),
                rows.label::get,
                slot -> rows.flags.get(slot) & STORED_FLAGS,
                rows.copy::get,
                rows.correlation::get,
                rows.group::get,
                rows.failed::get,
                rows.excused::get,
                rows.availableAt::get,
                rows.expiresAt::get,
                rows.note::get,
                rows.major::get,
                rows.minor::get,
                rows.nudge::get,
                rows.awaitedOn::get);
    }

    static void loadEntries(Fields in, SpaceState state) {
        Entries entries = state.entries();
        EntryRows rows = entries.rows;
        Columns columns = new Columns(in);
        int[] slots = addBlanks(columns.next(), columns.next(), state);
        columns.pourNext(slots, rows.label::set);
        columns.pourNext(slots, (slot, flags) -> rows.flags.set(slot, (int) flags & STORED_FLAGS));
        for (IntColumn column : List.of(rows.copy, rows.correlation, rows.group, rows.failed, rows.excused)) {
            columns.pourNext(slots, (slot, value) -> column.set(slot, (int) value));
        }
        for (LongColumn column : List.of(
                rows.availableAt, rows.expiresAt, rows.note, rows.major, rows.minor, rows.nudge, rows.awaitedOn)) {
            columns.pourNext(slots, column::set);
        }
        restore(slots, entries);
    }

    private static int[] addBlanks(long[] bodies, long[] queues, SpaceState state) {
        int[] slots = new int[bodies.length];
        QueueState queue = null;
        for (int row = 0; row < slots.length; row++) {
            queue = queue != null && queue.id() == queues[row] ? queue : state.queue(queues[row]);
            slots[row] = state.entries().addBlank(bodies[row], queue);
        }
        return slots;
    }

    private static void restore(int[] slots, Entries entries) {
        for (int slot : slots) {
            entries.restore(slot);
        }
    }

    private static byte[] block(int kind, int[] slots, IntToLongFunction... columns) {
        FieldWriter out = new FieldWriter().number(CheckpointFormat.KIND, kind).number(COUNT, slots.length);
        for (int i = 0; i < columns.length; i++) {
            Series.write(out, COUNT + 1 + i, slots, columns[i]);
        }
        return out.finish();
    }

    private interface Setter {
        void set(int slot, long value);
    }

    /** Reads a block's columns in the order of their tags. */
    private static final class Columns {
        final int rows;
        private final Fields block;
        private int tag = COUNT;

        Columns(Fields block) {
            this.block = block;
            rows = block.integer(COUNT);
            if (rows < 0 || rows > MAX_ROWS) {
                throw new IllegalArgumentException("a block has " + rows + " rows");
            }
        }

        long[] next() {
            return Series.read(block, ++tag, rows);
        }

        /** Most columns are all zeros, as a new row is already. */
        void pourNext(int[] slots, Setter column) {
            if (block.hasBytes(++tag)) {
                long[] values = Series.read(block, tag, rows);
                for (int row = 0; row < rows; row++) {
                    column.set(slots[row], values[row]);
                }
            }
        }
    }
}
