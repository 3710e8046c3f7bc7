package io.qspace.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import jakarta.jms.Connection;
import jakarta.jms.IllegalStateException;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.InvalidClientIDException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.InvalidSelectorRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The subscriptions that have a name. */
class SubscriptionTest extends SpaceFixture {
    private final List<Connection> clients = new ArrayList<>();

    @AfterEach
    void closeClients() {
        clients.forEach(client -> unchecked(client::close));
    }

    @Test
    void aDurableSubscriptionFillsWithNoConsumerAndAcrossARestartUntilItIsDeleted() throws JMSException {
        String longest = "a._-".repeat(32);
        client("teller").createDurableSubscriber(news, longest);
        closeClients();
        publish("a");
        restart();
        publish("b");

        Session teller = client("teller");
        try (MessageConsumer consumer = teller.createDurableConsumer(news, longest)) {
            assertThat(drain(consumer)).containsExactly("a", "b");
        }
        publish("dropped");
        teller.unsubscribe(longest);

        assertThat(drain(teller.createDurableConsumer(news, longest))).isEmpty();
    }

    @Test
    void whatADurableSubscriberDidNotAcknowledgeComesBack() throws JMSException {
        try (Session manual = client("teller", Session.CLIENT_ACKNOWLEDGE)) {
            MessageConsumer consumer = manual.createDurableConsumer(news, "d");
            publish("a");
            assertThat(drain(consumer)).containsExactly("a");
            consumer.close();
            assertThrows(IllegalStateException.class, () -> manual.unsubscribe("d"));
        }

        MessageConsumer again = clients.get(0).createSession().createDurableConsumer(news, "d");

        assertThat(again.receive(PATIENCE_MILLIS).getJMSRedelivered()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"news, , false, 1", "news, '', false, 1", "other, , false, 0", "news, TRUE, false, 0", "news, , true, 0"
    })
    void anotherTopicSelectorOrNoLocalReplacesAnIdleDurableSubscription(
            String topic, String selector, boolean noLocal, int kept) throws JMSException {
        Session teller = client("teller");
        teller.createDurableConsumer(news, "d").close();
        publish("a");

        assertThat(drain(teller.createDurableConsumer(teller.createTopic(topic), "d", selector, noLocal)))
                .hasSize(kept);
    }

    @Test
    void durableNoLocalLeavesOutLaterConnectionsWithTheSameClientId() throws JMSException {
        client("teller").createDurableConsumer(news, "d", null, true);
        closeClients();
        Session later = client("teller");
        later.createProducer(news).send(later.createTextMessage("own"));
        publish("foreign");

        assertThat(drain(later.createDurableConsumer(news, "d", null, true))).containsExactly("foreign");
    }

    @Test
    void aSubscriptionInUseIsNeitherTakenChangedNorDeleted() throws JMSException {
        Session teller = client("teller");
        Topic other = teller.createTopic("other");
        MessageConsumer durable = teller.createDurableConsumer(news, "d");
        MessageConsumer shared = teller.createSharedConsumer(news, "s");
        MessageConsumer both = teller.createSharedDurableConsumer(news, "sd");
        publish("a");

        assertThrows(
                IllegalStateException.class,
                () -> teller.createDurableConsumer(news, "d"),
                () -> teller.createDurableConsumer(other, "d"),
                () -> teller.createSharedConsumer(other, "s"),
                () -> teller.createSharedConsumer(news, "s", "TRUE"),
                () -> teller.createSharedDurableConsumer(other, "sd"),
                () -> teller.unsubscribe("d"),
                () -> teller.unsubscribe("sd"));
        for (MessageConsumer consumer : List.of(durable, shared, both)) {
            assertThat(drain(consumer)).containsExactly("a");
            consumer.close();
        }
        assertThrows(
                JMSException.class,
                () -> teller.createSharedDurableConsumer(news, "d"),
                () -> teller.createDurableConsumer(news, "sd"));
    }

    @Test
    void whoeverGetsAClosingConnectionsClientIdGetsItsSubscriptionsToo() throws Exception {
        List<String> names = IntStream.range(0, 30).mapToObj(i -> "d" + i).toList();
        Connection leaving = factory.createConnection();
        clients.add(leaving);
        leaving.setClientID("teller");
        leaving.start();
        for (String name : names) {
            MessageConsumer holding =
                    leaving.createSession(Session.CLIENT_ACKNOWLEDGE).createDurableConsumer(news, name);
            publish("unacknowledged");
            assertThat(holding.receiveNoWait()).isNotNull();
        }
        Connection successor = factory.createConnection();
        clients.add(successor);

        CompletableFuture<Void> closing = CompletableFuture.runAsync(() -> unchecked(leaving::close));
        await().atMost(PATIENCE)
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(1))
                .ignoreException(InvalidClientIDException.class)
                .untilAsserted(() -> successor.setClientID("teller"));

