package io.qspace.jms;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.IllegalStateException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.Topic;
import jakarta.jms.TopicSubscriber;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Publishing, and the subscriptions that have no name. */
class TopicTest extends SpaceFixture {
    @Test
    void eachSubscriberGetsWhatIsPublishedWhileItIsOpen() throws JMSException {
        publish("unheard");
        MessageConsumer early = session.createConsumer(news);
        publish("a");
        MessageConsumer late = session.createConsumer(news);
        MessageConsumer elsewhere = session.createConsumer(session.createTopic("ORDERS"));
        publish("b");
        send("queued");

        assertThat(drain(early)).containsExactly("a", "b");
        assertThat(drain(late)).containsExactly("b");
        assertThat(drain(elsewhere)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"news", "prices/€ and more?", " padded ", "a//b/", "it's\n", "ORDERS"})
    void aMessageNamesItsTopicAndAReplyTopic(String name) throws JMSException {
        Topic topic = session.createTopic(name);
        MessageConsumer consumer = session.createConsumer(topic);
        Message sent = session.createMessage();
        sent.setJMSReplyTo(topic);
        session.createProducer(topic).send(sent);

        Message received = consumer.receiveNoWait();

        assertThat(received.getJMSMessageID()).isEqualTo(sent.getJMSMessageID());
        assertThat(received.getJMSDestination()).isEqualTo(topic).isNotEqualTo(orders);
        assertThat(((Topic) received.getJMSReplyTo()).getTopicName()).isEqualTo(name);
    }

    @Test
    void aSelectorAndWildcardsChooseAmongPublications() throws JMSException {
        MessageConsumer typed = session.createConsumer(session.createTopic("prices/#"), "JMSType = 'wanted'");
        MessageConsumer oneLevel = session.createConsumer(session.createTopic("topic://prices/+"));
        queues.enqueue("topic://prices/gold", Envelope.text("a"));
        queues.enqueue("topic://prices/oil/brent", Envelope.text("b").type("wanted"));

        assertThat(typed.getMessageSelector()).isEqualTo("JMSType = 'wanted'");
        assertThat(typed.receiveNoWait().getJMSDestination()).isEqualTo(session.createTopic("prices/oil/brent"));
        assertThat(drain(typed)).isEmpty();
        assertThat(drain(oneLevel)).containsExactly("a");
    }

    @ParameterizedTest
    @ValueSource(ints = {DeliveryMode.PERSISTENT, DeliveryMode.NON_PERSISTENT})
    void aSubscriptionsSelectorSeesTheHeadersThatItsSubscriberDoes(int mode) throws JMSException {
        String selector =
                "JMSMessageID LIKE 'ID:%%'\n AND JMSTimestamp >= %d AND JMSPriority = 7 AND JMSDeliveryMode = '%s' "
                        .formatted(
                                System.currentTimeMillis(),
                                mode == DeliveryMode.PERSISTENT ? "PERSISTENT" : "NON_PERSISTENT");
        MessageConsumer consumer = session.createConsumer(news, selector + "AND TRUE ".repeat(7000));
        Message sent = session.createMessage();
        session.createProducer(news).send(sent, mode, 7, 60_000);

        Message received = consumer.receiveNoWait();

        assertThat(received.getJMSDeliveryMode()).isEqualTo(mode);
        assertThat(received.getJMSExpiration()).isEqualTo(sent.getJMSExpiration());
    }

    @Test
    void noLocalLeavesOutWhatAnySessionOfItsOwnConnectionPublishes() throws JMSException {
        TopicSubscriber others = (TopicSubscriber) connection.createSession().createConsumer(news, null, true);
        TopicSubscriber all = (TopicSubscriber) session.createConsumer(news);
        publish("own");
        try (var other = factory.createContext()) {
            other.createProducer().send(news, "foreign");
        }

        assertThat(others.getNoLocal()).isTrue();
        assertThat(all.getNoLocal()).isFalse();
        assertThat(drain(others)).containsExactly("foreign");
        assertThat(drain(all)).containsExactly("own", "foreign");
    }

    @Test
    void oneTransactionCoversQueuesAndTopicsAndEachCopyHasItsOwnFate() throws JMSException {
        Session transacted = connection.createSession(Session.SESSION_TRANSACTED);
        MessageConsumer inside = transacted.createConsumer(news);
        MessageConsumer outside = session.createConsumer(news);
        MessageProducer producer = transacted.createProducer(null);
        producer.send(news, transacted.createTextMessage("undone"));
        transacted.rollback();
        producer.send(news, transacted.createTextMessage("a"));
        producer.send(orders, transacted.createTextMessage("b"));
        assertThat(outside.receiveNoWait()).isNull();
        transacted.commit();

        assertThat(drain(inside)).containsExactly("a");
        transacted.rollback();

        assertThat(inside.receive(PATIENCE_MILLIS).getIntProperty("JMSXDeliveryCount"))
                .isEqualTo(2);
        assertThat(outside.receiveNoWait().getJMSRedelivered()).isFalse();
        assertThat(drain()).containsExactly("b");
    }

