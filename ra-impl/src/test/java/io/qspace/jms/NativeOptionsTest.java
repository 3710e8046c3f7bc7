package io.qspace.jms;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.Persistence;
import io.qspace.internal.model.ObjectKind;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The native options for which neither the specification nor IBM MQ has a property. */
class NativeOptionsTest extends SpaceFixture {
    @Test
    void aMessageGoesToTheTopOrBeforeAnother() throws JMSException {
        define(ObjectKind.LOCAL_QUEUE, "ORDERS", Map.of("OUTORDER", "TOP,MSGID"));
        Message last = session.createTextMessage("last");
        send("first");
        send(last);

        send(with("before", "JMS_QSpace_Before", last.getJMSMessageID()));
        send(with("top", "JMS_QSpace_Top", true));

        assertThat(drain()).containsExactly("top", "first", "before", "last");
    }

    @Test
    void theReturnCodeAndTheReplysPersistenceGoBothWays() throws JMSException {
        send("plain");
        queues.enqueue("ORDERS", Envelope.empty().returnCode(-7).replyPersistence(Persistence.NON_PERSISTENT));

        Message coded =
                session.createConsumer(orders, "JMS_QSpace_ReturnCode < 0").receiveNoWait();
        assertThat(coded.getStringProperty("JMS_QSpace_ReplyPersistence")).isEqualTo("NON_PERSISTENT");
        assertThat(receive().getLongProperty("JMS_QSpace_ReturnCode")).isZero();
        send(coded);

        Envelope forwarded = queues.dequeue("ORDERS").orElseThrow().envelope();
        assertThat(forwarded.returnCode()).isEqualTo(-7);
        assertThat(forwarded.replyPersistence()).contains(Persistence.NON_PERSISTENT);
    }

    @Test
    void segmentsThatAreForwardedOneByOneStillJoin() throws JMSException {
        define(ObjectKind.LOCAL_QUEUE, "SMALL", Map.of("MAXMSGL", "64"));
        String whole = "0123456789".repeat(15);
        var small = session.createQueue("SMALL");
        session.createProducer(small).send(with(whole, "JMS_QSpace_Segmentable", true));

        var segments = session.createConsumer(small);
        for (Message next = segments.receiveNoWait(); next != null; next = segments.receiveNoWait()) {
            send(next);
        }

        assertThat(queues.depth("ORDERS")).isEqualTo(3);
        assertThat(queues.dequeueWhole("ORDERS", Match.any(), Duration.ZERO)
                        .orElseThrow()
                        .text())
                .isEqualTo(whole);
    }

    @Test
    void aGroupSequenceOfMinusOneEndsTheGroupAsInActiveMq() throws JMSException {
        Message closing = with("a", "JMSXGroupID", "g");
        closing.setIntProperty("JMSXGroupSeq", -1);

        assertThat(roundTrip(closing, Message.class).getBooleanProperty("JMS_QSpace_LastInGroup"))
                .isTrue();
    }

    @Test
    void aMemberOfAGroupIsDeliveredThoughNoneCameBeforeIt() throws JMSException {
        Message lone = with("a", "JMSXGroupID", "g");
        lone.setIntProperty("JMSXGroupSeq", 123);

        assertThat(roundTrip(lone, Message.class).getIntProperty("JMSXGroupSeq"))
                .isEqualTo(123);
    }

    private Message with(String text, String property, Object value) throws JMSException {
        Message message = session.createTextMessage(text);
        message.setObjectProperty(property, value);
        return message;
    }
}
