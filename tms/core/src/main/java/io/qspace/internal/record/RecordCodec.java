package io.qspace.internal.record;

import io.qspace.internal.port.BranchId;
import io.qspace.internal.record.LogRecord.Attempted;
import io.qspace.internal.record.LogRecord.Audited;
import io.qspace.internal.record.LogRecord.DeliverySet;
import io.qspace.internal.record.LogRecord.Finished;
import io.qspace.internal.record.LogRecord.Forgotten;
import io.qspace.internal.record.LogRecord.NumbersReserved;
import io.qspace.internal.record.LogRecord.Prepared;
import io.qspace.internal.record.LogRecord.Reincarnated;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * The bytes of records. Field 1 is the kind, and field 2 the number of the thing that the record is about.
 *
 * <pre>
 * 1 body              2 number; the rest as in {@link MessageCodec}
 * 2 numbers reserved  2 limit
 * 3 delivery set      3 paused
 * 4 attempted         2 body, 3 copy, 4 alone
 * 5 prepared          2 unit, 3 time, 4 Xid format, 5 global id, 6 qualifier, 7 owner, 8 client, 15 changes
 * 6 finished          2 unit, 3 time, 4 committed, 5 forced, 15 changes as in {@link ChangeCodec}
 * 7 forgotten         2 unit
 * 8 audited           3 another record, 15 the put of its audit message
 * 9 reincarnated      2 limit, 3 earlier incarnation
 * </pre>
 */
public final class RecordCodec {
    private static final int KIND = 1;
    private static final int SUBJECT = 2;
    private static final int CHANGE = 15;

    private static final int BODY = 1;
    private static final int NUMBERS_RESERVED = 2;
    private static final int DELIVERY_SET = 3;
    private static final int ATTEMPTED = 4;
    private static final int PREPARED = 5;
    private static final int FINISHED = 6;
    private static final int FORGOTTEN = 7;
    private static final int AUDITED = 8;
    private static final int REINCARNATED = 9;

    private RecordCodec() {}

    /** Returns the number of a body, which is stored but changes no state, or 0 if this is a {@link LogRecord}. */
    public static long bodyNumber(Fields fields) {
        return fields.number(KIND) == BODY ? fields.number(SUBJECT) : 0;
    }

    static FieldWriter startBody(long number) {
        return start(BODY, number);
    }

    public static byte[] encode(LogRecord record) {
        return write(record).finish();
    }

    public static LogRecord decode(Fields in) {
        long subject = in.number(SUBJECT);
        return switch (in.integer(KIND)) {
            case NUMBERS_RESERVED -> new NumbersReserved(subject);

            case ATTEMPTED -> new Attempted(new EntryId(subject, in.integer(3)), in.flag(4));
            case PREPARED -> {
                BranchId branch = new BranchId(in.integer(4), in.bytes(5), in.bytes(6));
                Optional<UUID> client = Optional.ofNullable(in.optionalText(8)).map(UUID::fromString);
                yield new Prepared(
                        subject, in.number(3), branch, in.text(7), client, in.all(CHANGE, ChangeCodec::read));
            }
            case FINISHED ->
                new Finished(subject, in.number(3), in.flag(4), in.flag(5), in.all(CHANGE, ChangeCodec::read));
            case FORGOTTEN -> new Forgotten(subject);
            case AUDITED -> decodeAudited(in);
            case REINCARNATED -> new Reincarnated(subject, UUID.fromString(in.text(3)));
            case DELIVERY_SET -> new DeliverySet(in.flag(3));
            default -> throw new IllegalArgumentException("record kind " + in.number(KIND) + " is unknown");
        };
    }

    private static Audited decodeAudited(Fields in) {
        Fields action = Fields.of(in.bytes(3));
        List<Change> changes = in.all(CHANGE, ChangeCodec::read);
        if (action.number(KIND) == AUDITED || changes.size() != 1 || !(changes.get(0) instanceof Change.Put entry)) {
            throw new IllegalArgumentException("an audited record needs one action and one put");
        }
        return new Audited(decode(action), entry);
    }

    private static FieldWriter write(LogRecord record) {
        if (record instanceof Finished finished) {
            FieldWriter out = start(FINISHED, finished.unit())
                    .number(3, finished.time())
                    .flag(4, finished.committed())
                    .flag(5, finished.forced());
            return withChanges(out, finished.changes());
        }
        if (record instanceof Prepared prepared) {
            FieldWriter out = start(PREPARED, prepared.unit())
                    .number(3, prepared.time())
                    .number(4, prepared.branch().getFormatId())
                    .bytes(5, prepared.branch().getGlobalTransactionId())
                    .bytes(6, prepared.branch().getBranchQualifier())
                    .text(7, prepared.owner());
            prepared.client().ifPresent(id -> out.text(8, id.toString()));
            return withChanges(out, prepared.changes());
        }
        if (record instanceof Attempted attempted) {
            return start(ATTEMPTED, attempted.entry().body())
                    .number(3, attempted.entry().copy())
                    .flag(4, attempted.alone());
        }

        if (record instanceof NumbersReserved reserved) {
            return start(NUMBERS_RESERVED, reserved.limit());
        }
        if (record instanceof Audited audited) {
            return withChanges(start(AUDITED, 0).bytes(3, encode(audited.action())), List.of(audited.entry()));
        }
        if (record instanceof Reincarnated reincarnated) {
            return start(REINCARNATED, reincarnated.limit())
                    .text(3, reincarnated.earlier().toString());
        }
        if (record instanceof DeliverySet delivery) {
            return start(DELIVERY_SET, 0).flag(3, delivery.paused());
        }
        return start(FORGOTTEN, ((Forgotten) record).unit());
    }

    private static FieldWriter start(int kind, long subject) {
        return new FieldWriter().number(KIND, kind).number(SUBJECT, subject);
    }

    private static FieldWriter withChanges(FieldWriter out, List<Change> changes) {
        for (Change change : changes) {
            if (change.persistent()) {
                out.nested(CHANGE, nested -> ChangeCodec.write(change, nested));
            }
        }
        return out;
    }
}
