package io.qspace.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import io.qspace.api.Delivery;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.server.tool.MessageJson;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.time.DateTimeException;
import java.util.Optional;

/** Reads a JSON array of messages as {@link MessageJson} writes them, one at a time. */
final class MessageInput {
    private final JsonReader reader;
    private long number;
    private int lastSize;

    MessageInput(InputStream input) {
        reader = new JsonReader(new InputStreamReader(input, UTF_8.newDecoder()));
    }

    /** Returns nothing after the array's end, which must also be the input's. */
    Optional<Delivery> next() throws IOException {
        try {
            if (number++ == 0) {
                reader.beginArray();
            }
            if (reader.hasNext()) {
                JsonObject json = JsonParser.parseReader(reader).getAsJsonObject();
                lastSize = json.toString().length();
                return Optional.of(new MessageFromJson(json).read());
            }
            reader.endArray();
            if (reader.peek() != JsonToken.END_DOCUMENT) {
                throw new IllegalStateException("something follows the array");
            }
            return Optional.empty();
        } catch (CharacterCodingException e) {
            throw invalid("it is not UTF-8 text", e);
        } catch (MalformedJsonException
                | EOFException
                | JsonParseException
                | IllegalStateException
                | IllegalArgumentException
                | DateTimeException
                | QSpaceException e) {
            throw invalid(String.valueOf(e.getMessage()).lines().findFirst().orElse(""), e);
        }
    }

    /** Returns roughly the bytes of the last message. */
    int lastSize() {
        return lastSize;
    }

    private QSpaceException invalid(String problem, Exception cause) {
        return new QSpaceException(
                Reason.INVALID_ARGUMENT,
                "Message %d of the input cannot be read: %s; give one JSON array, as qspace export prints it"
                        .formatted(number, problem.substring(0, Math.min(problem.length(), 200))),
                cause);
    }
}
