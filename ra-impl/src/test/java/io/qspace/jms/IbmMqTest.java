package io.qspace.jms;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.qspace.api.Envelope;
import io.qspace.api.MessageTypes;
import io.qspace.api.QSpaceException;
import io.qspace.internal.model.ObjectKind;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.QueueReceiver;
import jakarta.jms.Session;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What an application written for IBM MQ's client does. */
class IbmMqTest extends SpaceFixture {
    private static final int MQRO_COA = 0x100;
    private static final int MQRO_COD_WITH_FULL_DATA = 0x3800;
    private static final int MQRO_EXPIRATION_WITH_DATA = 0x60_0000;
    private static final int MQRO_PASS_CORREL_ID = 0x40;

    @Test
    void aUriNamesTheSameQueueAsItsPlainName() throws JMSException {
        Queue qualified = session.createQueue("queue://" + spaceName() + "/ORDERS");
        Queue local = session.createQueue("queue:///ORDERS?targetClient=1&CCSID=1208");
        Message request = session.createTextMessage("a");
        request.setJMSReplyTo(qualified);
        session.createProducer(local).send(request);
        session.createProducer(qualified).send(session.createTextMessage("b"));

        Message received = session.createConsumer(qualified).receiveNoWait();

        assertThat(received.getJMSDestination()).isEqualTo(local).isEqualTo(orders);
        assertThat(received.getJMSReplyTo()).isEqualTo(qualified);
        assertThat(drain()).containsExactly("b");
        assertThrows(
                InvalidDestinationException.class,
                () -> session.createProducer(session.createQueue("queue://ELSEWHERE/ORDERS")));
    }