    @Test
    void aPublicationInABranchAppearsWhenThatCommits() throws Exception {
        MessageConsumer consumer = session.createConsumer(news);
        Xid xid = new XaTest.TestXid(UUID.randomUUID());
        try (XAConnection xa = factory.createXAConnection()) {
            XASession work = xa.createXASession();
            XAResource resource = work.getXAResource();
            resource.start(xid, XAResource.TMNOFLAGS);
            work.createProducer(news).send(work.createTextMessage("a"));
            resource.end(xid, XAResource.TMSUCCESS);
            resource.prepare(xid);
            assertThat(drain(consumer)).isEmpty();
            resource.commit(xid, false);
        }
        assertThat(drain(consumer)).containsExactly("a");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTransactionEndsWellAfterItsSubscribersHaveClosed(boolean commit) throws JMSException {
        Session transacted = connection.createSession(Session.SESSION_TRANSACTED);
        try (MessageConsumer consumer = transacted.createConsumer(news)) {
            publish("in");
            assertThat(drain(consumer)).containsExactly("in");
            transacted.createProducer(news).send(transacted.createTextMessage("unheard"));
            transacted.createProducer(orders).send(transacted.createTextMessage("out"));
        }

        unchecked(commit ? transacted::commit : transacted::rollback);

        assertThat(drain()).hasSize(commit ? 1 : 0);
        assertThat(queues.depth("SYSTEM.ERROR.QUEUE")).isZero();
    }

    @Test
    void aDelayedPublicationGoesToThoseWhoSubscribedWhenItWasSent() throws JMSException {
        MessageConsumer early = session.createConsumer(news);
        MessageProducer producer = session.createProducer(news);
        producer.setDeliveryDelay(50);
        producer.send(session.createMessage());
        MessageConsumer late = session.createConsumer(news);

        Message received = early.receive(PATIENCE_MILLIS);

        assertThat(System.currentTimeMillis()).isGreaterThanOrEqualTo(received.getJMSDeliveryTime());
        assertThat(received.getJMSDeliveryTime() - received.getJMSTimestamp()).isEqualTo(50);
        assertThat(late.receiveNoWait()).isNull();
    }

    @Test
    void aSubscriptionFillsWhileItsConnectionIsStoppedAndAListenerMayEndIt() throws Exception {
        CompletableFuture<String> heard = new CompletableFuture<>();
        CompletableFuture<JMSException> alarm = new CompletableFuture<>();
        try (Connection listening = factory.createConnection()) {
            listening.setExceptionListener(alarm::complete);
            MessageConsumer consumer = listening.createSession().createConsumer(news);
            consumer.setMessageListener(message -> {
                unchecked(consumer::close);
                heard.complete(text(message));
            });
            publish("a", "b");
            listening.start();

            assertThat(heard.get()).isEqualTo("a");
        }
        assertThat(alarm).isNotDone();
    }

    @Test
    void closingASubscriberEndsItsBlockedReceiveWithNull() throws Exception {
        MessageConsumer consumer = session.createConsumer(news);
        Future<Message> receive = blocked(() -> consumer.receive());

        consumer.close();

        assertThat(receive.get()).isNull();
    }

    @Test
    void anyoneMayPublishToATemporaryTopicAndOnlyItsConnectionSubscribe() throws JMSException {
        TemporaryTopic temporary = session.createTemporaryTopic();
        MessageConsumer consumer = connection.createSession().createConsumer(temporary);
        Message request = session.createMessage();
        request.setJMSReplyTo(temporary);
        send(request);
        try (Connection other = factory.createConnection()) {
            other.start();
            Session stranger = other.createSession();
            TemporaryTopic replyTo = (TemporaryTopic)
                    stranger.createConsumer(orders).receiveNoWait().getJMSReplyTo();
            MessageConsumer everything = stranger.createConsumer(stranger.createTopic("#"));
            MessageProducer replier = stranger.createProducer(replyTo);
            replier.send(stranger.createTextMessage("reply"));

            assertThat(drain(consumer)).containsExactly("reply");
            assertThat(drain(everything)).isEmpty();
            assertThrows(InvalidDestinationException.class, () -> stranger.createConsumer(replyTo), replyTo::delete);
            connection.close();
            assertThrows(
                    InvalidDestinationException.class,
                    () -> replier.send(stranger.createMessage()),
                    () -> stranger.createProducer(replyTo));
        }
    }

    @Test
    void aTemporaryTopicCanBeDeletedOnceItsSubscribersAreClosed() throws JMSException {
        TemporaryTopic temporary = session.createTemporaryTopic();
        MessageConsumer consumer = session.createSharedConsumer(temporary, "shared");

        assertThrows(IllegalStateException.class, temporary::delete);
        assertThrows(InvalidDestinationException.class, () -> session.createSharedDurableConsumer(temporary, "a"));
        consumer.close();
        temporary.delete();

        assertThrows(InvalidDestinationException.class, () -> session.createConsumer(temporary));
    }
}
