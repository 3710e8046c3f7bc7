package io.qspace.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.Receipt;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageNotWriteableException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.time.Instant;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FieldMappingTest extends SpaceFixture {
    @Test
    void aNativeMessageReadsNaturally() throws JMSException {
        Receipt receipt = queues.enqueue(
                "ORDERS",
                Envelope.text("hi")
                        .priority(71)
                        .correlationId("c")
                        .replyTo("R")
                        .failTo("F")
                        .type("t")
                        .contentType("text/csv")
                        .groupId("g")
                        .groupSequence(2)
                        .nonPersistent()
                        .property("n", 1L));

        TextMessage message = (TextMessage) receive();

        assertThat(message.getText()).isEqualTo("hi");
        assertThat(message.getJMSMessageID()).isEqualTo(receipt.id().toString());
        assertThat(message.getJMSTimestamp())
                .isEqualTo(receipt.enqueuedAt().toEpochMilli())
                .isEqualTo(message.getJMSDeliveryTime());
        assertThat(message.getJMSPriority()).isEqualTo(7);
        assertThat(message.getJMSCorrelationID()).isEqualTo("c");
        assertThat(message.getJMSType()).isEqualTo("t");
        assertThat(message.getJMSReplyTo()).isEqualTo(session.createQueue("R"));
        assertThat(message.getJMSDestination()).isEqualTo(orders);
        assertThat(message.getJMSDeliveryMode()).isEqualTo(DeliveryMode.NON_PERSISTENT);
        assertThat(message.getJMSExpiration()).isZero();
        assertThat(message.getJMSRedelivered()).isFalse();
        assertThat(properties(message))
                .isEqualTo(Map.of(
                        "n",
                        1L,
                        "JMSXDeliveryCount",
                        1,
                        "JMSXUserID",
                        System.getProperty("user.name"),
                        "JMSXGroupID",
                        "g",
                        "JMSXGroupSeq",
                        2,
                        "JMS_QSpace_ContentType",
                        "text/csv",
                        "JMS_QSpace_FailureQueue",
                        "F"));
    }

    @Test
    void aJmsMessageReadsNaturally() throws JMSException {
        Message message = session.createTextMessage("hi");
        message.setJMSCorrelationIDAsBytes(new byte[] {1, 2});
        message.setStringProperty("JMSXGroupID", "g");
        message.setIntProperty("JMSXGroupSeq", 2);
        message.setStringProperty("JMS_QSpace_FailureQueue", "F");
        message.setStringProperty("JMSXUserID", "forged");
        message.setStringProperty("absent", null);
        message.setShortProperty("n", (short) 1);
        session.createProducer(orders).send(message, DeliveryMode.PERSISTENT, 9, 3_600_000);

        Delivery delivery =
                queues.peek("ORDERS", Match.correlationId(new byte[] {1, 2})).orElseThrow();

        Envelope envelope = delivery.envelope();
        assertThat(delivery.text()).isEqualTo("hi");
        assertThat(envelope.priority()).isEqualTo(100);
        assertThat(envelope.groupId()).contains("g");
        assertThat(envelope.groupSequence()).isEqualTo(2);
        assertThat(envelope.failTo()).contains("F");
        assertThat(envelope.properties()).isEqualTo(Map.of("n", (short) 1));
        assertThat(envelope.expiresAt()).contains(Instant.ofEpochMilli(message.getJMSExpiration()));
        assertThat(message.getJMSExpiration()).isEqualTo(message.getJMSTimestamp() + 3_600_000);
        assertThat(receive().getJMSCorrelationIDAsBytes()).containsExactly(1, 2);
    }

    @Test
    void receivedPropertiesAreReadOnlyUntilCleared() throws JMSException {
        Message message = roundTrip(session.createTextMessage("kept"), Message.class);

        assertThrows(MessageNotWriteableException.class, () -> message.setIntProperty("n", 1));
        message.clearProperties();
        message.setIntProperty("n", 1);

        assertThat(properties(message)).isEqualTo(Map.of("n", 1));
        assertThat(text(message)).isEqualTo("kept");
        assertThrows(
                MessageFormatException.class,
                () -> message.setObjectProperty("c", 'c'),
                () -> message.getShortProperty("n"));
        assertThrows(IllegalArgumentException.class, () -> message.setIntProperty("", 1));
    }

    @Test
    void anIdempotencyKeyMakesARepeatedSendHarmless() throws JMSException {
        Message message = session.createTextMessage("once");
        message.setStringProperty("JMS_QSpace_IdempotencyKey", "k");
        send(message);
        String firstId = message.getJMSMessageID();

        send(message);

        assertThat(message.getJMSMessageID()).isEqualTo(firstId);
        assertThat(drain()).containsExactly("once");
    }

    @Test
    void higherPrioritiesComeFirstAndReadBackUnchanged() throws JMSException {
        MessageProducer producer = session.createProducer(orders);
        for (int priority = 0; priority <= 9; priority++) {
            producer.setPriority(priority);
            producer.send(session.createMessage());
        }

        for (int priority = 9; priority >= 0; priority--) {
            assertThat(receive().getJMSPriority()).isEqualTo(priority);
        }
    }

    @Test
    void aDelayedMessageWaitsForItsDeliveryTime() throws JMSException {
        MessageProducer producer = session.createProducer(orders);
        producer.setDeliveryDelay(Long.MAX_VALUE);
        producer.send(session.createTextMessage("never"), DeliveryMode.PERSISTENT, 9, Long.MAX_VALUE);
        producer.setDeliveryDelay(100);
        producer.send(session.createTextMessage("soon"));

        Message message = receive();

        assertThat(text(message)).isEqualTo("soon");
        assertThat(message.getJMSDeliveryTime())
                .isEqualTo(message.getJMSTimestamp() + 100)
                .isLessThanOrEqualTo(System.currentTimeMillis());
        assertThat(drain()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, 1})
    void theGroupSequencesOfActiveMqReadBack(int sequence) throws JMSException {
        Message sent = session.createMessage();
        sent.setStringProperty("JMSXGroupID", "g");
        sent.setIntProperty("JMSXGroupSeq", sequence);

        assertThat(roundTrip(sent, Message.class).getIntProperty("JMSXGroupSeq"))
                .isEqualTo(sequence);
        assertThat(roundTrip(session.createMessage(), Message.class).propertyExists("JMSXGroupSeq"))
                .isFalse();
    }

    @Test
    void aSelectorSeesTheTimesAndTheRedeliveryMark() throws JMSException {
        send("plain");
        Message timed = session.createTextMessage("timed");
        MessageProducer producer = session.createProducer(orders);
        producer.setDeliveryDelay(1);
        producer.setTimeToLive(3_600_000);
        producer.send(timed);
        Session manual = connection.createSession(Session.CLIENT_ACKNOWLEDGE);
        String times = "JMSExpiration = %d AND JMSDeliveryTime = %d AND NOT JMSRedelivered"
                .formatted(timed.getJMSExpiration(), timed.getJMSDeliveryTime());

        assertThat(manual.createConsumer(orders, times).receive(PATIENCE_MILLIS))
                .extracting(SpaceFixture::text)
                .isEqualTo("timed");
        manual.close();

        assertThat(drain(session.createConsumer(orders, "JMSRedelivered"))).containsExactly("timed");
        assertThat(drain(session.createConsumer(orders, "JMSExpiration = 0 AND JMSDeliveryTime = JMSTimestamp")))
                .containsExactly("plain");
    }

    @Test
    void anExpiredMessageIsNotDelivered() throws JMSException {
        Message message = session.createTextMessage("stale");
        session.createProducer(orders).send(message, DeliveryMode.PERSISTENT, 4, 1);
        send("fresh");

        await().until(() -> System.currentTimeMillis() > message.getJMSExpiration());

        assertThat(drain()).containsExactly("fresh");
    }

    @Test
    void onlyPersistentMessagesSurviveARestart() throws JMSException {
        send("kept");
        session.createProducer(orders).send(session.createTextMessage("lost"), DeliveryMode.NON_PERSISTENT, 4, 0);

        restart();

        assertThat(drain()).containsExactly("kept");
    }

    private static Map<String, Object> properties(Message message) throws JMSException {
        Map<String, Object> properties = new HashMap<>();
        Enumeration<?> names = message.getPropertyNames();
        for (Object name : Collections.list(names)) {
            properties.put((String) name, message.getObjectProperty((String) name));
        }
        return properties;
    }
}
