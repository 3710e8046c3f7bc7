package io.qspace.itests.container.security;

import io.qspace.itests.container.Fixture;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Reads as one user and sends as another, in one transaction. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "destination", propertyValue = "ORDERS"),
            @ActivationConfigProperty(propertyName = "user", propertyValue = "clerk"),
            @ActivationConfigProperty(propertyName = "password", propertyValue = "hunter3")
        })
public class Clerk implements MessageListener {
    static final String FACTORY = "java:/secured/ConnectionFactory";

    @Override
    public void onMessage(Message order) {
        try (JMSContext jms = Fixture.lookup(FACTORY, ConnectionFactory.class).createContext("teller", "hunter2")) {
            jms.createProducer().send(jms.createQueue("PAID"), Fixture.textOf(order));
        }
    }
}