        Session taking = successor.createSession();
        for (String name : names) {
            taking.createDurableConsumer(news, name);
        }
        closing.get();
    }

    @Test
    void consumersShareOneCopyAndANonDurableSubscriptionEndsWithTheLast() throws JMSException {
        MessageConsumer first = session.createSharedConsumer(news, "s");
        MessageConsumer twin = session.createSharedConsumer(news, "s");
        MessageConsumer second = client(null).createSharedConsumer(news, "s");
        publish("a", "b", "c", "d");

        assertThat(text(first.receiveNoWait())).isEqualTo("a");
        assertThat(text(second.receiveNoWait())).isEqualTo("b");
        second.close();
        first.close();
        first.close();
        assertThat(text(twin.receiveNoWait())).isEqualTo("c");
        twin.close();

        assertThat(drain(session.createSharedConsumer(news, "s"))).isEmpty();
    }

    @Test
    void theClientIdAndDurabilityArePartOfASubscriptionsIdentity() throws JMSException {
        List<MessageConsumer> separate = List.of(
                session.createSharedDurableConsumer(news, "b:c"),
                session.createSharedConsumer(news, "b:c"),
                client("a").createSharedDurableConsumer(news, "b:c"),
                client("a:b").createSharedDurableConsumer(news, "c"));
        publish("m");

        for (MessageConsumer consumer : separate) {
            assertThat(drain(consumer)).containsExactly("m");
        }
        assertThrows(InvalidDestinationException.class, () -> session.unsubscribe("c"));
    }

    @Test
    void namesAndClientIdsAreKeptAsTheyAreWritten() throws JMSException {
        Session teller = client(" (Zürich) 'teller' " + "x".repeat(500));
        List<String> names = List.of("d", "d ", "D", "d*", "\u00e9\t");
        for (String name : names) {
            teller.createDurableConsumer(news, name, "JMSType IS NULL ", true).close();
        }
        teller.createProducer(news).send(teller.createTextMessage("own"));
        publish("a");

        for (String name : names) {
            try (MessageConsumer consumer = teller.createDurableConsumer(news, name, "JMSType IS NULL ", true)) {
                assertThat(drain(consumer)).as(name).containsExactly("a");
            }
            teller.unsubscribe(name);
        }
    }

    @Test
    void theSimplifiedApiHasEveryKindOfSubscription() {
        try (JMSContext context = factory.createContext()) {
            context.setClientID("teller");
            Topic topic = context.createTopic("news");
            List<JMSConsumer> consumers = List.of(
                    context.createConsumer(topic, "n = 2"),
                    context.createDurableConsumer(topic, "d", "n = 2", false),
                    context.createSharedConsumer(topic, "s", "n = 2"),
                    context.createSharedDurableConsumer(topic, "sd", "n = 2"));
            context.createProducer().send(topic, "a").setProperty("n", 2).send(topic, "b");

            assertThrows(IllegalStateRuntimeException.class, () -> context.createDurableConsumer(topic, "d"));
            for (JMSConsumer consumer : consumers) {
                assertThat(consumer.receiveBodyNoWait(String.class)).isEqualTo("b");
                consumer.close();
            }
            context.unsubscribe("d");
            context.unsubscribe("sd");
            assertThrows(
                    InvalidDestinationRuntimeException.class,
                    () -> context.unsubscribe("d"),
                    () -> context.unsubscribe("s"));
        }
    }

    @Test
    void eachBadArgumentGetsTheExceptionThatTheApiNames() {
        assertThrows(
                InvalidDestinationException.class,
                () -> session.createTopic(null),
                () -> session.createTopic(""),
                () -> session.createTopic("queue:///ORDERS"),
                () -> session.createQueue("topic://news"),
                () -> session.createDurableSubscriber(null, "d"),
                () -> session.createSharedConsumer(null, "s"),
                () -> session.createSharedConsumer(news, null),
                () -> session.createSharedDurableConsumer(news, ""),
                () -> session.unsubscribe("unknown"),
                () -> session.unsubscribe(null));
        assertThrows(
                InvalidSelectorException.class,
                () -> session.createConsumer(news, "="),
                () -> session.createDurableConsumer(news, "d", "=", false),
                () -> session.createSharedConsumer(news, "s", "="),
                () -> session.createSharedDurableConsumer(news, "s", "="));
        assertThrows(IllegalStateException.class, () -> session.createDurableSubscriber(news, "noClientId"));
        try (JMSContext context = factory.createContext()) {
            assertThrows(InvalidDestinationRuntimeException.class, () -> context.createDurableConsumer(null, "d"));
            assertThrows(InvalidSelectorRuntimeException.class, () -> context.createSharedConsumer(news, "s", "="));
            assertThrows(IllegalStateRuntimeException.class, () -> context.createDurableConsumer(news, "noClientId"));
        }
    }

    private Session client(String clientId) throws JMSException {
        return client(clientId, Session.AUTO_ACKNOWLEDGE);
    }

    private Session client(String clientId, int mode) throws JMSException {
        Connection client = factory.createConnection();
        clients.add(client);
        if (clientId != null) {
            client.setClientID(clientId);
        }
        client.start();
        return client.createSession(mode);
    }
}
