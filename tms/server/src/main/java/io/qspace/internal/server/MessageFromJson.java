package io.qspace.internal.server;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import io.qspace.api.MessageId;
import io.qspace.api.Persistence;
import io.qspace.api.Reports;
import io.qspace.internal.server.tool.MessageJson;
import io.qspace.internal.server.tool.Text;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/** Undoes {@link MessageJson}. It takes each field out as it reads it, so that a mistyped one is refused and not lost. */
final class MessageFromJson {
    private final JsonObject json;
    private Envelope envelope = Envelope.empty();

    MessageFromJson(JsonObject json) {
        this.json = json;
    }

    Delivery read() {
        set("text", (any, text) -> Envelope.text(text));
        if (!envelope.hasBody()) {
            set("base64", (any, text) -> Envelope.bytes(Base64.getDecoder().decode(text)));
        }
        readHeader();
        readGrouping();
        readProperties();
        json.remove("queue");
        json.remove("deliveryCount");
        Delivery plain = Delivery.of("", envelope)
                .withId(MessageId.parse(require(json, "id")))
                .withEnqueuedAt(Instant.parse(require(json, "enqueuedAt")))
                .withSender(require(json, "sender"));
        Delivery published = take(json, "topic").map(plain::withTopic).orElse(plain);
        Delivery message = json.has("failure") ? published.withFailure(failureOf(takeObject("failure"))) : published;
        requireEmpty(json);
        return message;
    }

    private void readHeader() {
        set("priority", (given, text) -> given.priority(Integer.parseInt(text)));
        set("persistent", (given, text) -> truthOf(text) ? given : given.nonPersistent());
        set("messageType", (given, text) -> given.messageType(Integer.parseInt(text)));
        set("feedback", (given, text) -> given.feedback(Integer.parseInt(text)));
        set("returnCode", (given, text) -> given.returnCode(Long.parseLong(text)));
        set("reports", (given, text) -> given.reports(Reports.ofFlags(Integer.parseInt(text))));
        set("correlationId", Envelope::correlationId);
        set("binaryCorrelationId", (given, text) -> truthOf(text) ? given.correlationId(binaryOf(given)) : given);
        set("replyTo", Envelope::replyTo);
        set("replyPersistence", (given, text) -> given.replyPersistence(Persistence.valueOf(text)));
        set("failTo", Envelope::failTo);
        set("type", Envelope::type);
        set("contentType", Envelope::contentType);
        set("availableAt", (given, text) -> given.availableAt(Instant.parse(text)));
        set("expiresAt", (given, text) -> given.expiresAt(Instant.parse(text)));
        set("neverExpires", (given, text) -> truthOf(text) ? given.neverExpires() : given);
    }

    private void readGrouping() {
        set("groupId", Envelope::groupId);
        set("groupSequence", (given, text) -> given.groupSequence(Integer.parseInt(text)));
        set("lastInGroup", (given, text) -> truthOf(text) ? given.lastInGroup() : given);
        set("segmentable", (given, text) -> truthOf(text) ? given.segmentable() : given);
        boolean last =
                take(json, "lastSegment").filter(MessageFromJson::truthOf).isPresent();
        set("segmentOffset", (given, text) -> given.segment(Long.parseLong(text), last));
    }

    private void readProperties() {
        JsonObject types = takeObject("propertyTypes");
        Map<String, Object> properties = new LinkedHashMap<>();
        for (Map.Entry<String, JsonElement> each : takeObject("properties").entrySet()) {
            JsonPrimitive value = primitiveOf(each.getKey(), each.getValue());
            String type = take(types, each.getKey())
                    .orElse(value.isBoolean() ? "Boolean" : value.isNumber() ? "Long" : "String");
            properties.put(each.getKey(), valueOf(type, value.getAsString()));
        }
        envelope = envelope.properties(properties);
    }

    private static Object valueOf(String type, String text) {
        return switch (type) {
            case "String" -> text;
            case "Boolean" -> truthOf(text);
            case "Byte" -> Byte.valueOf(text);
            case "Short" -> Short.valueOf(text);
            case "Integer" -> Integer.valueOf(text);
            case "Long" -> Long.valueOf(text);
            case "Float" -> Float.valueOf(text);
            case "Double" -> Double.valueOf(text);
            default -> throw new IllegalArgumentException(Text.quoted(type) + " is no type of property");
        };
    }

    private static Failure failureOf(JsonObject json) {
        Failure failure = Failure.of(
                        Failure.Kind.valueOf(require(json, "kind")),
                        MessageId.parse(require(json, "messageId")),
                        require(json, "origin"),
                        Integer.parseInt(require(json, "deliveryCount")),
                        require(json, "cause"))
                .withReasonCode(Integer.parseInt(require(json, "reasonCode")));
        requireEmpty(json);
        return failure;
    }

    private static byte[] binaryOf(Envelope envelope) {
        return HexFormat.of().parseHex(envelope.correlationId().orElse("").replaceFirst("^ID:", ""));
    }

    private static boolean truthOf(String text) {
        if (!text.equals("true") && !text.equals("false")) {
            throw new IllegalArgumentException(Text.quoted(text) + " is neither true nor false");
        }
        return text.equals("true");
    }

    private void set(String field, BiFunction<Envelope, String, Envelope> setter) {
        take(json, field).ifPresent(text -> envelope = setter.apply(envelope, text));
    }

    private JsonObject takeObject(String field) {
        return json.has(field) ? json.remove(field).getAsJsonObject() : new JsonObject();
    }

    private static Optional<String> take(JsonObject json, String field) {
        return Optional.ofNullable(json.remove(field))
                .map(value -> primitiveOf(field, value).getAsString());
    }

    private static String require(JsonObject json, String field) {
        return take(json, field).orElseThrow(() -> new IllegalArgumentException("it has no " + field));
    }

    private static JsonPrimitive primitiveOf(String field, JsonElement value) {
        if (!value.isJsonPrimitive()) {
            throw new IllegalArgumentException(Text.quoted(field) + " is no text, number or boolean");
        }
        return value.getAsJsonPrimitive();
    }

    private static void requireEmpty(JsonObject json) {
        if (!json.isEmpty()) {
            throw new IllegalArgumentException("it cannot have " + Text.quoted(String.join(", ", json.keySet())));
        }
    }
}
