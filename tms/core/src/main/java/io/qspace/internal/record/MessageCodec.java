package io.qspace.internal.record;

import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import io.qspace.api.MessageId;
import io.qspace.api.MessageTypes;
import io.qspace.api.Persistence;
import io.qspace.api.Reports;
import io.qspace.internal.port.Transit;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The fields of a body record, which holds either a message or a note about a failure. */
public final class MessageCodec {
    private static final int ID = 3;
    private static final int ENQUEUED_AT = 4;
    private static final int SENDER = 5;
    private static final int PRIORITY = 6;
    private static final int PERSISTENCE = 7;
    private static final int TEXT_CORRELATION_ID = 8;
    private static final int BINARY_CORRELATION_ID = 9;
    private static final int REPLY_TO = 10;
    private static final int FAIL_TO = 11;
    private static final int AVAILABLE_AT = 12;
    private static final int EXPIRES_AT = 13;
    private static final int CONTENT_TYPE = 14;
    private static final int TYPE = 15;
    private static final int GROUP_ID = 16;
    private static final int GROUP_SEQUENCE = 17;
    private static final int LAST_IN_GROUP = 18;
    private static final int PROPERTY = 19;
    private static final int TEXT_BODY = 20;
    private static final int BINARY_BODY = 21;

    private static final int FAILURE_KIND = 22;
    private static final int FAILURE_ORIGIN = 23;
    private static final int FAILURE_DELIVERIES = 24;
    private static final int FAILURE_CAUSE = 25;
    private static final int FAILURE_REASON_CODE = 26;
    private static final int TOPIC = 27;
    private static final int MESSAGE_TYPE = 28;
    private static final int FEEDBACK = 29;
    private static final int REPORTS = 30;
    private static final int RETURN_CODE = 31;
    private static final int REPLY_PERSISTENCE = 32;
    private static final int NEVER_EXPIRES = 33;
    private static final int SEGMENTABLE = 34;
    private static final int SEGMENT_OFFSET_PLUS_1 = 35;
    private static final int LAST_SEGMENT = 36;
    private static final int TRANSIT = 37;

    /** A persistence is stored as its index here; a reply's, as that plus one. */
    private static final List<Persistence> PERSISTENCES =
            List.of(Persistence.PERSISTENT, Persistence.NON_PERSISTENT, Persistence.QUEUE_DEFAULT);

    /** A kind is stored as its index here. */
    private static final List<Failure.Kind> FAILURE_KINDS =
            List.of(Failure.Kind.PARKED, Failure.Kind.REJECTED, Failure.Kind.UNDELIVERABLE);

    private MessageCodec() {}

    public static byte[] encode(long number, StoredMessage message) {
        Envelope envelope = message.envelope();
        FieldWriter out = RecordCodec.startBody(number)
                .bytes(ID, message.id().toBytes())
                .number(ENQUEUED_AT, message.enqueuedAt())
                .text(SENDER, message.sender())
                .number(PRIORITY, envelope.priority())
                .number(PERSISTENCE, PERSISTENCES.indexOf(envelope.persistence()))
                .text(REPLY_TO, envelope.replyTo().orElse(null))
                .text(FAIL_TO, envelope.failTo().orElse(null))
                .number(
                        AVAILABLE_AT,
                        envelope.availableAt().map(Instant::toEpochMilli).orElse(0L))
                .number(
                        EXPIRES_AT,
                        envelope.expiresAt().map(Instant::toEpochMilli).orElse(0L))
                .text(CONTENT_TYPE, envelope.contentType().orElse(null))
                .text(TYPE, envelope.type().orElse(null))
                .text(GROUP_ID, envelope.groupId().orElse(null))
                .number(GROUP_SEQUENCE, envelope.groupSequence())
                .flag(LAST_IN_GROUP, envelope.isLastInGroup())
                .text(TOPIC, message.topic());
        writeOptions(envelope, out);
        Transit transit = message.transit();
        if (transit != null) {
            out.nested(TRANSIT, nested -> ChannelCodec.write(transit, nested));
        }
        envelope.binaryCorrelationId()
                .ifPresentOrElse(
                        id -> out.bytes(BINARY_CORRELATION_ID, id),
                        () -> out.text(
                                TEXT_CORRELATION_ID, envelope.correlationId().orElse(null)));
        envelope.properties()
                .forEach((name, value) -> out.nested(PROPERTY, nested -> PropertyCodec.write(name, value, nested)));
        return envelope.hasBody()
                ? out.finishWith(envelope.isText() ? TEXT_BODY : BINARY_BODY, envelope.body())
                : out.finish();
    }

    public static Optional<Transit> decodeTransit(Fields in) {
        return in.all(TRANSIT, ChannelCodec::transit).stream().findFirst();
    }

