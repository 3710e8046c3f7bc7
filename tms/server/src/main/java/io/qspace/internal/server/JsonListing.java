package io.qspace.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import java.util.regex.Pattern;

/** A JSON array, written as it grows. Each element is a whole line, so a comma comes before it and not after. */
final class JsonListing {
    private final Surroundings surroundings;
    private boolean started;

    JsonListing(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    void add(JsonObject element) {
        // JSON lets these controls stand for themselves, but a terminal obeys them.
        String text = Pattern.compile("[\\x7F-\\x9F]")
                .matcher(element.toString())
                .replaceAll(
                        control -> "\\\\u%04x".formatted((int) control.group().charAt(0)));
        surroundings.writeLine(((started ? "," : "[") + text).getBytes(UTF_8));
        started = true;
    }

    void finish() {
        surroundings.writeLine((started ? "]" : "[]").getBytes(UTF_8));
    }
}
