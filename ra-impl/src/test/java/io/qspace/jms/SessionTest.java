package io.qspace.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.Envelope;
import io.qspace.api.QueueDefinition;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.IllegalStateException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import jakarta.jms.QueueConnection;
import jakarta.jms.QueueRequestor;
import jakarta.jms.QueueSession;
import jakarta.jms.ResourceAllocationException;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SessionTest extends SpaceFixture {
    @Test
    void aTransactedSessionCommitsAndRollsBackSendsAndReceivesTogether() throws JMSException {
        send("in");
        Session transacted = connection.createSession(true, 0);
        MessageConsumer consumer = transacted.createConsumer(orders);
        MessageProducer producer = transacted.createProducer(orders);

        assertThat(text(consumer.receiveNoWait())).isEqualTo("in");
        producer.send(transacted.createTextMessage("undone"));
        transacted.rollback();
        Message again = consumer.receive(PATIENCE_MILLIS);
        producer.send(transacted.createTextMessage("out"));
        assertThat(drain()).isEmpty();
        transacted.commit();
        transacted.commit();

        assertThat(again.getJMSRedelivered()).isTrue();
        assertThat(again.getIntProperty("JMSXDeliveryCount")).isEqualTo(2);
        restart();
        assertThat(drain()).containsExactly("out");
    }

    @Test
    void closingATransactedSessionRollsItBack() throws JMSException {
        send("in");
        try (Session transacted = connection.createSession(Session.SESSION_TRANSACTED)) {
            assertThat(transacted.createConsumer(orders).receiveNoWait()).isNotNull();
            transacted.createProducer(orders).send(transacted.createTextMessage("undone"));
        }

        assertThat(drain()).containsExactly("in");
    }

    @Test
    void acknowledgingOneMessageAcknowledgesAllThatTheSessionHasReceived() throws JMSException {
        send("a", "b", "c");
        Session manual = connection.createSession(Session.CLIENT_ACKNOWLEDGE);
        MessageConsumer consumer = manual.createConsumer(orders);
        Message first = consumer.receiveNoWait();
        consumer.receiveNoWait();
        first.acknowledge();
        Message unacknowledged = consumer.receiveNoWait();

        manual.close();

        assertThrows(IllegalStateException.class, unacknowledged::acknowledge);
        assertThat(drain()).containsExactly("c");
    }

    @Test
    void recoverRedeliversInOrderAndLeavesSendsAlone() throws JMSException {
        send("a", "b");
        Session manual = connection.createSession(Session.CLIENT_ACKNOWLEDGE);
        try (MessageConsumer consumer = manual.createConsumer(orders)) {
            consumer.receiveNoWait();
            consumer.receiveNoWait();
        }
        manual.createProducer(orders).send(manual.createTextMessage("sent"));

        manual.recover();

        assertThat(drain()).containsExactly("a", "b", "sent");
    }

    @Test
    void aSelectorLeavesOtherMessagesInPlace() throws JMSException {
        send("plain");
        Message wanted = session.createTextMessage("wanted");
        wanted.setIntProperty("amount", 200);
        send(wanted);
        MessageConsumer consumer =
                session.createConsumer(orders, "amount > 100 AND JMSMessageID = '" + wanted.getJMSMessageID() + "'");

        assertThat(text(consumer.receiveNoWait())).isEqualTo("wanted");
        assertThat(consumer.receiveNoWait()).isNull();
        assertThat(session.createConsumer(orders, "").getMessageSelector()).isNull();
        assertThat(drain()).containsExactly("plain");
    }

    @Test
    @SuppressWarnings("JdkObsolete") // The specification asks for an enumeration.
    void aBrowserWalksTheQueueAgainAndAgainWithoutConsuming() throws JMSException {
        send("a", "b");
        connection.stop();
        QueueBrowser browser = session.createBrowser(orders);

        for (int i = 0; i < 2; i++) {
            Enumeration<?> walk = browser.getEnumeration();
            assertThat(Collections.list(walk))
                    .map(message -> text((Message) message))
                    .containsExactly("a", "b");
            assertThrows(NoSuchElementException.class, walk::nextElement);
        }
        assertThat(session.createBrowser(orders, "JMSType = 'x'")
                        .getEnumeration()
                        .hasMoreElements())
                .isFalse();
        assertThat(queues.depth("ORDERS")).isEqualTo(2);
    }

    @Test
    void aTemporaryQueueBelongsToItsConnection() throws JMSException {
        TemporaryQueue temporary;
        try (Session creator = connection.createSession()) {
            temporary = creator.createTemporaryQueue();
        }
        try (Connection other = factory.createConnection()) {
            Session stranger = other.createSession();
            stranger.createProducer(temporary).send(stranger.createTextMessage("reply"));
            assertThrows(InvalidDestinationException.class, () -> stranger.createConsumer(temporary));

            assertThat(text(session.createConsumer(temporary).receiveNoWait())).isEqualTo("reply");
            connection.close();
            assertThrows(InvalidDestinationException.class, () -> stranger.createProducer(temporary));
        }
    }

    @Test
    void aTemporaryQueueCanBeDeletedOnceItsConsumersAreClosed() throws JMSException {
        TemporaryQueue temporary = session.createTemporaryQueue();
        MessageProducer producer = session.createProducer(temporary);
        MessageConsumer consumer = session.createConsumer(temporary);
        consumer.setMessageListener(message -> {});

        assertThrows(IllegalStateException.class, temporary::delete);
        consumer.close();
        temporary.delete();

        assertThrows(InvalidDestinationException.class, () -> producer.send(session.createMessage()));
    }

    @Test
    void theApisOwnRequestorWorks() throws JMSException {
        MessageProducer replier = session.createProducer(null);
        session.createConsumer(orders)
                .setMessageListener(request -> unchecked(() ->
                        replier.send(request.getJMSReplyTo(), session.createTextMessage("re: " + text(request)))));
        QueueSession asking = ((QueueConnection) connection).createQueueSession(false, Session.AUTO_ACKNOWLEDGE);
        QueueRequestor requestor = new QueueRequestor(asking, orders);

        assertThat(text(requestor.request(asking.createTextMessage("hi")))).isEqualTo("re: hi");
        requestor.close();
    }

    @Test
    void aStoppedConnectionHoldsBackAReceiveUntilItStarts() throws Exception {
        MessageConsumer consumer = session.createConsumer(orders);
        Future<Message> receive = blocked(() -> consumer.receive());
        connection.stop();
        queues.enqueue("ORDERS", Envelope.text("a"));

        assertThat(connection.createSession().createConsumer(orders).receive(20))
                .isNull();
        assertThat(receive).isNotDone();
        connection.start();
        assertThat(text(receive.get())).isEqualTo("a");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void closingAtAnyLevelEndsABlockedReceiveWithNull(int level) throws Exception {
        Session transacted = connection.createSession(Session.SESSION_TRANSACTED);
        MessageConsumer consumer = transacted.createConsumer(orders);
        Future<Message> receive = blocked(() -> consumer.receive(0));

        List.<AutoCloseable>of(consumer, transacted, connection).get(level).close();

        assertThat(receive.get()).isNull();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aWaitingReceiveJoinsTheNextTransactionWhenAnotherThreadEndsThisOne(boolean commit) throws Exception {
        Session transacted = connection.createSession(Session.SESSION_TRANSACTED);
        MessageConsumer consumer = transacted.createConsumer(orders);
        Future<Message> receive = blocked(() -> consumer.receive());

        unchecked(commit ? transacted::commit : transacted::rollback);
        send("a");

        assertThat(text(receive.get())).isEqualTo("a");
        transacted.rollback();
        assertThat(drain()).containsExactly("a");
    }

    @Test
    void noTransactionAndNoModeMeansAutomaticAcknowledgement() throws JMSException {
        assertThat(connection.createSession(false, 0).getAcknowledgeMode()).isEqualTo(Session.AUTO_ACKNOWLEDGE);
    }

    @Test
    void eachBadArgumentGetsTheExceptionThatTheApiNames() throws JMSException {
        Queue unknown = session.createQueue("UNKNOWN");
        Message message = session.createMessage();
        MessageProducer bound = session.createProducer(orders);
        MessageProducer unbound = session.createProducer(null);

        assertThrows(
                InvalidDestinationException.class,
                () -> session.createProducer(unknown),
                () -> session.createConsumer(unknown),
                () -> session.createBrowser(unknown),
                () -> unbound.send(unknown, message),
                () -> session.createConsumer(null),
                () -> session.createBrowser(null),
                () -> unbound.send(null, message),
                () -> session.createQueue("a b"),
                () -> session.createQueue(null));
        assertThrows(
                InvalidSelectorException.class,
                () -> session.createConsumer(orders, "a ="),
                () -> session.createBrowser(orders, "a ="));
        assertThrows(
                UnsupportedOperationException.class, () -> unbound.send(message), () -> bound.send(orders, message));
        assertThrows(MessageFormatException.class, () -> bound.send(null));
        assertThrows(IllegalArgumentException.class, () -> bound.send(message, null));
        assertThrows(
                JMSException.class,
                () -> bound.setPriority(10),
                () -> bound.setDeliveryMode(0),
                () -> bound.setTimeToLive(-1),
                () -> bound.setDeliveryDelay(-1),
                () -> bound.send(message, DeliveryMode.PERSISTENT, -1, 0),
                () -> connection.createSession(4));
        assertThrows(
                IllegalStateException.class,
                session::commit,
                session::rollback,
                connection.createSession(true, 0)::recover);
        assertThat(queues.depth("ORDERS")).isZero();
    }

    @Test
    void aQueuesLimitsAreResourceErrorsThatCarryTheReason() throws JMSException {
        queues.define(QueueDefinition.named("ORDERS").maxDepth(1).maxBodyBytes(2));

        assertThatThrownBy(() -> send("long"))
                .isInstanceOf(ResourceAllocationException.class)
                .hasFieldOrPropertyWithValue("errorCode", "MESSAGE_TOO_LARGE");
        assertThatThrownBy(() -> send("a", "b"))
                .isInstanceOf(ResourceAllocationException.class)
                .hasFieldOrPropertyWithValue("errorCode", "QUEUE_FULL");
        assertThat(drain()).containsExactly("a");
    }

    @Test
    void aCommitThatFailedRaisesTheAlarmAndDoesNotSucceedWhenItIsRepeated() throws Exception {
        CompletableFuture<JMSException> alarm = new CompletableFuture<>();
        connection.setExceptionListener(alarm::complete);
        Session transacted = connection.createSession(Session.SESSION_TRANSACTED);
        transacted.createProducer(orders).send(transacted.createTextMessage("x".repeat(300_000)));
        // Too large for the first segment, the message is bound for one that has not been opened yet.
        try (DirectoryStream<Path> segments = Files.newDirectoryStream(directory, "*.log")) {
            for (Path segment : segments) {
                Files.delete(segment);
            }
        }

        assertThrows(JMSException.class, transacted::commit, transacted::commit);
        assertThat(alarm.get()).hasFieldOrPropertyWithValue("errorCode", "OUTCOME_UNKNOWN");
    }
}
