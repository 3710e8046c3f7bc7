package io.qspace.jms;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.qspace.api.Envelope;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionConsumer;
import jakarta.jms.IllegalStateException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.InvalidSelectorException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.jms.ServerSession;
import jakarta.jms.ServerSessionPool;
import jakarta.jms.Session;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;

/** Plays an application server whose pooled sessions run when the test says so. */
class ServerSessionTest extends SpaceFixture {
    private final BlockingQueue<Object> seen = new LinkedBlockingQueue<>();
    private final BlockingQueue<Pooled> started = new LinkedBlockingQueue<>();
    private final BlockingQueue<Pooled> idle = new LinkedBlockingQueue<>();
    private final Semaphore asked = new Semaphore(0);

    private final ServerSessionPool pool = () -> {
        asked.release();
        return take(idle);
    };

    private final class Pooled implements ServerSession {
        private final Session pooled;

        Pooled(Session pooled) {
            this.pooled = pooled;
        }

        @Override
        public Session getSession() {
            return pooled;
        }

        @Override
        public void start() {
            started.add(this);
        }

        void run() {
            pooled.run();
            idle.add(this);
        }
    }

    @Test
    void sessionsAreLoadedSideBySideWithWhatTheSelectorAdmits() throws JMSException {
        addSession(connection.createSession(), this::note);
        addSession(connection.createSession(), this::note);
        send("skipped");
        for (String text : List.of("a", "b")) {
            Message wanted = session.createTextMessage(text);
            wanted.setBooleanProperty("wanted", true);
            send(wanted);
        }

        ConnectionConsumer consumer = connection.createConnectionConsumer(orders, "wanted", pool, 5);
        Pooled first = take(started);
        take(started).run();
        first.run();

        assertThat(seen).containsExactly("b", "a");
        assertThat(consumer.getServerSessionPool()).isSameAs(pool);
        consumer.close();
        assertThrows(IllegalStateException.class, consumer::getServerSessionPool);
        assertThat(drain()).containsExactly("skipped");
    }

    @Test
    void aGroupIsLoadedIntoOneSessionAtATime() throws JMSException {
        addSession(connection.createSession(), this::note);
        addSession(connection.createSession(), this::note);
        queues.enqueue("ORDERS", Envelope.text("first").groupId("g"));
        queues.enqueue("ORDERS", Envelope.text("second").groupId("g"));
        send("ungrouped");

        connection.createConnectionConsumer(orders, null, pool, 1);
        Pooled first = take(started);
        take(started).run();
        first.run();
        take(started).run();

        assertThat(seen).containsExactly("ungrouped", "first", "second");
    }

    @Test
    void aMessageJoinsTheBranchThatTheServerStartsAfterLoading() throws Exception {
        send("a");
        try (XAConnection xa = factory.createXAConnection()) {
            XASession work = xa.createXASession();
            addSession(work.getSession(), message -> unchecked(() -> seen.add(message.getJMSRedelivered())));
            xa.createConnectionConsumer(orders, null, pool, 1);
            xa.start();

            for (boolean commit : List.of(false, true)) {
                Pooled loaded = take(started);
                Xid xid = new XaTest.TestXid(UUID.randomUUID());
                XAResource resource = work.getXAResource();
                resource.start(xid, XAResource.TMNOFLAGS);
                loaded.run();
                resource.end(xid, XAResource.TMSUCCESS);
                unchecked(commit ? () -> resource.commit(xid, true) : () -> resource.rollback(xid));
            }
        }
        assertThat(seen).containsExactly(false, true);
        assertThat(queues.depth("ORDERS")).isZero();
    }

    @Test
    void aStoppedConnectionPutsBackWhatWasLoadedAndCountsNoDelivery() throws JMSException {
        send("a");
        addSession(connection.createSession(), message -> unchecked(() -> seen.add(message.getJMSRedelivered())));
        connection.createConnectionConsumer(orders, null, pool, 1);
        Pooled loaded = take(started);

        connection.stop();
        loaded.run();
        assertThat(seen).isEmpty();

        connection.start();
        take(started).run();
        assertThat(seen).containsExactly(false);
    }

