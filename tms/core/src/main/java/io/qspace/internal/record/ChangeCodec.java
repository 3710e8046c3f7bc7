package io.qspace.internal.record;

import io.qspace.internal.record.Change.Park;
import io.qspace.internal.record.Change.Put;
import io.qspace.internal.record.Change.Remember;
import io.qspace.internal.record.Change.Retry;
import io.qspace.internal.record.Change.Take;

/** The fields of a change. A tag means the same in every kind that uses it. */
final class ChangeCodec {
    private static final int KIND = 1;
    private static final int BODY = 2;
    private static final int COPY = 3;
    private static final int QUEUE = 4;
    private static final int PRIORITY = 5;
    private static final int CORRELATION = 6;
    private static final int AVAILABLE_AT = 7;
    private static final int EXPIRES_AT = 8;
    private static final int NOTE = 9;
    private static final int FAILED = 10;
    private static final int EXCUSED = 11;
    private static final int SUSPECT = 12;
    private static final int KEY_HIGH = 13;
    private static final int KEY_LOW = 14;
    private static final int GROUP = 15;

    private static final int PUT = 1;
    private static final int TAKE = 2;
    private static final int RETRY = 3;
    private static final int PARK = 4;
    private static final int REMEMBER = 5;

    private ChangeCodec() {}

    static void write(Change change, FieldWriter out) {
        if (change instanceof Put put) {
            start(PUT, put.entry(), out)
                    .number(QUEUE, put.queue())
                    .number(PRIORITY, put.priority())
                    .number(CORRELATION, Integer.toUnsignedLong(put.correlation()))
                    .number(GROUP, Integer.toUnsignedLong(put.group()))
                    .number(AVAILABLE_AT, put.availableAt())
                    .number(EXPIRES_AT, put.expiresAt())
                    .number(NOTE, put.note());
        } else if (change instanceof Take take) {
            start(TAKE, take.entry(), out);
        } else if (change instanceof Retry retry) {
            start(RETRY, retry.entry(), out)
                    .number(AVAILABLE_AT, retry.availableAt())
                    .number(FAILED, retry.attempts().failed())
                    .number(EXCUSED, retry.attempts().excused())
                    .flag(SUSPECT, retry.attempts().suspect());
        } else if (change instanceof Park park) {
            start(PARK, park.entry(), out).number(QUEUE, park.queue()).number(NOTE, park.note());
        } else {
            Remember remember = (Remember) change;
            out.number(KIND, REMEMBER)
                    .number(BODY, remember.message())
                    .number(EXPIRES_AT, remember.until())
                    .number(KEY_HIGH, remember.key().high())
                    .number(KEY_LOW, remember.key().low());
        }
    }

    static Change read(Fields in) {
        EntryId entry = new EntryId(in.number(BODY), in.integer(COPY));
        return switch (in.integer(KIND)) {
            case PUT ->
                new Put(
                        entry,
                        in.number(QUEUE),
                        in.integer(PRIORITY),
                        (int) in.number(CORRELATION),
                        (int) in.number(GROUP),
                        in.number(AVAILABLE_AT),
                        in.number(EXPIRES_AT),
                        in.number(NOTE),
                        true);
            case TAKE -> new Take(entry, true);
            case RETRY -> {
                Attempts attempts = new Attempts(in.integer(FAILED), in.integer(EXCUSED), in.flag(SUSPECT));
                yield new Retry(entry, attempts, in.number(AVAILABLE_AT), true);
            }
            case PARK -> new Park(entry, in.number(QUEUE), in.number(NOTE), true);
            case REMEMBER ->
                new Remember(new KeyHash(in.number(KEY_HIGH), in.number(KEY_LOW)), entry.body(), in.number(EXPIRES_AT));
            default -> throw new IllegalArgumentException("change kind " + in.number(KIND) + " is unknown");
        };
    }

    private static FieldWriter start(int kind, EntryId entry, FieldWriter out) {
        return out.number(KIND, kind).number(BODY, entry.body()).number(COPY, entry.copy());
    }
}
