package io.qspace.itests.container.redeployment;

import static io.qspace.itests.container.Fixture.note;

import io.qspace.api.Delivery;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.api.ServiceName;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;

/** Slow enough to be busy when it is undeployed. A single delivery held against a request would park it. */
@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "maxDeliveries", propertyValue = "1"))
@ServiceName("RESTLESS")
public class RestlessService implements Service {
    @Override
    public Reply call(Delivery request) {
        note(request.text());
        try {
            Thread.sleep(20);
        } catch (InterruptedException e) {
            throw new EJBException(e);
        }
        return Reply.success();
    }
}
