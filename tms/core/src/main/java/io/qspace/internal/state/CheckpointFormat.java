package io.qspace.internal.state;

import io.qspace.internal.log.Position;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.record.Attempts;
import io.qspace.internal.record.Change;
import io.qspace.internal.record.EntryId;
import io.qspace.internal.record.FieldWriter;
import io.qspace.internal.record.Fields;
import io.qspace.internal.record.KeyHash;
import io.qspace.internal.record.LogRecord;
import io.qspace.internal.record.RecordCodec;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

/**
 * The blocks of a checkpoint. Field 1 of a block is its kind; every kind but the header has rows in field 2.
 *
 * <pre>
 * 1 header    3 name, 4 id, 5 incarnation, 6-8 segment, offset and sequence to replay from, 9 outcome horizon,
 *             10 backup
 * 2 records   1 a log record, applied as if read from the log
 * 3 bodies    1 number, 2 location, 3 size
 * 4 entries   1 body, 2 copy, 3 queue, 4 label, 5 flags, 6 correlation hash, 7 available at, 8 expires at,
 *             9 note, 10 failed deliveries, 11 excused deliveries, 12 group hash, 13-15 major, minor and nudge,
 *             16 the queue on which its group waits
 * 5 keys      1-2 hash, 3 message, 4 until
 * 6 outcomes  1 page, 2 time, 3 finished bits, 4 committed bits
 * </pre>
 */
public final class CheckpointFormat {
    static final int KIND = 1;
    static final int ROW = 2;
    static final int RECORD_BYTES = 1;

    static final int HEADER = 1;
    static final int RECORDS = 2;
    static final int BODIES = 3;
    static final int ENTRIES = 4;
    static final int KEYS = 5;
    static final int OUTCOMES = 6;

    private static final int STORED_FLAGS = EntryRows.NON_PERSISTENT - 1;

    /** Whose checkpoint this is, where its log takes over, and whether it is a backup, which must not be run as it is. */
    public record Header(SpaceIdentity identity, Position replayFrom, boolean backup) {}

    private CheckpointFormat() {}

    /** Returns a block's header, if that is what it is. */
    public static Optional<Header> headerIn(byte[] block) {
        Fields in = Fields.of(block);
        if (in.number(KIND) != HEADER) {
            return Optional.empty();
        }
        return Optional.of(new Header(
                new SpaceIdentity(in.text(3), UUID.fromString(in.text(4)), UUID.fromString(in.text(5))),
                new Position(in.integer(6), in.number(7), in.number(8)),
                in.flag(10)));
    }

    /** Returns a block's log records, if it has any. */
    public static List<LogRecord> recordsIn(byte[] block) {
        Fields in = Fields.of(block);
        return in.number(KIND) == RECORDS ? in.all(ROW, CheckpointFormat::readRecord) : List.of();
    }

    /** Adds a block to a state. */
    public static void load(byte[] block, SpaceState state) {
        Fields in = Fields.of(block);
        int kind = in.integer(KIND);
        if (kind == HEADER) {
            state.outcomes().restoreHorizon(in.number(9));
        }
        for (Fields row : in.all(ROW, Function.identity())) {
            switch (kind) {
                case RECORDS -> state.apply(readRecord(row));
                case BODIES -> state.bodies().place(new Bodies.Stored(row.number(1), row.number(2), row.integer(3)));
                case ENTRIES -> loadEntry(row, state);
                case KEYS -> state.keys().remember(readKey(row));
                case OUTCOMES -> state.outcomes().restore(readOutcomes(row));
                default -> throw new IllegalArgumentException("block kind " + kind + " is unknown");
            }
        }
    }

    static byte[] header(Header header, long outcomeHorizon) {
        SpaceIdentity identity = header.identity();
        Position replayFrom = header.replayFrom();
        return new FieldWriter()
                .number(KIND, HEADER)
                .text(3, identity.name())
                .text(4, identity.id().toString())
                .text(5, identity.incarnation().toString())
                .number(6, replayFrom.segment())
                .number(7, replayFrom.offset())
                .number(8, replayFrom.sequence())
                .number(9, outcomeHorizon)
                .flag(10, header.backup())
                .finish();
    }

    private static LogRecord readRecord(Fields row) {
        return RecordCodec.decode(Fields.of(row.bytes(RECORD_BYTES)));
    }

    static void writeBody(Bodies.Stored body, FieldWriter out) {
        out.number(1, body.number()).number(2, body.location()).number(3, body.size());
    }

    static void writeEntry(EntryRows rows, int slot, FieldWriter out) {
        out.number(1, rows.bodyNumber(slot))
                .number(2, rows.copy.get(slot))
                .number(3, rows.queue.get(slot).id())
                .number(4, rows.label.get(slot))
                .number(5, rows.flags.get(slot) & STORED_FLAGS)
                .number(6, Integer.toUnsignedLong(rows.correlation.get(slot)))
                .number(7, rows.availableAt.get(slot))
                .number(8, rows.expiresAt.get(slot))
                .number(9, rows.note.get(slot))
                .number(10, rows.failed.get(slot))
                .number(11, rows.excused.get(slot))
                .number(12, Integer.toUnsignedLong(rows.group.get(slot)))
                .number(13, rows.major.get(slot))
                .number(14, rows.minor.get(slot))
                .number(15, rows.nudge.get(slot))
                .number(16, rows.awaitedOn.get(slot));
    }

    private static void loadEntry(Fields in, SpaceState state) {
        int flags = in.integer(5) & STORED_FLAGS;
        Change.Put put = new Change.Put(
                new EntryId(in.number(1), in.integer(2)),
                in.number(3),
                new Change.Terms(flags & EntryRows.PRIORITY, in.number(7), in.number(8)),
                (int) in.number(6),
                (int) in.number(12),
                in.number(9),
                0,
                flags >>> EntryRows.TRAITS_SHIFT,
                true);
        Entries entries = state.entries();
        int slot = entries.add(put, state.queue(put.queue()));
        entries.restore(
                slot,
                new Place(in.number(13), in.number(14), EntryRows.rankIn(flags), in.number(4), in.number(15)),
                flags,
                new Attempts(in.integer(10), in.integer(11), (flags & EntryRows.SUSPECT) != 0),
                in.number(16));
        entries.offer(slot);
    }

    static void writeKey(Change.Remember key, FieldWriter out) {
        out.number(1, key.key().high())
                .number(2, key.key().low())
                .number(3, key.message())
                .number(4, key.until());
    }

    private static Change.Remember readKey(Fields in) {
        return new Change.Remember(new KeyHash(in.number(1), in.number(2)), in.number(3), in.number(4));
    }

    static void writeOutcomes(Outcomes.Page page, FieldWriter out) {
        out.number(1, page.number())
                .number(2, page.time())
                .bytes(3, page.finished().toByteArray())
                .bytes(4, page.committed().toByteArray());
    }

    private static Outcomes.Page readOutcomes(Fields in) {
        return new Outcomes.Page(in.number(1), in.number(2), BitSet.valueOf(in.bytes(3)), BitSet.valueOf(in.bytes(4)));
    }
}
