package io.qspace.internal.jms;

import jakarta.jms.ConnectionConsumer;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.QueueConnection;
import jakarta.jms.ServerSessionPool;
import jakarta.jms.Topic;
import jakarta.jms.TopicConnection;

/** The methods of a connection that feed an application server's pool of sessions. */
interface PoolMethods extends QueueConnection, TopicConnection {
    JmsConnection connection();

    @Override
    default ConnectionConsumer createConnectionConsumer(
            Destination destination, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        connection().requireStandalone("a connection consumer");
        Source source = Source.of(connection(), destination, selector, false);
        return JmsConnectionConsumer.open(connection(), source, pool, maxMessages);
    }

    @Override
    default ConnectionConsumer createConnectionConsumer(
            Queue queue, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        return createConnectionConsumer((Destination) queue, selector, pool, maxMessages);
    }

    @Override
    default ConnectionConsumer createConnectionConsumer(
            Topic topic, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        return createConnectionConsumer((Destination) topic, selector, pool, maxMessages);
    }

    @Override
    default ConnectionConsumer createSharedConnectionConsumer(
            Topic topic, String name, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        Source source = subscription(Subscription.SHARED, topic, name, selector);
        return JmsConnectionConsumer.open(connection(), source, pool, maxMessages);
    }

    @Override
    default ConnectionConsumer createDurableConnectionConsumer(
            Topic topic, String name, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        Source source = subscription(Subscription.DURABLE, topic, name, selector);
        return JmsConnectionConsumer.open(connection(), source, pool, maxMessages);
    }

    @Override
    default ConnectionConsumer createSharedDurableConnectionConsumer(
            Topic topic, String name, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        Source source = subscription(Subscription.SHARED_DURABLE, topic, name, selector);
        return JmsConnectionConsumer.open(connection(), source, pool, maxMessages);
    }

    private Source subscription(Subscription kind, Topic topic, String name, String selector) throws JMSException {
        connection().requireStandalone("a connection consumer");
        connection().domain().require(Domain.TOPICS, "create a named subscription");
        return new TopicSource(connection(), kind, topic, name, selector, false);
    }
}
