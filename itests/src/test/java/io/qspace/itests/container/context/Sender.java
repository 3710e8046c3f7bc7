package io.qspace.itests.container.context;

import static io.qspace.itests.container.Fixture.note;

import io.qspace.itests.container.Fixture;
import jakarta.annotation.Resource;
import jakarta.ejb.SessionContext;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import jakarta.jms.JMSConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSDestinationDefinition;
import jakarta.jms.Queue;

@Stateless
@JMSDestinationDefinition(
        name = "java:app/jms/Declared",
        interfaceName = "jakarta.jms.Queue",
        resourceAdapter = "qspace",
        className = "io.qspace.ra.QSpaceQueue",
        properties = "name=CONTEXT.DECLARED")
public class Sender {
    @Inject
    @JMSConnectionFactory(Fixture.FACTORY)
    private JMSContext jms;

    @Resource(lookup = "java:app/jms/Declared")
    private Queue declared;

    @Resource
    private SessionContext context;

    public void sendWithRow(String queue, boolean commit) {
        note(queue);
        jms.createProducer().setPriority(8).setProperty("region", "EU").send(jms.createQueue(queue), queue);
        if (!commit) {
            context.setRollbackOnly();
        }
    }

    public String receiveText(String queue, boolean commit) {
        try (var consumer = jms.createConsumer(jms.createQueue(queue))) {
            String text = consumer.receiveBody(String.class, Fixture.PATIENCE.toMillis());
            if (!commit) {
                context.setRollbackOnly();
            }
            return text;
        }
    }

    @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
    public void sendOutsideAnyTransaction(String queue) {
        jms.createProducer().send(jms.createQueue(queue), queue);
    }

    public void sendToTheDeclaredQueue(String text) {
        jms.createProducer().send(declared, text);
    }
}
