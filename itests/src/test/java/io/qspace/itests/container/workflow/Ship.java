package io.qspace.itests.container.workflow;

import static io.qspace.itests.container.Fixture.note;

import io.qspace.api.Delivery;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.api.ServiceName;
import jakarta.ejb.MessageDriven;

@MessageDriven
@ServiceName("SHIP")
public class Ship implements Service {
    @Override
    public Reply call(Delivery request) {
        note("ship " + request.text());
        return Reply.success(request.text() + " shipped");
    }
}
