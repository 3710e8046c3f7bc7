package io.qspace.itests.container.service;

import static io.qspace.itests.container.Fixture.note;
import static io.qspace.itests.container.Fixture.send;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Reply;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What both services do: write a row and a message, then end as the request's text says. */
final class Orders {
    static final String SIDE_EFFECTS = "SERVICE.SIDE.EFFECTS";
    static final Map<String, Integer> CALLS = new ConcurrentHashMap<>();

    private Orders() {}

    static Reply obey(Delivery request) {
        String id = request.correlationId().orElseThrow();
        CALLS.merge(id, 1, Integer::sum);
        note(id);
        send(SIDE_EFFECTS, Envelope.text(id));
        if (request.text().equals("throw") || (request.text().equals("throw once") && request.deliveryCount() == 1)) {
            throw new IllegalStateException("planned failure");
        }
        return request.text().equals("reject") ? Reply.reject("no funds") : Reply.success("done");
    }
}
