package io.qspace.itests.container.badinput;

import io.qspace.api.Delivery;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.api.ServiceName;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;

@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "maxSession", propertyValue = "many"))
@ServiceName("BAD.DEPLOYMENTS")
public class BadMaxSessionService implements Service {
    @Override
    public Reply call(Delivery request) {
        return Reply.success();
    }
}