    @Test
    void anEmptyPoolHoldsUpNeitherOtherConsumersNorClosing() throws Exception {
        send("a");
        try (Connection serving = factory.createConnection()) {
            serving.createConnectionConsumer(orders, null, pool, 1);
            serving.start();
            asked.acquire();

            assertThat(drain()).containsExactly("a");
            serving.stop();
        }
        addSession(connection.createSession(), this::note);
        take(started).run();
        assertThat(seen).isEmpty();
    }

    @Test
    void aSessionsListenerCannotCloseItsSessionAndGetsAFailedMessageAgain() throws JMSException {
        send("a");
        Session pooled = connection.createSession();
        MessageListener listener = message -> {
            seen.add(catchThrowable(pooled::close));
            if (seen.size() == 1) {
                throw new ArithmeticException("expected");
            }
        };
        addSession(pooled, listener);
        connection.createConnectionConsumer(orders, null, pool, 1);

        take(started).run();
        take(started).run();

        assertThat(pooled.getMessageListener()).isSameAs(listener);
        assertThat(seen).hasSize(2).hasOnlyElementsOfType(IllegalStateException.class);
        assertThat(queues.depth("ORDERS")).isZero();
    }

    @Test
    void aSessionWithNoListenerIsReportedAndGoesBackToThePool() throws JMSException {
        send("a");
        connection.setExceptionListener(seen::add);
        idle.add(new Pooled(connection.createSession()));

        ConnectionConsumer consumer = connection.createConnectionConsumer(orders, null, pool, 1);

        assertThat((JMSException) take(seen)).hasMessageContaining("setMessageListener");
        assertThat(started).hasSize(1);
        consumer.close();
        assertThat(drain()).containsExactly("a");
    }

    @Test
    void everyKindOfSubscriptionFeedsAPool() throws JMSException {
        try (Connection serving = factory.createConnection()) {
            serving.setClientID("server");
            List<ConnectionConsumer> consumers = List.of(
                    serving.createConnectionConsumer(news, null, pool, 1),
                    serving.createSharedConnectionConsumer(news, "s", null, pool, 1),
                    serving.createDurableConnectionConsumer(news, "d", null, pool, 1),
                    serving.createSharedDurableConnectionConsumer(news, "sd", null, pool, 1));
            addSession(serving.createSession(), this::note);
            serving.start();
            publish("a");

            for (int i = 0; i < consumers.size(); i++) {
                take(started).run();
            }
            assertThat(seen).containsExactly("a", "a", "a", "a");
            consumers.forEach(consumer -> unchecked(consumer::close));
            publish("b");
            assertThat(drain(serving.createSession().createDurableConsumer(news, "d")))
                    .containsExactly("b");
        }
    }

    @Test
    void eachBadArgumentGetsTheExceptionThatTheApiNames() {
        assertThrows(
                InvalidDestinationException.class,
                () -> connection.createConnectionConsumer(null, null, pool, 1),
                () -> connection.createConnectionConsumer(session.createQueue("UNKNOWN"), null, pool, 1));
        assertThrows(InvalidSelectorException.class, () -> connection.createConnectionConsumer(orders, "=", pool, 1));
        assertThrows(
                JMSException.class,
                () -> connection.createConnectionConsumer(orders, null, null, 1),
                () -> connection.createConnectionConsumer(orders, null, pool, 0));
    }

    private void addSession(Session pooled, MessageListener listener) throws JMSException {
        pooled.setMessageListener(listener);
        idle.add(new Pooled(pooled));
    }

    private void note(Message message) {
        seen.add(text(message));
    }

    private static <T> T take(BlockingQueue<T> queue) {
        try {
            T next = queue.poll(PATIENCE_MILLIS, MILLISECONDS);
            assertThat(next).isNotNull();
            return next;
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
