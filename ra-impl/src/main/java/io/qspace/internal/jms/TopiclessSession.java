package io.qspace.internal.jms;

import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.QueueSession;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.Topic;
import jakarta.jms.TopicSubscriber;

/** The methods of a session that concern topics, all refused. */
interface TopiclessSession extends QueueSession {
    @Override
    default Topic createTopic(String name) throws JMSException {
        throw Errors.noTopics();
    }

    @Override
    default TemporaryTopic createTemporaryTopic() throws JMSException {
        throw Errors.noTopics();
    }

    @Override
    default void unsubscribe(String name) throws JMSException {
        throw Errors.noTopics();
    }

    @Override
    default TopicSubscriber createDurableSubscriber(Topic topic, String name) throws JMSException {
        throw Errors.noTopics();
    }

    @Override
    default TopicSubscriber createDurableSubscriber(Topic topic, String name, String selector, boolean noLocal)
            throws JMSException {
        throw Errors.noTopics();
    }

    @Override
    default MessageConsumer createDurableConsumer(Topic topic, String name) throws JMSException {
        throw Errors.noTopics();
    }

    @Override
    default MessageConsumer createDurableConsumer(Topic topic, String name, String selector, boolean noLocal)
            throws JMSException {
        throw Errors.noTopics();
    }

    @Override
    default MessageConsumer createSharedConsumer(Topic topic, String name) throws JMSException {
        throw Errors.noTopics();
    }

    @Override
    default MessageConsumer createSharedConsumer(Topic topic, String name, String selector) throws JMSException {
        throw Errors.noTopics();
    }

    @Override
    default MessageConsumer createSharedDurableConsumer(Topic topic, String name) throws JMSException {
        throw Errors.noTopics();
    }

    @Override
    default MessageConsumer createSharedDurableConsumer(Topic topic, String name, String selector) throws JMSException {
        throw Errors.noTopics();
    }
}
