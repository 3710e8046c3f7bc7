package io.qspace.itests.container.service;

import io.qspace.api.Delivery;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.api.ServiceName;
import jakarta.annotation.Resource;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.MessageDrivenContext;

@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "maxDeliveries", propertyValue = "3"),
            @ActivationConfigProperty(propertyName = "retryDelayMillis", propertyValue = "10"),
            @ActivationConfigProperty(propertyName = "errorQueue", propertyValue = Obedient.ERRORS)
        })
@ServiceName("OBEY")
public class Obedient implements Service {
    static final String ERRORS = "SERVICE.ERRORS";

    @Resource
    private MessageDrivenContext context;

    @Override
    public Reply call(Delivery request) {
        Reply reply = Orders.obey(request);
        if (request.text().equals("roll back")) {
            context.setRollbackOnly();
        }
        return reply;
    }
}
