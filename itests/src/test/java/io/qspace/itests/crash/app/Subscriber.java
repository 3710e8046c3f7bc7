package io.qspace.itests.crash.app;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "resourceAdapter", propertyValue = "qspace"),
            @ActivationConfigProperty(propertyName = "destination", propertyValue = "news"),
            @ActivationConfigProperty(propertyName = "destinationType", propertyValue = "jakarta.jms.Topic"),
            @ActivationConfigProperty(propertyName = "subscriptionDurability", propertyValue = "Durable"),
            @ActivationConfigProperty(propertyName = "clientId", propertyValue = "reader"),
            @ActivationConfigProperty(propertyName = "subscriptionName", propertyValue = "daily")
        })
public class Subscriber implements MessageListener {
    static volatile String heard = "";

    @Override
    public void onMessage(Message message) {
        try {
            heard = message.getBody(String.class);
        } catch (JMSException e) {
            throw new EJBException(e);
        }
    }
}
