package io.qspace.itests.container.workflow;

import static io.qspace.itests.container.Fixture.note;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.api.ServiceName;
import jakarta.ejb.MessageDriven;

@MessageDriven
@ServiceName("CHARGE")
public class Charge implements Service {
    @Override
    public Reply call(Delivery request) {
        note("charge " + request.text());
        if (request.deliveryCount() == 1) {
            throw new IllegalStateException("planned failure");
        }
        return request.text().equals("yacht")
                ? Reply.reject("too dear")
                : Reply.success(Envelope.text(request.text()).replyTo("FLOW.DONE"));
    }
}
