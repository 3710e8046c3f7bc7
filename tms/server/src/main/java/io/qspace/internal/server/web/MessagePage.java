package io.qspace.internal.server.web;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import io.qspace.api.Delivery;
import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.server.tool.MessageJson;
import io.qspace.internal.server.web.Exchange.Form;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Some of a queue's available messages, in its order, each with no more than the start of its body. */
record MessagePage(List<JsonObject> messages, boolean more, int pageSize) {
    static final int SIZE = 20;
    static final int LONGEST_BODY = 16 * 1024;

    static MessagePage of(SpaceSession session, Form form) {
        String skip = form.optional("skip").orElse("0");
        if (!skip.matches("\\d{1,5}")) {
            throw new Rebuff(HTTP_BAD_REQUEST, "A page can start 0 to 99,999 messages in; search to go further");
        }
        try (QueueReader browser = session.openBrowser(form.required("queue"), matchIn(form))) {
            List<JsonObject> messages = Stream.generate(browser::browse)
                    .takeWhile(Optional::isPresent)
                    .skip(Integer.parseInt(skip))
                    .limit(SIZE)
                    .map(message -> jsonOf(message.orElseThrow()))
                    .toList();
            return new MessagePage(messages, browser.browse().isPresent(), SIZE);
        }
    }

    private static Match matchIn(Form form) {
        return form.optional("selector")
                .map(Match::selector)
                .or(() -> form.optional("correlationId").map(Match::correlationId))
                .or(() -> form.optional("messageId").map(MessageId::parse).map(Match::messageId))
                .orElse(Match.any());
    }

    private static JsonObject jsonOf(Delivery message) {
        JsonObject json = MessageJson.of(message);
        json.addProperty("size", message.envelope().hasBody() ? message.bytes().length : 0);
        for (String body : List.of("text", "base64")) {
            if (json.has(body) && json.get(body).getAsString().length() > LONGEST_BODY) {
                json.addProperty(body, json.get(body).getAsString().substring(0, LONGEST_BODY));
                json.addProperty("cut", true);
            }
        }
        // A script's numbers would round a long one.
        json.getAsJsonObject("properties").asMap().replaceAll((name, value) -> new JsonPrimitive(value.getAsString()));
        return json;
    }
}
