package io.qspace.itests.crash.app;

import io.qspace.api.Delivery;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.api.ServiceName;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;

@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "resourceAdapter", propertyValue = "qspace"))
@ServiceName("SERVICE")
public class Forwarded implements Service {
    @Override
    public Reply call(Delivery request) {
        Jobs.perform(request.text());
        return Reply.success(request.text());
    }
}
