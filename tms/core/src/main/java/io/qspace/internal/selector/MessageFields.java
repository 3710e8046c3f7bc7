package io.qspace.internal.selector;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A delivery's fields under their Jakarta Messaging names, so that selectors and receivers see the same values. */
public final class MessageFields {
    public static final String GROUP_ID = "JMSXGroupID";
    public static final String GROUP_SEQUENCE = "JMSXGroupSeq";
    public static final String LAST_IN_GROUP = "JMS_QSpace_LastInGroup";
    public static final String CONTENT_TYPE = "JMS_QSpace_ContentType";
    public static final String FAILURE_QUEUE = "JMS_QSpace_FailureQueue";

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
            "JMSType",
            message -> message.envelope().type().orElse(null));

    private static final Map<String, Field> DERIVED_PROPERTIES = derivedProperties();

    private MessageFields() {}

    /** Returns the priority on the scale of 0 to 9. */
    public static int priority(Envelope envelope) {
        return (envelope.priority() - 1) / 10;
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

    static Field named(String name) {
        Field field = HEADERS.getOrDefault(name, DERIVED_PROPERTIES.get(name));
        return field != null
                ? field
                : message -> message.envelope().properties().get(name);
    }

    private static Map<String, Field> derivedProperties() {
        Map<String, Field> fields = new LinkedHashMap<>();
        fields.put("JMSXDeliveryCount", Delivery::deliveryCount);
        fields.put("JMSXUserID", message -> message.sender().isEmpty() ? null : message.sender());
        fields.put(GROUP_ID, message -> message.envelope().groupId().orElse(null));
        fields.put(GROUP_SEQUENCE, MessageFields::groupSequence);
        fields.put(LAST_IN_GROUP, message -> message.envelope().isLastInGroup() ? Boolean.TRUE : null);
        fields.put(CONTENT_TYPE, message -> message.envelope().contentType().orElse(null));
        fields.put(FAILURE_QUEUE, message -> message.envelope().failTo().orElse(null));
        fields.put("JMS_QSpace_FailureKind", ofFailure(failure -> failure.kind().name()));
        fields.put(
                "JMS_QSpace_FailureMessageID",
                ofFailure(failure -> failure.messageId().toString()));
        fields.put("JMS_QSpace_FailureOrigin", ofFailure(Failure::origin));
        fields.put("JMS_QSpace_FailureDeliveryCount", ofFailure(Failure::deliveryCount));
        fields.put("JMS_QSpace_FailureCause", ofFailure(Failure::cause));
        return fields;
    }

    private static @Nullable Integer groupSequence(Delivery message) {
        int sequence = message.envelope().groupSequence();
        return sequence == 0 ? null : sequence;
    }

    private static Field ofFailure(Function<Failure, Object> part) {
        return message -> message.failure().map(part).orElse(null);
    }
}
