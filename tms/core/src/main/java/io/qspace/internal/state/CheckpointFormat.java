package io.qspace.internal.state;

import io.qspace.internal.log.Position;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.record.Change;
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
 * The blocks of a checkpoint. Field 1 of a block is its kind; kinds 2, 5 and 6 have rows in field 2.
 *
 * <pre>
 * 1 header    3 name, 4 id, 5 incarnation, 6-8 segment, offset and sequence to replay from, 9 outcome horizon,
 *             10 backup
 * 2 records   1 a log record, applied as if read from the log
 * 3 bodies    3 count of rows; series: 4 number, 5 location, 6 size
 * 4 entries   3 count of rows; series: 4 body, 5 queue, 6 label, 7 flags, 8 copy, 9 correlation hash, 10 group hash,
 *             11 failed and 12 excused deliveries, 13 available at, 14 expires at, 15 note, 16 major, 17 minor,
 *             18 nudge, 19 the queue on which its group waits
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
        } else if (kind == BODIES) {
            TableBlocks.loadBodies(in, state.bodies());
        } else if (kind == ENTRIES) {
            TableBlocks.loadEntries(in, state);
        }
        for (Fields row : in.all(ROW, Function.identity())) {
            switch (kind) {
                case RECORDS -> state.apply(readRecord(row));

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
