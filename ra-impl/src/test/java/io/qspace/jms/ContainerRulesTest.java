package io.qspace.jms;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.internal.client.Link;
import io.qspace.internal.client.VisibilityHold;
import io.qspace.internal.jms.ContainerJms;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceUrl;
import jakarta.jms.CompletionListener;
import jakarta.jms.Connection;
import jakarta.jms.IllegalStateException;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Plays the container: it owns the link and its transactions, and hands out a handle. */
class ContainerRulesTest extends SpaceFixture {
    private final Xid xid = new XaTest.TestXid(UUID.randomUUID());
    private final AtomicInteger closes = new AtomicInteger();
    private final List<Link> links = new ArrayList<>();
    private Link link;
    private Connection handle;

    @BeforeEach
    void openHandle() throws JMSException {
        link = newLink();
        handle = ContainerJms.connection(() -> link, closes::incrementAndGet);
        handle.start();
    }

    @AfterEach
    void closeLinks() {
        links.forEach(Link::close);
    }

    @Test
    void aSessionOpenedEarlierJoinsTheTransactionWhichOutlivesTheHandle() throws Exception {
        send("in");
        Session early = handle.createSession(false, Session.CLIENT_ACKNOWLEDGE);
        MessageConsumer consumer = early.createConsumer(orders);
        MessageProducer producer = early.createProducer(orders);

        link.xaResource().start(xid, XAResource.TMNOFLAGS);
        consumer.receiveNoWait().acknowledge();
        producer.send(early.createTextMessage("out"));
        early.recover();
        handle.close();
        handle.close();
        link.xaResource().end(xid, XAResource.TMSUCCESS);

        assertThat(drain()).isEmpty();
        link.xaResource().commit(xid, true);
        assertThat(drain()).containsExactly("out");
        assertThat(closes).hasValue(1);
    }

    @Test
    void outsideATransactionEveryModeAcknowledgesByItself() throws JMSException {
        Session asked = handle.createSession(true, Session.SESSION_TRANSACTED);
        asked.createProducer(orders).send(asked.createTextMessage("a"));

        assertThat(asked.getAcknowledgeMode()).isEqualTo(Session.AUTO_ACKNOWLEDGE);
        assertThrows(IllegalStateException.class, asked::commit, asked::rollback);
        assertThat(drain()).containsExactly("a");
    }

    @Test
    void aConsumerFollowsItsHandleToAnotherLink() throws Exception {
        send("a");
        MessageConsumer consumer = handle.createSession().createConsumer(orders);
        link.reset();
        link = newLink();

        link.xaResource().start(xid, XAResource.TMNOFLAGS);
        assertThat(text(consumer.receiveNoWait())).isEqualTo("a");
        link.xaResource().end(xid, XAResource.TMSUCCESS);
        link.xaResource().rollback(xid);

        assertThat(drain()).containsExactly("a");
    }

    @Test
    void whatJakartaEeForbidsIsRefused() throws JMSException {
        Session only = handle.createSession();

        assertThrows(
                IllegalStateException.class,
                handle::createSession,
                handle::stop,
                () -> handle.setClientID("a"),
                () -> handle.setExceptionListener(failure -> {}),
                () -> handle.createConnectionConsumer(orders, null, null, 1),
                () -> only.setMessageListener(message -> {}),
                () -> only.createConsumer(orders).setMessageListener(message -> {}));
        only.close();
        try (JMSContext context = ContainerJms.context(handle, JMSContext.AUTO_ACKNOWLEDGE)) {
            CompletionListener listener = (CompletionListener) Proxy.newProxyInstance(
                    getClass().getClassLoader(),
                    new Class<?>[] {CompletionListener.class},
                    (proxy, method, arguments) -> null);
            assertThrows(
                    IllegalStateRuntimeException.class,
                    () -> context.createContext(JMSContext.AUTO_ACKNOWLEDGE),
                    () -> context.createProducer().setAsync(listener).send(orders, "async"));
            context.createProducer().send(orders, "a");
        }
        assertThat(closes).hasValue(1);
        assertThat(drain()).containsExactly("a");
    }

    @Test
    void aTemporaryQueueEndsWithTheHandleThoughTheLinkLivesOn() throws JMSException {
        Queue temporary = handle.createSession().createTemporaryQueue();

        handle.close();

        assertThat(link.session().isUsable()).isTrue();
        assertThrows(InvalidDestinationException.class, () -> session.createProducer(temporary));
    }

    @Test
    void subscriptionsAreGivenUpWithTheHandleThoughTheLinkLivesOn() throws Exception {
        Session only = handle.createSession();
        MessageConsumer consumer = only.createSharedConsumer(news, "s");
        only.createSharedDurableConsumer(news, "d");
        link.xaResource().start(xid, XAResource.TMNOFLAGS);
        only.createProducer(news).send(only.createTextMessage("a"));
        assertThat(consumer.receiveNoWait()).isNull();
        link.xaResource().end(xid, XAResource.TMSUCCESS);
        link.xaResource().commit(xid, true);
        publish("b");
        assertThat(text(consumer.receiveNoWait())).isEqualTo("a");

        handle.close();

        assertThat(drain(session.createSharedConsumer(news, "s"))).isEmpty();
        session.unsubscribe("d");
    }

    @Test
    void handlesShareTheirPoolsClientIdAndADurableConsumerFollowsItsHandle() throws JMSException {
        try (Connection first = ContainerJms.connection(() -> link, () -> {}, "pool");
                Connection second = ContainerJms.connection(() -> link, () -> {}, "pool")) {
            first.start();
            MessageConsumer consumer = first.createSession().createDurableConsumer(news, "d");
            link.reset();
            link = newLink();
            publish("a");

            assertThat(drain(consumer)).containsExactly("a");
            Session rival = second.createSession();
            assertThrows(IllegalStateException.class, () -> rival.createDurableConsumer(news, "d"));
            consumer.close();
            rival.unsubscribe("d");
        }
    }

    private Link newLink() {
        try (Space space = Space.open(SpaceUrl.parse(url))) {
            Link opened = new Link(space.openSession(), Duration.ofMinutes(5), VisibilityHold.NONE);
            links.add(opened);
            return opened;
        }
    }
}
