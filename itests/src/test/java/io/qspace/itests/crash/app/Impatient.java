package io.qspace.itests.crash.app;

import io.qspace.api.Delivery;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.api.ServiceName;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;

/** But for the pause, an outage would park its whole backlog within seconds. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "maxDeliveries", propertyValue = "3"),
            @ActivationConfigProperty(propertyName = "retryDelayMillis", propertyValue = "1000")
        })
@ServiceName("SERVICE")
public class Impatient implements Service {
    @Override
    public Reply call(Delivery request) {
        Jobs.perform(request.text());
        return Reply.success(request.text());
    }
}
