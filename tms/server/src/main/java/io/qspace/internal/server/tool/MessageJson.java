package io.qspace.internal.server.tool;

import com.google.gson.JsonObject;
import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;

/** A message as {@code --json} shows it. A field that the message lacks is left out. */
public final class MessageJson {
    private MessageJson() {}

    public static JsonObject of(Delivery message) {
        Envelope envelope = message.envelope();
        JsonObject json = new JsonObject();
        json.addProperty("id", message.id().toString());
        json.addProperty("queue", message.queue());
        add(json, "topic", message.topic());
        json.addProperty("enqueuedAt", message.enqueuedAt().toString());
        json.addProperty("sender", message.sender());
        json.addProperty("deliveryCount", message.deliveryCount());
        json.addProperty("priority", envelope.priority());
        json.addProperty("persistent", envelope.isPersistent());
        json.addProperty("messageType", envelope.messageType());
        addUnlessZero(json, "feedback", envelope.feedback());
        addUnlessZero(json, "returnCode", envelope.returnCode());
        add(json, "correlationId", envelope.correlationId());
        addIf(json, "binaryCorrelationId", envelope.binaryCorrelationId().isPresent());
        addUnlessZero(json, "reports", envelope.reports().flags());
        add(json, "replyTo", envelope.replyTo());
        add(json, "replyPersistence", envelope.replyPersistence());
        add(json, "failTo", envelope.failTo());
        add(json, "type", envelope.type());
        add(json, "contentType", envelope.contentType());
        add(json, "groupId", envelope.groupId());
        addUnlessZero(json, "groupSequence", envelope.groupSequence());
        addIf(json, "lastInGroup", envelope.isLastInGroup());
        addIf(json, "segmentable", envelope.isSegmentable());
        addIf(json, "lastSegment", envelope.isLastSegment());
        envelope.segmentOffset().ifPresent(offset -> json.addProperty("segmentOffset", offset));
        add(json, "availableAt", envelope.availableAt());
        add(json, "expiresAt", envelope.expiresAt());
        addIf(json, "neverExpires", envelope.isNeverExpiring());
        json.add("properties", of(envelope.properties()));
        Optional.of(typesOf(envelope.properties()))
                .filter(types -> !types.isEmpty())
                .ifPresent(types -> json.add("propertyTypes", types));
        message.failure().ifPresent(failure -> json.add("failure", of(failure)));
        if (envelope.isText()) {
            json.addProperty("text", message.text());
        } else if (envelope.hasBody()) {
            json.addProperty("base64", Base64.getEncoder().encodeToString(message.bytes()));
        }
        return json;
    }

    private static JsonObject of(Map<String, Object> properties) {
        JsonObject json = new JsonObject();
        properties.forEach((name, value) -> {
            if (value instanceof Boolean truth) {
                json.addProperty(name, truth);
            } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
                json.addProperty(name, number);
            } else {
                json.addProperty(name, value.toString());
            }
        });
        return json;
    }

    /** JSON has one kind of number, and a consumer's getIntProperty refuses a long. */
    private static JsonObject typesOf(Map<String, Object> properties) {
        JsonObject json = new JsonObject();
        properties.forEach((name, value) -> {
            if (value instanceof Number && !(value instanceof Long)) {
                json.addProperty(name, value.getClass().getSimpleName());
            }
        });
        return json;
    }

    private static JsonObject of(Failure failure) {
        JsonObject json = new JsonObject();
        json.addProperty("kind", failure.kind().name());
        json.addProperty("messageId", failure.messageId().toString());
        json.addProperty("origin", failure.origin());
        json.addProperty("deliveryCount", failure.deliveryCount());
        json.addProperty("reasonCode", failure.reasonCode());
        json.addProperty("cause", failure.cause());
        return json;
    }

    private static void add(JsonObject json, String name, Optional<?> value) {
        value.ifPresent(present -> json.addProperty(name, present.toString()));
    }

    private static void addIf(JsonObject json, String name, boolean truth) {
        if (truth) {
            json.addProperty(name, true);
        }
    }

    private static void addUnlessZero(JsonObject json, String name, long value) {
        if (value != 0) {
            json.addProperty(name, value);
        }
    }
}
