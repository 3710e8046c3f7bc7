package io.qspace.itests.crash.app;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Replies through a pooled connection, which joins the delivery's branch. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "resourceAdapter", propertyValue = "qspace"),
            @ActivationConfigProperty(propertyName = "destination", propertyValue = "SENDING_LISTENER")
        })
public class SendingListener implements MessageListener {
    @Override
    public void onMessage(Message request) {
        try (JMSContext jms =
                Jobs.lookup("qspace/ConnectionFactory", ConnectionFactory.class).createContext()) {
            String job = request.getBody(String.class);
            Jobs.perform(job);
            jms.createProducer().send(jms.createQueue(Jobs.REPLIES), job);
        } catch (JMSException e) {
            throw new IllegalStateException(e);
        }
    }
}
