package io.qspace.itests.container.badinput;

import io.qspace.api.Delivery;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.api.ServiceName;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;

@MessageDriven(
        activationConfig =
                @ActivationConfigProperty(propertyName = "messageSelector", propertyValue = "region = = 'EU'"))
@ServiceName("BAD.DEPLOYMENTS")
public class BadSelectorService implements Service {
    @Override
    public Reply call(Delivery request) {
        return Reply.success();
    }
}
