package io.qspace.internal.jms;

import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.Topic;
import jakarta.jms.TopicPublisher;
import jakarta.jms.TopicSession;
import jakarta.jms.TopicSubscriber;
import org.jspecify.annotations.Nullable;

/** The methods of a session that concern topics alone. */
interface TopicMethods extends TopicSession {
    JmsSession session();

    @Override
    default Topic createTopic(String name) throws JMSException {
        Temporaries owner = admit("createTopic").connection().temporaries();
        return (Topic) JmsDestination.at(Address.ofTopic(name), owner);
    }

    @Override
    default TemporaryTopic createTemporaryTopic() throws JMSException {
        Temporaries owner = admit("createTemporaryTopic").connection().temporaries();
        return new JmsTemporaryTopic(owner.create(), owner);
    }

    @Override
    default TopicPublisher createPublisher(@Nullable Topic topic) throws JMSException {
        return session().createProducer(topic);
    }

    @Override
    default TopicSubscriber createSubscriber(Topic topic) throws JMSException {
        return createSubscriber(topic, null, false);
    }

    @Override
    default TopicSubscriber createSubscriber(Topic topic, @Nullable String selector, boolean noLocal)
            throws JMSException {
        return session().createConsumer(topic, selector, noLocal);
    }

    @Override
    default TopicSubscriber createDurableSubscriber(Topic topic, String name) throws JMSException {
        return createDurableSubscriber(topic, name, null, false);
    }

    @Override
    default TopicSubscriber createDurableSubscriber(
            Topic topic, String name, @Nullable String selector, boolean noLocal) throws JMSException {
        return subscribe(Subscription.DURABLE, topic, name, selector, noLocal);
    }

    @Override
    default MessageConsumer createDurableConsumer(Topic topic, String name) throws JMSException {
        return createDurableSubscriber(topic, name);
    }

    @Override
    default MessageConsumer createDurableConsumer(Topic topic, String name, @Nullable String selector, boolean noLocal)
            throws JMSException {
        return createDurableSubscriber(topic, name, selector, noLocal);
    }

    @Override
    default MessageConsumer createSharedConsumer(Topic topic, String name) throws JMSException {
        return createSharedConsumer(topic, name, null);
    }

    @Override
    default MessageConsumer createSharedConsumer(Topic topic, String name, @Nullable String selector)
            throws JMSException {
        return subscribe(Subscription.SHARED, topic, name, selector, false);
    }

    @Override
    default MessageConsumer createSharedDurableConsumer(Topic topic, String name) throws JMSException {
        return createSharedDurableConsumer(topic, name, null);
    }

    @Override
    default MessageConsumer createSharedDurableConsumer(Topic topic, String name, @Nullable String selector)
            throws JMSException {
        return subscribe(Subscription.SHARED_DURABLE, topic, name, selector, false);
    }

    @Override
    default void unsubscribe(String name) throws JMSException {
        JmsConnection connection = admit("unsubscribe").connection();
        var delete = Subscription.unsubscribe(connection.getClientID(), name);
        connection.run(() -> session().work().space().administer(delete));
    }

    default JmsConsumer subscribe(
            Subscription kind, Topic topic, String name, @Nullable String selector, boolean noLocal)
            throws JMSException {
        JmsSession session = admit("create a named subscription");
        return session.consume(new TopicSource(session.connection(), kind, topic, name, selector, noLocal));
    }

    private JmsSession admit(String method) throws JMSException {
        session().require(Domain.TOPICS, method);
        return session();
    }
}
