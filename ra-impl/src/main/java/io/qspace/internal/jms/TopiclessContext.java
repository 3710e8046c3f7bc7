package io.qspace.internal.jms;

import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.Topic;

/** The methods of a context that concern topics, all refused. */
interface TopiclessContext extends JMSContext {
    @Override
    default Topic createTopic(String name) {
        throw Errors.unchecked(Errors.noTopics());
    }

    @Override
    default TemporaryTopic createTemporaryTopic() {
        throw Errors.unchecked(Errors.noTopics());
    }

    @Override
    default void unsubscribe(String name) {
        throw Errors.unchecked(Errors.noTopics());
    }

    @Override
    default JMSConsumer createDurableConsumer(Topic topic, String name) {
        throw Errors.unchecked(Errors.noTopics());
    }

    @Override
    default JMSConsumer createDurableConsumer(Topic topic, String name, String selector, boolean noLocal) {
        throw Errors.unchecked(Errors.noTopics());
    }

    @Override
    default JMSConsumer createSharedConsumer(Topic topic, String name) {
        throw Errors.unchecked(Errors.noTopics());
    }

    @Override
    default JMSConsumer createSharedConsumer(Topic topic, String name, String selector) {
        throw Errors.unchecked(Errors.noTopics());
    }

    @Override
    default JMSConsumer createSharedDurableConsumer(Topic topic, String name) {
        throw Errors.unchecked(Errors.noTopics());
    }

    @Override
    default JMSConsumer createSharedDurableConsumer(Topic topic, String name, String selector) {
        throw Errors.unchecked(Errors.noTopics());
    }
}
