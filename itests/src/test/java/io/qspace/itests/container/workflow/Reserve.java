package io.qspace.itests.container.workflow;

import static io.qspace.itests.container.Fixture.note;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.api.ServiceName;
import jakarta.ejb.MessageDriven;

@MessageDriven
@ServiceName("RESERVE")
public class Reserve implements Service {
    @Override
    public Reply call(Delivery request) {
        note("reserve " + request.text());
        return Reply.success(Envelope.text(request.text()).replyTo("SHIP"));
    }
}
