package io.qspace.internal.record;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.record.Change.Alter;
import io.qspace.internal.record.Change.Define;
import io.qspace.internal.record.Change.Delete;
import io.qspace.internal.record.Change.Move;
import io.qspace.internal.record.Change.Park;
import io.qspace.internal.record.Change.Put;
import io.qspace.internal.record.Change.Remember;
import io.qspace.internal.record.Change.Retry;
import io.qspace.internal.record.Change.Take;
import io.qspace.internal.record.Change.Terms;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** The fields of a change. A tag means the same in every kind that uses it. */
final class ChangeCodec {
    private static final int KIND = 1;
    private static final int BODY = 2;
    private static final int COPY = 3;
    private static final int OBJECT = 4;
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
    private static final int BEFORE = 16;
    private static final int TRAITS = 17;
    private static final int HOLDS_GROUP = 18;
    private static final int OBJECT_KIND = 19;
    private static final int NAME = 20;
    private static final int ATTRIBUTE = 21;
    private static final int VALUE = 22;
    private static final int CHANNEL = 23;

    private static final int PUT = 1;
    private static final int TAKE = 2;
    private static final int RETRY = 3;
    private static final int PARK = 4;
    private static final int REMEMBER = 5;
    private static final int MOVE = 6;
    private static final int DEFINE = 7;
    private static final int ALTER = 8;
    private static final int DELETE = 9;
    private static final int REACH = 10;
    private static final int STAND = 11;

    private ChangeCodec() {}

    static void write(Change change, FieldWriter out) {
        if (change instanceof Put put) {
            write(put.terms(), start(PUT, put.entry(), out))
                    .number(OBJECT, put.queue())
                    .number(CORRELATION, Integer.toUnsignedLong(put.correlation()))
                    .number(GROUP, Integer.toUnsignedLong(put.group()))
                    .number(NOTE, put.note())
                    .number(BEFORE, put.before())
                    .number(TRAITS, put.traits());
        } else if (change instanceof Take take) {
            start(TAKE, take.entry(), out);
        } else if (change instanceof Retry retry) {
            start(RETRY, retry.entry(), out)
                    .number(AVAILABLE_AT, retry.availableAt())
                    .number(FAILED, retry.attempts().failed())
                    .number(EXCUSED, retry.attempts().excused())
                    .flag(SUSPECT, retry.attempts().suspect());
        } else if (change instanceof Park park) {
            start(PARK, park.entry(), out)
                    .number(OBJECT, park.queue())
                    .number(NOTE, park.note())
                    .flag(HOLDS_GROUP, park.holdsGroup());
        } else if (change instanceof Move move) {
            write(move.terms(), start(MOVE, move.entry(), out)).number(OBJECT, move.queue());
        } else if (change instanceof Define define) {
            write(define.definition().attributes(), out.number(KIND, DEFINE))
                    .number(OBJECT, define.object())
                    .text(OBJECT_KIND, define.definition().kind().keyword())
                    .text(NAME, define.definition().name());
        } else if (change instanceof Alter alter) {
            write(alter.attributes(), out.number(KIND, ALTER)).number(OBJECT, alter.object());
        } else if (change instanceof Delete delete) {
            out.number(KIND, DELETE).number(OBJECT, delete.object());
        } else if (change instanceof Change.Reach reach) {
            out.number(KIND, REACH).nested(CHANNEL, nested -> ChannelCodec.write(reach.position(), nested));
        } else if (change instanceof Change.Stand stand) {
            out.number(KIND, STAND).nested(CHANNEL, nested -> ChannelCodec.write(stand.standing(), nested));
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
        long object = in.number(OBJECT);
        return switch (in.integer(KIND)) {
            case PUT ->
                new Put(
                        entry,
                        object,
                        terms(in),
                        (int) in.number(CORRELATION),
                        (int) in.number(GROUP),
                        in.number(NOTE),
                        in.number(BEFORE),
                        in.integer(TRAITS),
                        true);
            case TAKE -> new Take(entry, true);
            case RETRY -> {
                Attempts attempts = new Attempts(in.integer(FAILED), in.integer(EXCUSED), in.flag(SUSPECT));
                yield new Retry(entry, attempts, in.number(AVAILABLE_AT), true);
            }
            case PARK -> new Park(entry, object, in.number(NOTE), in.flag(HOLDS_GROUP), true);
            case REMEMBER ->
                new Remember(new KeyHash(in.number(KEY_HIGH), in.number(KEY_LOW)), entry.body(), in.number(EXPIRES_AT));
            case MOVE -> new Move(entry, object, terms(in), true);
            case DEFINE -> new Define(object, new Definition(objectKind(in), in.text(NAME), attributes(in)), true);
            case ALTER -> new Alter(object, attributes(in), true);
            case DELETE -> new Delete(object, true);
            case REACH -> new Change.Reach(ChannelCodec.position(Fields.of(in.bytes(CHANNEL))));
            case STAND -> new Change.Stand(ChannelCodec.standing(Fields.of(in.bytes(CHANNEL))));
            default -> throw new IllegalArgumentException("change kind " + in.number(KIND) + " is unknown");
        };
    }

    private static FieldWriter start(int kind, EntryId entry, FieldWriter out) {
        return out.number(KIND, kind).number(BODY, entry.body()).number(COPY, entry.copy());
    }

    private static FieldWriter write(Terms terms, FieldWriter out) {
        return out.number(PRIORITY, terms.priority())
                .number(AVAILABLE_AT, terms.availableAt())
                .number(EXPIRES_AT, terms.expiresAt());
    }

    private static Terms terms(Fields in) {
        return new Terms(in.integer(PRIORITY), in.number(AVAILABLE_AT), in.number(EXPIRES_AT));
    }

    private static FieldWriter write(Map<String, String> attributes, FieldWriter out) {
        new TreeMap<>(attributes)
                .forEach((name, value) ->
                        out.nested(ATTRIBUTE, pair -> pair.text(NAME, name).text(VALUE, value)));
        return out;
    }

    private static Map<String, String> attributes(Fields in) {
        Map<String, String> attributes = new TreeMap<>();
        in.all(ATTRIBUTE, Function.identity()).forEach(pair -> attributes.put(pair.text(NAME), pair.text(VALUE)));
        return attributes;
    }

    private static ObjectKind objectKind(Fields in) {
        return ObjectKind.withKeyword(in.text(OBJECT_KIND))
                .orElseThrow(() -> new IllegalArgumentException("an object's kind is unknown"));
    }
}
