package io.qspace.jms;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.DeliveryMode;
import jakarta.jms.IllegalStateException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.QueueConnection;
import jakarta.jms.QueueSession;
import jakarta.jms.Session;
import jakarta.jms.TopicConnection;
import jakarta.jms.TopicPublisher;
import jakarta.jms.TopicRequestor;
import jakarta.jms.TopicSession;
import jakarta.jms.TopicSubscriber;
import jakarta.jms.XAQueueConnection;
import jakarta.jms.XATopicConnection;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The interfaces of JMS 1.0 that know only queues or only topics. */
class DomainTest extends SpaceFixture {
    @Test
    void queueConnectionsAndSessionsRefuseTheMethodsOfTopics() throws JMSException {
        try (QueueConnection plain = factory.createQueueConnection();
                XAQueueConnection xa = factory.createXAQueueConnection()) {
            for (QueueConnection refusing : List.of(plain, xa)) {
                assertThrows(
                        IllegalStateException.class,
                        () -> refusing.createDurableConnectionConsumer(news, "d", null, null, 1),
                        () -> refusing.createSharedConnectionConsumer(news, "s", null, null, 1),
                        () -> refusing.createSharedDurableConnectionConsumer(news, "s", null, null, 1));
            }
            for (QueueSession refusing : List.of(
                    plain.createQueueSession(false, Session.AUTO_ACKNOWLEDGE),
                    xa.createXAQueueSession().getQueueSession())) {
                assertThrows(
                        IllegalStateException.class,
                        () -> refusing.createDurableSubscriber(null, "d"),
                        () -> refusing.createDurableConsumer(null, "d"),
                        () -> refusing.createSharedConsumer(news, "s"),
                        () -> refusing.createSharedDurableConsumer(news, "s"),
                        refusing::createTemporaryTopic,
                        () -> refusing.createTopic("news"),
                        () -> refusing.unsubscribe("d"));
                assertThat(refusing.createReceiver(orders).getQueue()).isEqualTo(orders);
                assertThat(refusing.createSender(orders).getQueue()).isEqualTo(orders);
            }
        }
    }

    @Test
    void topicSessionsRefuseTheMethodsOfQueues() throws JMSException {
        try (TopicConnection plain = factory.createTopicConnection();
                XATopicConnection xa = factory.createXATopicConnection()) {
            for (TopicSession refusing : List.of(
                    plain.createTopicSession(false, Session.AUTO_ACKNOWLEDGE),
                    xa.createXATopicSession().getTopicSession())) {
                assertThrows(
                        IllegalStateException.class,
                        () -> refusing.createBrowser(orders),
                        () -> refusing.createBrowser(orders, "TRUE"),
                        () -> refusing.createQueue("ORDERS"),
                        refusing::createTemporaryQueue);
            }
        }
    }

    @Test
    void aPublisherHasATopicOrIsGivenOneEachTime() throws JMSException {
        TopicSession topics = ((TopicConnection) connection).createTopicSession(false, Session.AUTO_ACKNOWLEDGE);
        TopicSubscriber subscriber = topics.createSubscriber(news);
        TopicPublisher bound = topics.createPublisher(news);
        TopicPublisher unbound = topics.createPublisher(null);
        Message message = topics.createMessage();

        bound.publish(topics.createTextMessage("a"));
        unbound.publish(news, topics.createTextMessage("b"));
        bound.publish(topics.createTextMessage("urgent"), DeliveryMode.PERSISTENT, 9, 0);
        unbound.publish(news, topics.createTextMessage("pressing"), DeliveryMode.PERSISTENT, 8, 0);

        assertThat(drain(subscriber)).containsExactly("urgent", "pressing", "a", "b");
        assertThat(List.of(bound.getTopic(), subscriber.getTopic())).containsOnly(news);
        assertThat(unbound.getTopic()).isNull();
        assertThrows(
                UnsupportedOperationException.class,
                () -> unbound.publish(message),
                () -> bound.publish(news, message));
        assertThrows(
                InvalidDestinationException.class,
                () -> unbound.publish(null, message),
                () -> topics.createSubscriber(null));
    }

    @Test
    void theApisOwnTopicRequestorWorks() throws JMSException {
        MessageProducer replier = session.createProducer(null);
        session.createConsumer(news)
                .setMessageListener(request -> unchecked(() ->
                        replier.send(request.getJMSReplyTo(), session.createTextMessage("re: " + text(request)))));
        TopicSession asking = ((TopicConnection) connection).createTopicSession(false, Session.AUTO_ACKNOWLEDGE);
        TopicRequestor requestor = new TopicRequestor(asking, news);

        assertThat(text(requestor.request(asking.createTextMessage("hi")))).isEqualTo("re: hi");
        requestor.close();
    }
}
