package io.qspace.jms;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.InvalidSelectorRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatRuntimeException;
import jakarta.jms.MessageNotWriteableRuntimeException;
import jakarta.jms.Queue;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContextTest extends SpaceFixture {
    @Test
    void bodiesGoAndComeBackWithoutMessages() {
        try (JMSContext context = factory.createContext()) {
            context.createProducer()
                    .send(orders, "text")
                    .send(orders, new byte[] {1})
                    .send(orders, Map.<String, Object>of("a", 1))
                    .send(orders, BigDecimal.TEN);
            JMSConsumer consumer = context.createConsumer(orders);

            assertThat(consumer.receiveBody(String.class)).isEqualTo("text");
            assertThat(consumer.receiveBody(byte[].class, PATIENCE_MILLIS)).containsExactly(1);
            assertThat(consumer.receiveBodyNoWait(Object.class)).isEqualTo(Map.of("a", 1));
            assertThat(consumer.receiveBodyNoWait(Number.class)).isEqualTo(BigDecimal.TEN);
            assertThat(consumer.receiveBodyNoWait(String.class)).isNull();
        }
    }

    @Test
    void aProducersHeadersAndPropertiesOverrideTheMessages() throws JMSException {
        try (JMSContext context = factory.createContext()) {
            Message message = context.createMessage();
            message.setJMSType("own");
            message.setJMSCorrelationID("own");
            JMSProducer producer = context.createProducer()
                    .setJMSType("t")
                    .setJMSReplyTo(orders)
                    .setPriority(8);
            Set<String> names = producer.getPropertyNames();
            producer.setProperty("n", 1).send(orders, message);

            Message received = receive();

            assertThat(received.getJMSType()).isEqualTo("t");
            assertThat(received.getJMSCorrelationID()).isEqualTo("own");
            assertThat(received.getJMSReplyTo()).isEqualTo(orders);
            assertThat(received.getJMSPriority()).isEqualTo(8);
            assertThat(received.getIntProperty("n")).isEqualTo(1);
            assertThat(names).containsExactly("n");
            assertThrows(MessageNotWriteableRuntimeException.class, () -> producer.send(orders, received));
        }
    }

    @Test
    void aBodyOfTheWrongTypeStaysUnreadWhenAcknowledgementIsAutomatic() throws JMSException {
        send("a");
        send(session.createMessage());
        try (JMSContext context = factory.createContext()) {
            JMSConsumer consumer = context.createConsumer(orders);

            assertThrows(MessageFormatRuntimeException.class, () -> consumer.receiveBody(Map.class));
            Message again = consumer.receiveNoWait();
            assertThat(text(again)).isEqualTo("a");
            assertThat(again.getJMSRedelivered()).isFalse();

            assertThrows(MessageFormatRuntimeException.class, () -> consumer.receiveBody(Object.class));
            assertThat(consumer.receiveNoWait()).isNotNull();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {JMSContext.CLIENT_ACKNOWLEDGE, JMSContext.SESSION_TRANSACTED})
    void aBodyOfTheWrongTypeCountsAsReceivedWhenTheApplicationSettles(int mode) throws JMSException {
        send("a", "b");
        try (JMSContext context = factory.createContext(mode)) {
            JMSConsumer consumer = context.createConsumer(orders);

            assertThrows(MessageFormatRuntimeException.class, () -> consumer.receiveBody(Map.class));
            assertThat(consumer.receiveBody(String.class)).isEqualTo("b");
            unchecked(context.getTransacted() ? context::rollback : context::recover);
            assertThat(consumer.receive(PATIENCE_MILLIS).getJMSRedelivered()).isTrue();
            unchecked(context.getTransacted() ? context::commit : context::acknowledge);
        }
        assertThat(drain()).containsExactly("b");
    }

    @Test
    void withoutAutoStartNothingArrivesUntilStart() throws JMSException {
        send("a");
        try (JMSContext context = factory.createContext()) {
            context.setAutoStart(false);
            JMSConsumer consumer = context.createConsumer(orders);

            assertThat(consumer.receiveBodyNoWait(String.class)).isNull();
            context.start();
            assertThat(consumer.receiveBodyNoWait(String.class)).isEqualTo("a");
        }
    }

    @Test
    void aSharedConnectionClosesWithItsLastContext() {
        JMSContext first = factory.createContext();
        first.setClientID("shared");
        Queue temporary = first.createTemporaryQueue();
        JMSContext second = first.createContext(JMSContext.AUTO_ACKNOWLEDGE);

        first.close();
        first.close();

        assertThrows(IllegalStateRuntimeException.class, first::createProducer, first::getClientID, first::acknowledge);
        assertThat(second.getClientID()).isEqualTo("shared");
        second.createProducer().send(temporary, "a");
        second.close();
        assertThrows(InvalidDestinationException.class, () -> session.createProducer(temporary));
    }

    @Test
    void eachBadArgumentGetsTheUncheckedExceptionThatTheApiNames() {
        try (JMSContext context = factory.createContext()) {
            JMSProducer producer = context.createProducer();

            assertThrows(
                    InvalidDestinationRuntimeException.class,
                    () -> producer.send(null, "a"),
                    () -> producer.send(context.createQueue("UNKNOWN"), "a"),
                    () -> context.createConsumer(null));
            assertThrows(InvalidSelectorRuntimeException.class, () -> context.createBrowser(orders, "="));
            assertThrows(
                    MessageFormatRuntimeException.class,
                    () -> producer.send(orders, (Message) null),
                    () -> producer.send(orders, Map.<String, Object>of("a", List.of())),
                    () -> producer.setProperty("a", List.of()),
                    () -> producer.setProperty("a", 1).getBooleanProperty("a"));
            assertThrows(IllegalArgumentException.class, () -> producer.setProperty(null, 1));
            assertThrows(IllegalStateRuntimeException.class, context::commit, () -> context.setClientID("late"));
            assertThrows(
                    JMSRuntimeException.class,
                    () -> producer.setPriority(10),
                    () -> factory.createContext(7),
                    () -> context.createContext(-1));
        }
    }
}
