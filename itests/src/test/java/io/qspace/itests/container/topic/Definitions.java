package io.qspace.itests.container.topic;

import jakarta.annotation.Resource;
import jakarta.ejb.SessionContext;
import jakarta.ejb.Stateless;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConnectionFactoryDefinition;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSDestinationDefinition;
import jakarta.jms.Topic;

/** Defines factories and a topic, and publishes through them. */
@Stateless
@JMSConnectionFactoryDefinition(
        name = Definitions.FACTORY,
        resourceAdapter = "qspace",
        clientId = "shop",
        user = "unused",
        password = "unused")
@JMSConnectionFactoryDefinition(
        name = Definitions.TOPIC_FACTORY,
        interfaceName = "jakarta.jms.TopicConnectionFactory",
        resourceAdapter = "qspace",
        clientId = "shop")
@JMSConnectionFactoryDefinition(
        name = Definitions.QUEUE_FACTORY,
        interfaceName = "jakarta.jms.QueueConnectionFactory",
        resourceAdapter = "qspace")
@JMSDestinationDefinition(
        name = Definitions.TOPIC,
        interfaceName = "jakarta.jms.Topic",
        resourceAdapter = "qspace",
        className = "io.qspace.ra.QSpaceTopic",
        properties = "name=" + Definitions.TOPIC_NAME)
public class Definitions {
    static final String FACTORY = "java:app/jms/Shop";
    static final String TOPIC_FACTORY = "java:app/jms/ShopTopics";
    static final String QUEUE_FACTORY = "java:app/jms/Queues";
    static final String TOPIC = "java:app/jms/Prices";
    static final String TOPIC_NAME = "prices/eu";

    @Resource(lookup = FACTORY)
    private ConnectionFactory factory;

    @Resource(lookup = TOPIC)
    private Topic topic;

    @Resource
    private SessionContext context;

    public void publish(String text, boolean keep) {
        try (JMSContext jms = factory.createContext()) {
            jms.createProducer().setProperty("keep", keep).send(topic, text);
        }
    }

    public void publishAndRollBack(String text) {
        publish(text, true);
        context.setRollbackOnly();
    }
}
