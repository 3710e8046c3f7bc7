package io.qspace.internal.server.web;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import io.qspace.api.MessageId;
import io.qspace.internal.port.BranchId;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Writes records for the page. Times and durations are milliseconds, and what is absent is left out. */
final class Json {
    private static final JsonSerializer<Object> AS_TEXT = (value, type, json) -> new JsonPrimitive(value.toString());
    private static final JsonSerializer<Instant> TIME = (time, type, json) -> new JsonPrimitive(time.toEpochMilli());
    private static final JsonSerializer<Duration> SPAN = (span, type, json) -> new JsonPrimitive(span.toMillis());
    private static final JsonSerializer<Optional<?>> PRESENT =
            (optional, type, json) -> json.serialize(optional.orElse(null));

    private static final Gson GSON = new GsonBuilder()
            .registerTypeAdapter(Instant.class, TIME)
            .registerTypeAdapter(Duration.class, SPAN)
            .registerTypeAdapter(Optional.class, PRESENT)
            .registerTypeAdapter(BranchId.class, AS_TEXT)
            .registerTypeAdapter(MessageId.class, AS_TEXT)
            .create();

    private Json() {}

    static String of(Object value) {
        return GSON.toJson(value);
    }
}
