package io.qspace.internal.state;

import io.qspace.internal.index.IntColumn;
import io.qspace.internal.index.LongColumn;
import io.qspace.internal.record.FieldWriter;
import io.qspace.internal.record.Fields;
import io.qspace.internal.record.Series;
import java.util.Arrays;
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
        long[][] columns = columns(in, 3);
        for (int row = 0; row < columns[0].length; row++) {
            bodies.place(new Bodies.Stored(columns[0][row], columns[1][row], (int) columns[2][row]));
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
        long[][] columns = columns(in, 16);
        int[] slots = new int[columns[0].length];
        QueueState queue = null;
        for (int row = 0; row < slots.length; row++) {
            queue = queue != null && queue.id() == columns[1][row] ? queue : state.queue(columns[1][row]);
            slots[row] = entries.addBlank(columns[0][row], queue);
            rows.label.set(slots[row], columns[2][row]);
            rows.flags.set(slots[row], (int) columns[3][row] & STORED_FLAGS);
        }
        int next = 4;
        for (IntColumn column : List.of(rows.copy, rows.correlation, rows.group, rows.failed, rows.excused)) {
            fill(slots, columns[next++], (slot, value) -> column.set(slot, (int) value));
        }
        for (LongColumn column : List.of(
                rows.availableAt, rows.expiresAt, rows.note, rows.major, rows.minor, rows.nudge, rows.awaitedOn)) {
            fill(slots, columns[next++], column::set);
        }
        for (int slot : slots) {
            entries.restore(slot);
        }
    }

    private interface Setter {
        void set(int slot, long value);
    }

    private static void fill(int[] slots, long[] values, Setter column) {
        for (int row = 0; row < slots.length; row++) {
            if (values[row] != 0) {
                column.set(slots[row], values[row]);
            }
        }
    }

    private static byte[] block(int kind, int[] slots, IntToLongFunction... columns) {
        FieldWriter out = new FieldWriter().number(CheckpointFormat.KIND, kind).number(COUNT, slots.length);
        for (int i = 0; i < columns.length; i++) {
            Series.write(out, COUNT + 1 + i, slots, columns[i]);
        }
        return out.finish();
    }

    private static long[][] columns(Fields in, int count) {
        int rows = in.integer(COUNT);
        if (rows < 0 || rows > MAX_ROWS) {
            throw new IllegalArgumentException("a block has " + rows + " rows");
        }
        long[][] columns = new long[count][];
        Arrays.setAll(columns, i -> Series.read(in, COUNT + 1 + i, rows));
        return columns;
    }
}
