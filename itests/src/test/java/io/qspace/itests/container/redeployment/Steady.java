package io.qspace.itests.container.redeployment;

import io.qspace.api.Delivery;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.api.ServiceName;
import jakarta.ejb.MessageDriven;

@MessageDriven
@ServiceName("STEADY")
public class Steady implements Service {
    @Override
    public Reply call(Delivery request) {
        return Reply.success(request.text());
    }
}
