package io.qspace.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.qspace.jms.QSpaceConnectionFactory;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Message;
import jakarta.jms.TextMessage;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.messaginghub.pooled.jms.JmsPoolXAConnectionFactory;
import org.springframework.jms.core.JmsTemplate;
import org.springframework.jms.listener.DefaultMessageListenerContainer;
import org.springframework.jms.listener.SessionAwareMessageListener;
import org.springframework.transaction.jta.JtaTransactionManager;

class SpringIT extends ClientFixture {
    @Test
    void templateConvertsAndSelects() {
        JmsTemplate jms = template(qspace);
        jms.convertAndSend("ORDERS", "plain");
        jms.convertAndSend("ORDERS", Map.of("cents", 70L), message -> {
            message.setStringProperty("region", "EU");
            return message;
        });

        assertThat(jms.receiveSelectedAndConvert("ORDERS", "region = 'EU'")).isEqualTo(Map.of("cents", 70L));
        assertThat(jms.receiveAndConvert("ORDERS")).isEqualTo("plain");
        assertThat(depth("ORDERS")).isZero();
    }

    @Test
    void templateGetsAListenersReply() throws Exception {
        DefaultMessageListenerContainer container = container(
                qspace,
                (request, session) -> session.createProducer(request.getJMSReplyTo())
                        .send(session.createTextMessage("re: " + request.getText())));
        container.setSessionTransacted(true);
        start(container);
        try {
            Message reply = template(qspace).sendAndReceive("ORDERS", session -> session.createTextMessage("order"));

            assertThat(reply.getBody(String.class)).isEqualTo("re: order");
        } finally {
            container.shutdown();
        }
    }

    @Test
    void listenersReceiveAndItsSendToAnotherSpaceAreOneGlobalTransaction() {
        List<String> orders = IntStream.range(0, 40).mapToObj(i -> "order " + i).toList();
        orders.forEach(order -> template(qspace).convertAndSend("ORDERS", order));
        AtomicInteger calls = new AtomicInteger();
        try (var depot = new QSpaceConnectionFactory(url("depot"))) {
            JmsPoolXAConnectionFactory source = enlisting(qspace);
            JmsPoolXAConnectionFactory target = enlisting(depot);
            DefaultMessageListenerContainer container = container(source, (order, session) -> {
                calls.incrementAndGet();
                template(target).convertAndSend("SHIP", order.getText());
                if (!order.getJMSRedelivered()) {
                    throw new IllegalStateException("planned failure, after the send");
                }
            });
            container.setTransactionManager(new JtaTransactionManager(Narayana.transactionManager()));
            container.setConcurrency("4");
            container.setErrorHandler(planned -> {});
            start(container);
            try {
                await().atMost(PATIENCE).until(() -> depth("ORDERS") == 0);
            } finally {
                container.shutdown();
                source.stop();
                target.stop();
            }

            JmsTemplate shipped = template(depot);
            shipped.setReceiveTimeout(JmsTemplate.RECEIVE_TIMEOUT_NO_WAIT);
            assertThat(Stream.generate(() -> shipped.receiveAndConvert("SHIP")).takeWhile(text -> text != null))
                    .containsExactlyInAnyOrderElementsOf(orders);
            assertThat(calls).hasValue(2 * orders.size());
        }
    }

    private static JmsPoolXAConnectionFactory enlisting(QSpaceConnectionFactory factory) {
        var pool = new JmsPoolXAConnectionFactory();
        pool.setConnectionFactory(factory);
        pool.setTransactionManager(Narayana.transactionManager());
        return pool;
    }

    private static JmsTemplate template(ConnectionFactory factory) {
        JmsTemplate jms = new JmsTemplate(factory);
        jms.setReceiveTimeout(PATIENCE.toMillis());
        return jms;
    }

    private static DefaultMessageListenerContainer container(
            ConnectionFactory factory, SessionAwareMessageListener<TextMessage> listener) {
        var container = new DefaultMessageListenerContainer();
        container.setConnectionFactory(factory);
        container.setDestinationName("ORDERS");
        container.setMessageListener(listener);
        container.setReceiveTimeout(100);
        return container;
    }

    private static void start(DefaultMessageListenerContainer container) {
        container.afterPropertiesSet();
        container.start();
    }
}
