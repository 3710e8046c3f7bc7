package io.qspace.internal.codec;

import static java.util.Map.entry;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Receipt;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.NativeDefinitions;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.QueueSettings;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.record.FieldCounts;
import io.qspace.internal.record.FieldWriter;
import io.qspace.internal.record.Fields;
import io.qspace.internal.record.MessageCodec;
import io.qspace.internal.record.StoredMessage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** The values that are not records. Messages travel as the log stores them. */
final class ValueCodecs {
    static final Codec<String> TEXT = Codec.of(FieldWriter::text, Fields::text);

    private static final Codec<Boolean> FLAG = Codec.of(FieldWriter::flag, Fields::flag);
    private static final Codec<Integer> INTEGER = Codec.<Integer>of(FieldWriter::number, Fields::integer);
    private static final Codec<Long> NUMBER = Codec.of(FieldWriter::number, Fields::number);
    private static final Codec<Duration> DURATION = Codec.nested(
            (out, duration) -> out.number(1, duration.getSeconds()).number(2, duration.getNano()),
            in -> Duration.ofSeconds(in.number(1), in.integer(2)));
    private static final Codec<List<Duration>> DURATIONS = DURATION.list();
    private static final Codec<Instant> INSTANT = Codec.nested(
            (out, instant) -> out.number(1, instant.getEpochSecond()).number(2, instant.getNano()),
            in -> Instant.ofEpochSecond(in.number(1), in.integer(2)));
    private static final Codec<UUID> UNIQUE_ID = Codec.nested(
            (out, id) -> out.number(1, id.getMostSignificantBits()).number(2, id.getLeastSignificantBits()),
            in -> new UUID(in.number(1), in.number(2)));
    private static final Codec<BranchId> BRANCH = Codec.nested(
            (out, id) -> out.number(1, id.getFormatId())
                    .bytes(2, id.getGlobalTransactionId())
                    .bytes(3, id.getBranchQualifier()),
            in -> new BranchId(in.integer(1), in.bytes(2), in.bytes(3)));
    private static final Codec<MessageId> MESSAGE_ID =
            Codec.of((out, tag, id) -> out.bytes(tag, id.toBytes()), (in, tag) -> MessageId.of(in.bytes(tag)));

    private static final Codec<Map<String, String>> ATTRIBUTES = Codec.of(
            (out, tag, map) -> map.forEach(
                    (name, value) -> out.nested(tag, pair -> pair.text(1, name).text(2, value))),
            (in, tag) -> {
                Map<String, String> map = new TreeMap<>();
                in.all(tag, pair -> entry(pair.text(1), pair.text(2)))
                        .forEach(pair -> map.put(pair.getKey(), pair.getValue()));
                return map;
            });
    private static final Codec<QueueDefinition> DEFINITION = Codec.nested(
            (out, settings) -> ATTRIBUTES.write(
                    out.text(1, settings.name()),
                    2,
                    NativeDefinitions.create(settings).attributes()),
            in -> NativeDefinitions.viewOf(
                    QueueSettings.of(new Definition(ObjectKind.LOCAL_QUEUE, in.text(1), ATTRIBUTES.read(in, 2)))));
    private static final Codec<StoredMessage> MESSAGE = Codec.of(
            (out, tag, message) -> {
                FieldCounts.requireOneCallFor(message.envelope());
                out.bytes(tag, MessageCodec.encode(0, message));
            },
            (in, tag) -> in.one(tag, MessageCodec::decodeMessage));

    private static final MessageId NO_ID_YET = MessageId.of(new byte[24]);

    static final Map<Class<?>, Codec<?>> BY_TYPE = Map.ofEntries(
            entry(boolean.class, FLAG),
            entry(Boolean.class, FLAG),
            entry(int.class, INTEGER),
            entry(Integer.class, INTEGER),
            entry(long.class, NUMBER),
            entry(Long.class, NUMBER),
            entry(String.class, TEXT),
            entry(byte[].class, Codec.<byte[]>of(FieldWriter::bytes, Fields::bytes)),
            entry(Duration.class, DURATION),
            entry(Instant.class, INSTANT),
            entry(UUID.class, UNIQUE_ID),
            entry(BranchId.class, BRANCH),
            entry(MessageId.class, MESSAGE_ID),
            entry(Map.class, ATTRIBUTES),
            entry(QueueDefinition.class, DEFINITION),
            entry(Envelope.class, Codec.nested(ValueCodecs::writeEnvelope, ValueCodecs::readEnvelope)),
            entry(Delivery.class, Codec.nested(ValueCodecs::writeDelivery, ValueCodecs::readDelivery)),
            entry(Receipt.class, Codec.nested(ValueCodecs::writeReceipt, ValueCodecs::readReceipt)),
            entry(Match.class, Codec.nested(ValueCodecs::writeMatch, ValueCodecs::readMatch)));

