package io.qspace.itests.crash.app;

import io.qspace.api.Delivery;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.api.ServiceName;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;

/** Ends the JVM over one job. With a single delivery each, any message that was blamed would be parked. */
@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "maxDeliveries", propertyValue = "1"))
@ServiceName("SERVICE")
public class Killer implements Service {
    public static final String DEADLY = "deadly";
    public static final int EXIT_STATUS = 99;

    @Override
    public Reply call(Delivery request) {
        Jobs.perform(request.text());
        if (request.text().equals(DEADLY)) {
            Runtime.getRuntime().halt(EXIT_STATUS);
        }
        return Reply.success(request.text());
    }
}