    @ParameterizedTest
    @CsvSource({
        "persistence=1&priority=8&expiry=70000, 1, 8, 70000",
        "persistence=-2&priority=-2&expiry=-2, 2, 3, 60000",
        "persistence=-1&priority=-1&expiry=0, 1, 7, 0"
    })
    void aUrisOptionsOverruleTheProducer(String options, int mode, int priority, long lifetime) throws JMSException {
        define(ObjectKind.LOCAL_QUEUE, "ORDERS", Map.of("DEFPSIST", "NO", "DEFPRTY", "7", "DEFEXPRY", "90000"));
        session.createProducer(session.createQueue("queue:///ORDERS?" + options))
                .send(session.createMessage(), DeliveryMode.PERSISTENT, 3, 60_000);

        Message received = receive();

        assertThat(received.getJMSDeliveryMode()).isEqualTo(mode);
        assertThat(received.getJMSPriority()).isEqualTo(priority);
        assertThat(received.getJMSExpiration()).isEqualTo(lifetime == 0 ? 0 : received.getJMSTimestamp() + lifetime);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/", "/a b", "/Q?priority=10", "/Q?persistence", "/Q?expiry=-1", "/Q?colour=red"})
    void aMalformedUriIsRefusedAtOnce(String rest) {
        assertThrows(InvalidDestinationException.class, () -> session.createQueue("queue://" + rest));
    }

    @Test
    void arrivalAndDeliveryAreReportedAsAsked() throws JMSException {
        Queue replies = session.createTemporaryQueue();
        Message request = session.createTextMessage("order");
        request.setJMSReplyTo(replies);
        request.setIntProperty("JMS_IBM_Report_COA", MQRO_COA);
        request.setIntProperty("JMS_IBM_Report_COD", MQRO_COD_WITH_FULL_DATA);
        send(request);
        MessageConsumer deliveries = session.createConsumer(replies, "JMS_IBM_MsgType = 4 AND JMS_IBM_Feedback = 260");
        assertThat(deliveries.receiveNoWait()).isNull();

        assertThat(receive().getIntProperty("JMS_IBM_Report_COD")).isEqualTo(MQRO_COD_WITH_FULL_DATA);

        assertThat(drain(deliveries)).containsExactly("order");
        Message arrival = session.createConsumer(replies).receiveNoWait();
        assertThat(arrival.getIntProperty("JMS_IBM_Feedback")).isEqualTo(MessageTypes.ARRIVED);
        assertThat(arrival.getJMSCorrelationID()).isEqualTo(request.getJMSMessageID());
    }

    @Test
    void expiryIsReportedWithTheStartOfTheBodyAndTheCorrelationIdPassedOn() throws JMSException {
        Queue replies = session.createTemporaryQueue();
        Message request = session.createTextMessage("x".repeat(200));
        request.setJMSReplyTo(replies);
        request.setJMSCorrelationID("mine");
        request.setIntProperty("JMS_IBM_Report_Expiration", MQRO_EXPIRATION_WITH_DATA);
        request.setIntProperty("JMS_IBM_Report_Pass_Correl_ID", MQRO_PASS_CORREL_ID);
        session.createProducer(orders).send(request, DeliveryMode.PERSISTENT, 4, 1);

        Message report = session.createConsumer(replies).receive(PATIENCE_MILLIS);

        assertThat(report.getIntProperty("JMS_IBM_Feedback")).isEqualTo(MessageTypes.EXPIRED);
        assertThat(report.getJMSCorrelationID()).isEqualTo("mine");
        assertThat(text(report)).hasSize(100);
    }

    @Test
    void typeFeedbackAndTheEndOfAGroupReachANativeReader() throws JMSException {
        Message report = session.createMessage();
        report.setIntProperty("JMS_IBM_MsgType", MessageTypes.REPORT);
        report.setIntProperty("JMS_IBM_Feedback", MessageTypes.ACTION_TAKEN);
        report.setStringProperty("JMSXGroupID", "g");
        report.setIntProperty("JMSXGroupSeq", 1);
        report.setBooleanProperty("JMS_IBM_Last_Msg_In_Group", true);

        Message received = roundTrip(report, Message.class);
        send(received);

        assertThat(received.getBooleanProperty("JMS_IBM_Last_Msg_In_Group")).isTrue();
        Envelope forwarded = queues.dequeue("ORDERS").orElseThrow().envelope();
        assertThat(forwarded.messageType()).isEqualTo(MessageTypes.REPORT);
        assertThat(forwarded.feedback()).isEqualTo(MessageTypes.ACTION_TAKEN);
        assertThat(forwarded.isLastInGroup()).isTrue();
        assertThat(forwarded.properties()).isEmpty();
    }

    @Test
    void whatEveryMqMessageHasCanBeReadAndSelectedButIsNotListed() throws JMSException {
        queues.enqueue("ORDERS", Envelope.bytes(new byte[1]).property("JMS_IBM_Format", "MQHRF2  "));
        queues.enqueue("ORDERS", Envelope.text("a").replyTo("ORDERS"));

        Message request = session.createConsumer(orders, "JMS_IBM_MsgType = 1 AND JMS_IBM_Format LIKE 'MQSTR%'")
                .receiveNoWait();

        String put = request.getStringProperty("JMS_IBM_PutDate") + "T" + request.getStringProperty("JMS_IBM_PutTime");
        assertThat(LocalDateTime.parse(put, DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmssSS"))
                        .toInstant(UTC))
                .isEqualTo(Instant.ofEpochMilli(request.getJMSTimestamp() / 10 * 10));
        assertThat(request.propertyExists("JMS_IBM_MsgType")).isTrue();
        Enumeration<?> listed = request.getPropertyNames();
        assertThat(Collections.list(listed)).noneMatch(name -> name.toString().startsWith("JMS_IBM"));
        request.clearProperties();
        assertThat(request.propertyExists("JMS_IBM_MsgType")).isFalse();
        assertThat(receive().getStringProperty("JMS_IBM_Format")).isEqualTo("MQHRF2  ");
    }

    @ParameterizedTest
    @CsvSource({
        "JMS_IBM_Report_COA, 1",
        "JMS_IBM_Report_COD, yes",
        "JMS_IBM_MsgType, 0",
        "JMS_IBM_Feedback, -1",
        "JMS_IBM_Last_Msg_In_Group, 1",
        "JMS_QSpace_ReplyPersistence, always",
        "JMS_QSpace_Before, ID:1"
    })
    void aBadValueIsRefusedByName(String property, String value) throws JMSException {
        Message message = session.createMessage();
        message.setStringProperty(property, value);

        assertThat(catchThrowable(() -> send(message)))
                .isInstanceOf(MessageFormatException.class)
                .hasMessageContaining(property);
        assertThat(drain()).isEmpty();
    }

    @Test
    void aFailureLinksToItsReasonCode() throws JMSException {
        define(ObjectKind.LOCAL_QUEUE, "ORDERS", Map.of("PUT", "DISABLED", "GET", "DISABLED"));
        define(ObjectKind.LOCAL_QUEUE, "OPEN", Map.of());
        Message request = session.createMessage();
        request.setIntProperty("JMS_IBM_MsgType", MessageTypes.REQUEST);

        assertThat(reasonCode(() -> send("a"))).isEqualTo(2051);
        assertThat(reasonCode(this::drain)).isEqualTo(2016);
        assertThat(reasonCode(() -> session.createProducer(session.createQueue("UNKNOWN"))))
                .isEqualTo(2085);
        assertThat(reasonCode(() ->
                        session.createProducer(session.createQueue("OPEN")).send(request)))
                .isEqualTo(2027);
    }

    @Test
    void anExclusiveQueueHasOneSessionsConsumersAndAnyonesBrowsers() throws Exception {
        define(ObjectKind.LOCAL_QUEUE, "ORDERS", Map.of("SHARE", "NO"));
        send("a");
        CompletableFuture<Message> heard = new CompletableFuture<>();
        try (Connection owner = factory.createConnection()) {
            owner.createSession().createConsumer(orders).setMessageListener(heard::complete);

            assertThat(reasonCode(() -> session.createConsumer(orders))).isEqualTo(2042);
            assertThat(session.createBrowser(orders).getEnumeration().hasMoreElements())
                    .isTrue();
            owner.start();
            assertThat(text(heard.get())).isEqualTo("a");
        }
        assertThat(drain()).isEmpty();
    }

    @Test
    void aliasesLeadToAQueueOrATopic() throws JMSException {
        define(ObjectKind.TOPIC, "NEWS", Map.of("TOPICSTR", "news"));
        define(ObjectKind.ALIAS_QUEUE, "TO.QUEUE", Map.of("TARGET", "ORDERS"));
        define(ObjectKind.ALIAS_QUEUE, "TO.TOPIC", Map.of("TARGET", "NEWS", "TARGTYPE", "TOPIC"));
        MessageConsumer subscriber = session.createConsumer(news);

        session.createProducer(session.createQueue("TO.QUEUE")).send(session.createTextMessage("a"));
        session.createProducer(session.createQueue("TO.TOPIC")).send(session.createTextMessage("b"));

        assertThat(drain(session.createConsumer(session.createQueue("TO.QUEUE"))))
                .containsExactly("a");
        assertThat(drain(subscriber)).containsExactly("b");
        assertThrows(InvalidDestinationException.class, () -> session.createConsumer(session.createQueue("TO.TOPIC")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"TEMPDYN", "PERMDYN"})
    void eachConsumerOfAModelGetsADynamicQueue(String type) throws JMSException {
        define(ObjectKind.MODEL_QUEUE, "MODEL", Map.of("DEFTYPE", type));
        Queue model = session.createQueue("MODEL");
        Session transacted = connection.createSession(Session.SESSION_TRANSACTED);
        QueueReceiver receiver = (QueueReceiver) transacted.createConsumer(model);
        Queue dynamic = receiver.getQueue();
        MessageProducer producer = session.createProducer(dynamic);
        producer.setDeliveryMode(DeliveryMode.NON_PERSISTENT);
        producer.send(session.createTextMessage("a"));
        producer.send(session.createTextMessage("b"));

        assertThat(drain(session.createConsumer(model))).isEmpty();
        assertThat(text(receiver.receiveNoWait())).isEqualTo("a");
        receiver.close();
        transacted.commit();

        if (type.equals("PERMDYN")) {
            assertThat(drain(session.createConsumer(dynamic))).containsExactly("b");
        } else {
            assertThrows(InvalidDestinationException.class, () -> session.createConsumer(dynamic));
        }
        assertThrows(InvalidDestinationException.class, () -> session.createBrowser(model));
    }

    @Test
    void aGroupStaysWithOneConsumerUntilThatHasSettledItsMessage() throws JMSException {
        for (String text : List.of("a", "b")) {
            Message member = session.createTextMessage(text);
            member.setStringProperty("JMSXGroupID", "g");
            send(member);
        }
        send("ungrouped");
        Session first = connection.createSession(Session.SESSION_TRANSACTED);
        assertThat(text(first.createConsumer(orders).receiveNoWait())).isEqualTo("a");

        assertThat(drain()).containsExactly("ungrouped");
        first.commit();
        first.close();
        assertThat(drain()).containsExactly("b");
    }

    private static int reasonCode(Step step) {
        return ((QSpaceException) ((JMSException) catchThrowable(step::run)).getLinkedException()).reasonCode();
    }
}
