package io.qspace.itests.crash.app;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Uses no factory, so its transaction has only the delivery's own resource and the database. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "resourceAdapter", propertyValue = "qspace"),
            @ActivationConfigProperty(propertyName = "destination", propertyValue = "LISTENER")
        })
public class Listener implements MessageListener {
    @Override
    public void onMessage(Message request) {
        try {
            Jobs.perform(request.getBody(String.class));
        } catch (JMSException e) {
            throw new IllegalStateException(e);
        }
    }
}
