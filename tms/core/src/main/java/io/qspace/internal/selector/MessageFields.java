package io.qspace.internal.selector;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import io.qspace.api.Persistence;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A delivery's fields under their Jakarta Messaging names, so that selectors and receivers see the same values. */
public final class MessageFields {
    public static final String GROUP_ID = "JMSXGroupID";
    public static final String GROUP_SEQUENCE = "JMSXGroupSeq";
    public static final String LAST_IN_GROUP = "JMS_QSpace_LastInGroup";
    public static final String CONTENT_TYPE = "JMS_QSpace_ContentType";
    public static final String FAILURE_QUEUE = "JMS_QSpace_FailureQueue";
    public static final String RETURN_CODE = "JMS_QSpace_ReturnCode";
    public static final String REPLY_PERSISTENCE = "JMS_QSpace_ReplyPersistence";
    public static final String SEGMENT_OFFSET = "JMS_QSpace_SegmentOffset";
    public static final String LAST_SEGMENT = "JMS_QSpace_LastSegment";

    static final String CORRELATION_ID = "JMSCorrelationID";
    static final String MESSAGE_ID = "JMSMessageID";

    /** Reads one field; null if the message has none. */
    interface Field {
        @Nullable
        Object read(Delivery message);
    }

    private static final Map<String, Field> HEADERS = Map.of(
            CORRELATION_ID,
            message -> message.correlationId().orElse(null),
            MESSAGE_ID,
            message -> message.id().toString(),
            "JMSDeliveryMode",
            message -> message.envelope().isPersistent() ? "PERSISTENT" : "NON_PERSISTENT",
            "JMSPriority",
            message -> priority(message.envelope()),
            "JMSTimestamp",
            message -> message.enqueuedAt().toEpochMilli(),
            "JMSDeliveryTime",
            MessageFields::deliveryTime,
            "JMSExpiration",
            MessageFields::expiration,
            "JMSRedelivered",
            MessageFields::isRedelivered,
            "JMSType",
            message -> message.envelope().type().orElse(null));

    private static final Map<String, Field> DERIVED_PROPERTIES = derivedProperties();
    private static final Map<String, Field> IMPLIED_PROPERTIES = impliedProperties();

    private static final Pattern NUMBER = Pattern.compile("\\b(?=\\p{XDigit}*\\d)\\p{XDigit}++\\b");

    private MessageFields() {}

    /** Returns a cause with # for each decimal or hexadecimal number, which tell apart messages and seldom causes. */
    public static String patternOf(Failure failure) {
        String latest = failure.cause().split("\\. Before that: Failure\\[", 2)[0];
        return NUMBER.matcher(latest).replaceAll("#");
    }

    /** Returns the priority on the scale of 0 to 9. */
    public static int priority(Envelope envelope) {
        return (envelope.priority() - 1) / 10;
    }

    public static long deliveryTime(Delivery message) {
        return message.envelope().availableAt().orElse(message.enqueuedAt()).toEpochMilli();
    }

    /** Returns 0 for never. */
    public static long expiration(Delivery message) {
        return message.envelope().expiresAt().map(Instant::toEpochMilli).orElse(0L);
    }

    public static boolean isRedelivered(Delivery message) {
        return message.deliveryCount() > 1;
    }

    /** Returns a new map of the sender's properties and those that stand for other fields. */
    public static Map<String, Object> properties(Delivery message) {
        Map<String, Object> properties = new LinkedHashMap<>(message.envelope().properties());
        DERIVED_PROPERTIES.forEach((name, field) -> properties.compute(name, (key, given) -> field.read(message)));
        return properties;
    }

    /** Tells whether a property stands for another field, so that a sender's property of that name is never seen. */
    public static boolean isDerived(String property) {
        return DERIVED_PROPERTIES.containsKey(property);
    }

    /**
     * Returns what a property reads as when {@link #properties} does not list it, or null. Every message has these values,
     * and they would be wrong on a reply that copied them.
     */
    public static @Nullable Object implied(String property, Delivery message) {
        Field field = IMPLIED_PROPERTIES.get(property);
        return field == null ? null : field.read(message);
    }

    static Field named(String name) {
        Field derived = HEADERS.getOrDefault(name, DERIVED_PROPERTIES.get(name));
        Field listed = derived != null
                ? derived
                : message -> message.envelope().properties().get(name);
        Field implied = IMPLIED_PROPERTIES.get(name);
        if (implied == null) {
            return listed;
        }
        return message -> {
            Object value = listed.read(message);
            return value != null ? value : implied.read(message);
        };
    }

    private static Map<String, Field> derivedProperties() {
        Map<String, Field> fields = new LinkedHashMap<>();
        fields.put("JMSXDeliveryCount", Delivery::deliveryCount);
        fields.put("JMSXUserID", message -> message.sender().isEmpty() ? null : message.sender());
        fields.put(GROUP_ID, message -> message.envelope().groupId().orElse(null));
        fields.put(
                GROUP_SEQUENCE,
                message -> IbmFields.unlessZero(message.envelope().groupSequence()));
        fields.put(LAST_IN_GROUP, message -> message.envelope().isLastInGroup() ? Boolean.TRUE : null);
        fields.put(CONTENT_TYPE, message -> message.envelope().contentType().orElse(null));
        fields.put(FAILURE_QUEUE, message -> message.envelope().failTo().orElse(null));
        fields.put(RETURN_CODE, MessageFields::returnCode);
        fields.put(
                REPLY_PERSISTENCE,
                message -> message.envelope()
                        .replyPersistence()
                        .map(Persistence::name)
                        .orElse(null));
        fields.put(SEGMENT_OFFSET, MessageFields::segmentOffset);
        fields.put(LAST_SEGMENT, message -> message.envelope().isLastSegment() ? Boolean.TRUE : null);
        fields.put("JMS_QSpace_FailureKind", ofFailure(failure -> failure.kind().name()));
        fields.put(
                "JMS_QSpace_FailureMessageID",
                ofFailure(failure -> failure.messageId().toString()));
        fields.put("JMS_QSpace_FailureOrigin", ofFailure(Failure::origin));
        fields.put("JMS_QSpace_FailureDeliveryCount", ofFailure(Failure::deliveryCount));
        fields.put("JMS_QSpace_FailureCause", ofFailure(Failure::cause));
        fields.put("JMS_QSpace_FailureReasonCode", ofFailure(Failure::reasonCode));
        fields.putAll(IbmFields.derived());
        return fields;
    }

    private static Map<String, Field> impliedProperties() {
        Map<String, Field> fields = new HashMap<>(IbmFields.implied());
        fields.put(RETURN_CODE, message -> message.envelope().returnCode());
        fields.put(GROUP_SEQUENCE, MessageFields::unnumberedSequence);
        fields.put("JMS_QSpace_FailurePattern", ofFailure(MessageFields::patternOf));
        return fields;
    }

    /** As in ActiveMQ, a member of a group that has no number reads as 0, or as -1 if it ends the group. */
    private static @Nullable Integer unnumberedSequence(Delivery message) {
        if (message.envelope().isLastInGroup()) {
            return -1;
        }
        return message.envelope().groupId().isPresent() ? 0 : null;
    }

    private static @Nullable Long returnCode(Delivery message) {
        long code = message.envelope().returnCode();
        return code == 0 ? null : code;
    }

    private static @Nullable Long segmentOffset(Delivery message) {
        OptionalLong offset = message.envelope().segmentOffset();
        return offset.isPresent() ? offset.getAsLong() : null;
    }

    private static Field ofFailure(Function<Failure, Object> part) {
        return message -> message.failure().map(part).orElse(null);
    }
}
