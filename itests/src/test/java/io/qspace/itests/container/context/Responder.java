package io.qspace.itests.container.context;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSDestinationDefinition;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

@MessageDriven(
        activationConfig =
                @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = "java:app/jms/Inbox"))
@JMSDestinationDefinition(
        name = "java:app/jms/Inbox",
        interfaceName = "jakarta.jms.Queue",
        resourceAdapter = "qspace",
        className = "io.qspace.ra.QSpaceQueue",
        properties = "name=CONTEXT.INBOX")
public class Responder implements MessageListener {
    @Inject
    private JMSContext jms;

    @Override
    public void onMessage(Message request) {
        try {
            int count = request.getIntProperty("JMSXDeliveryCount");
            jms.createProducer().send(request.getJMSReplyTo(), "delivery " + count);
            if (count == 1) {
                throw new IllegalStateException("planned failure");
            }
        } catch (JMSException e) {
            throw new EJBException(e);
        }
    }
}