    private ValueCodecs() {}

    /** Adds what a sender may say and the log does not keep. */
    private static void writeEnvelope(FieldWriter out, Envelope envelope) {
        out.text(2, envelope.idempotencyKey().orElse(null))
                .flag(5, envelope.hasQueuePriority())
                .flag(6, envelope.isAtTop())
                .bytes(7, envelope.before().map(MessageId::toBytes).orElse(null));
        envelope.availableAfter().ifPresent(delay -> DURATIONS.write(out, 3, List.of(delay)));
        envelope.expiresAfter().ifPresent(life -> DURATIONS.write(out, 4, List.of(life)));
        MESSAGE.write(out, 1, new StoredMessage(NO_ID_YET, 0, "", envelope));
    }

    private static Envelope readEnvelope(Fields in) {
        Envelope envelope = MESSAGE.read(in, 1).envelope();
        String key = in.optionalText(2);
        List<Duration> delay = DURATIONS.read(in, 3);
        List<Duration> lifetime = DURATIONS.read(in, 4);
        byte[] before = in.optionalBytes(7);
        envelope = key == null ? envelope : envelope.onlyOnce(key);
        envelope = in.flag(5) ? envelope.queuePriority() : envelope;
        envelope = in.flag(6) ? envelope.atTop() : envelope;
        envelope = before == null ? envelope : envelope.before(MessageId.of(before));
        envelope = delay.isEmpty() ? envelope : envelope.availableAfter(delay.get(0));
        return lifetime.isEmpty() ? envelope : envelope.expiresAfter(lifetime.get(0));
    }

    private static void writeDelivery(FieldWriter out, Delivery delivery) {
        out.text(2, delivery.queue()).number(3, delivery.deliveryCount());
        delivery.failure().ifPresent(failure -> out.bytes(4, MessageCodec.encode(0, failure)));
        long enqueuedAt = delivery.enqueuedAt().toEpochMilli();
        MESSAGE.write(
                out,
                1,
                new StoredMessage(
                        delivery.id(),
                        enqueuedAt,
                        delivery.sender(),
                        delivery.envelope(),
                        delivery.topic().orElse(null)));
    }

    private static Delivery readDelivery(Fields in) {
        Delivery delivery = MESSAGE.read(in, 1).deliveredFrom(in.text(2)).withDeliveryCount(in.integer(3));
        return in.hasBytes(4) ? delivery.withFailure(in.one(4, MessageCodec::decodeNote)) : delivery;
    }

    private static void writeReceipt(FieldWriter out, Receipt receipt) {
        out.bytes(1, receipt.id().toBytes()).flag(3, receipt.isDuplicate());
        INSTANT.write(out, 2, receipt.enqueuedAt());
    }

    private static Receipt readReceipt(Fields in) {
        MessageId id = MessageId.of(in.bytes(1));
        Instant enqueuedAt = INSTANT.read(in, 2);
        return in.flag(3) ? Receipt.duplicateOf(id, enqueuedAt) : Receipt.of(id, enqueuedAt);
    }

    private static void writeMatch(FieldWriter out, Match match) {
        out.bytes(1, match.messageId().map(MessageId::toBytes).orElse(null))
                .text(2, match.correlationId().orElse(null))
                .text(3, match.selector().orElse(null))
                .text(4, match.groupId().orElse(null));
    }

    private static Match readMatch(Fields in) {
        byte[] messageId = in.optionalBytes(1);
        String correlationId = in.optionalText(2);
        String selector = in.optionalText(3);
        if (messageId != null) {
            return Match.messageId(MessageId.of(messageId));
        }
        if (correlationId != null) {
            return Match.correlationId(correlationId);
        }
        String groupId = in.optionalText(4);
        if (groupId != null) {
            return Match.groupId(groupId);
        }
        return selector != null ? Match.selector(selector) : Match.any();
    }
}
