package io.qspace.itests.container.packaging;

import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.EJBException;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSDestinationDefinition;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Names no adapter for its deliveries and no factory for its context, so it gets the server's defaults. */
@MessageDriven(
        activationConfig = @ActivationConfigProperty(propertyName = "destinationLookup", propertyValue = Greeter.NAMES))
@JMSDestinationDefinition(
        name = Greeter.NAMES,
        interfaceName = "jakarta.jms.Queue",
        resourceAdapter = "qspace",
        className = "io.qspace.ra.QSpaceQueue",
        properties = "name=EAR.NAMES")
public class Greeter implements MessageListener {
    public static final String NAMES = "java:app/jms/Names";
    public static final String GREETINGS = "EAR.GREETINGS";

    @Inject
    private JMSContext jms;

    @Override
    public void onMessage(Message name) {
        try {
            jms.createProducer().send(jms.createQueue(GREETINGS), "hello, " + name.getBody(String.class));
        } catch (JMSException e) {
            throw new EJBException(e);
        }
    }
}
