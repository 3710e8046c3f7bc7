package io.qspace.internal.jms;

import jakarta.jms.Destination;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Topic;
import org.jspecify.annotations.Nullable;

/** The methods of a context that create a consumer. */
interface ConsumerMethods extends JMSContext {
    interface Opening {
        JmsConsumer in(JmsSession session) throws JMSException;
    }

    JMSConsumer consume(Opening opening);

    @Override
    default JMSConsumer createConsumer(Destination destination) {
        return createConsumer(destination, null);
    }

    @Override
    default JMSConsumer createConsumer(Destination destination, @Nullable String selector) {
        return createConsumer(destination, selector, false);
    }

    @Override
    default JMSConsumer createConsumer(Destination destination, @Nullable String selector, boolean noLocal) {
        return consume(session -> session.createConsumer(destination, selector, noLocal));
    }

    @Override
    default JMSConsumer createDurableConsumer(Topic topic, String name) {
        return createDurableConsumer(topic, name, null, false);
    }

    @Override
    default JMSConsumer createDurableConsumer(Topic topic, String name, @Nullable String selector, boolean noLocal) {
        return consume(session -> session.subscribe(Subscription.DURABLE, topic, name, selector, noLocal));
    }

    @Override
    default JMSConsumer createSharedConsumer(Topic topic, String name) {
        return createSharedConsumer(topic, name, null);
    }

    @Override
    default JMSConsumer createSharedConsumer(Topic topic, String name, @Nullable String selector) {
        return consume(session -> session.subscribe(Subscription.SHARED, topic, name, selector, false));
    }

    @Override
    default JMSConsumer createSharedDurableConsumer(Topic topic, String name) {
        return createSharedDurableConsumer(topic, name, null);
    }

    @Override
    default JMSConsumer createSharedDurableConsumer(Topic topic, String name, @Nullable String selector) {
        return consume(session -> session.subscribe(Subscription.SHARED_DURABLE, topic, name, selector, false));
    }
}