    /** Leaves out the transmission header, which only channels want. */
    public static StoredMessage decodeMessage(Fields in) {
        Envelope envelope = body(in).priority(in.integer(PRIORITY));
        envelope = in.flag(PERSISTENCE) ? envelope.persistence(at(PERSISTENCES, in.integer(PERSISTENCE))) : envelope;
        envelope = set(envelope, in.optionalText(TEXT_CORRELATION_ID), Envelope::correlationId);
        envelope = set(envelope, in.optionalBytes(BINARY_CORRELATION_ID), Envelope::correlationId);
        envelope = set(envelope, in.optionalText(REPLY_TO), Envelope::replyTo);
        envelope = set(envelope, in.optionalText(FAIL_TO), Envelope::failTo);
        envelope = set(envelope, time(in, AVAILABLE_AT), Envelope::availableAt);
        envelope = set(envelope, time(in, EXPIRES_AT), Envelope::expiresAt);
        envelope = set(envelope, in.optionalText(CONTENT_TYPE), Envelope::contentType);
        envelope = set(envelope, in.optionalText(TYPE), Envelope::type);
        envelope = set(envelope, in.optionalText(GROUP_ID), Envelope::groupId);
        envelope = in.flag(GROUP_SEQUENCE) ? envelope.groupSequence(in.integer(GROUP_SEQUENCE)) : envelope;
        envelope = in.flag(LAST_IN_GROUP) ? envelope.lastInGroup() : envelope;
        envelope = set(envelope, properties(in), Envelope::properties);
        return new StoredMessage(
                MessageId.of(in.bytes(ID)),
                in.number(ENQUEUED_AT),
                in.text(SENDER),
                readOptions(envelope, in),
                in.optionalText(TOPIC));
    }

    public static byte[] encode(long number, Failure note) {
        return RecordCodec.startBody(number)
                .bytes(ID, note.messageId().toBytes())
                .number(FAILURE_KIND, FAILURE_KINDS.indexOf(note.kind()))
                .text(FAILURE_ORIGIN, note.origin())
                .number(FAILURE_DELIVERIES, note.deliveryCount())
                .text(FAILURE_CAUSE, note.cause())
                .number(FAILURE_REASON_CODE, note.reasonCode())
                .finish();
    }

    public static boolean isNote(Fields in) {
        return in.buffer(FAILURE_ORIGIN) != null;
    }

    public static Failure decodeNote(Fields in) {
        return Failure.of(
                        at(FAILURE_KINDS, in.integer(FAILURE_KIND)),
                        MessageId.of(in.bytes(ID)),
                        in.text(FAILURE_ORIGIN),
                        in.integer(FAILURE_DELIVERIES),
                        in.text(FAILURE_CAUSE))
                .withReasonCode(in.integer(FAILURE_REASON_CODE));
    }

    /** Writes what few messages have. */
    private static void writeOptions(Envelope envelope, FieldWriter out) {
        int impliedType = envelope.replyTo().isPresent() ? MessageTypes.REQUEST : MessageTypes.DATAGRAM;
        out.number(MESSAGE_TYPE, envelope.messageType() == impliedType ? 0 : envelope.messageType())
                .number(FEEDBACK, envelope.feedback())
                .number(REPORTS, envelope.reports().flags())
                .number(RETURN_CODE, envelope.returnCode())
                .number(
                        REPLY_PERSISTENCE,
                        envelope.replyPersistence().map(PERSISTENCES::indexOf).orElse(-1) + 1L)
                .flag(NEVER_EXPIRES, envelope.isNeverExpiring())
                .flag(SEGMENTABLE, envelope.isSegmentable())
                .number(SEGMENT_OFFSET_PLUS_1, envelope.segmentOffset().orElse(-1) + 1)
                .flag(LAST_SEGMENT, envelope.isLastSegment());
    }

    private static Envelope readOptions(Envelope given, Fields in) {
        Envelope envelope = in.flag(MESSAGE_TYPE) ? given.messageType(in.integer(MESSAGE_TYPE)) : given;
        envelope = in.flag(FEEDBACK) ? envelope.feedback(in.integer(FEEDBACK)) : envelope;
        envelope = in.flag(REPORTS) ? envelope.reports(Reports.ofFlags(in.integer(REPORTS))) : envelope;
        envelope = in.flag(RETURN_CODE) ? envelope.returnCode(in.number(RETURN_CODE)) : envelope;
        envelope = in.flag(NEVER_EXPIRES) ? envelope.neverExpires() : envelope;
        envelope = in.flag(SEGMENTABLE) ? envelope.segmentable() : envelope;
        if (in.flag(REPLY_PERSISTENCE)) {
            envelope = envelope.replyPersistence(at(PERSISTENCES, in.integer(REPLY_PERSISTENCE) - 1));
        }
        return in.flag(SEGMENT_OFFSET_PLUS_1)
                ? envelope.segment(in.number(SEGMENT_OFFSET_PLUS_1) - 1, in.flag(LAST_SEGMENT))
                : envelope;
    }

    static <T> T at(List<T> constants, int index) {
        if (index < 0 || index >= constants.size()) {
            throw new IllegalArgumentException("none of " + constants + " has the number " + index);
        }
        return constants.get(index);
    }

    private static Envelope body(Fields in) {
        String text = in.optionalText(TEXT_BODY);
        if (text != null) {
            return Envelope.text(text);
        }
        ByteBuffer bytes = in.buffer(BINARY_BODY);
        return bytes == null ? Envelope.empty() : Envelope.bytes(bytes);
    }

    private static @Nullable Map<String, Object> properties(Fields in) {
        Map<String, Object> properties = new LinkedHashMap<>();
        in.all(PROPERTY, PropertyCodec::read).forEach(each -> properties.put(each.getKey(), each.getValue()));
        return properties.isEmpty() ? null : properties;
    }

    private static @Nullable Instant time(Fields in, int tag) {
        return in.flag(tag) ? Instant.ofEpochMilli(in.number(tag)) : null;
    }

    private static <T> Envelope set(Envelope envelope, @Nullable T value, BiFunction<Envelope, T, Envelope> setter) {
        return value == null ? envelope : setter.apply(envelope, value);
    }
}
