package io.qspace.itests.container.workflow;

import io.qspace.api.Delivery;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.api.ServiceName;
import jakarta.ejb.MessageDriven;
import java.time.Instant;

@MessageDriven
@ServiceName("CLOCK")
public class Clock implements Service {
    @Override
    public Reply call(Delivery request) {
        return Reply.success(Instant.now().toString());
    }
}
