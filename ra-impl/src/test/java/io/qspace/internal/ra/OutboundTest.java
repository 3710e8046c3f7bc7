package io.qspace.internal.ra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.QueueSpace;
import io.qspace.api.Queues;
import io.qspace.api.Reason;
import io.qspace.ra.JmsManagedConnectionFactory;
import io.qspace.ra.NativeManagedConnectionFactory;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ConnectionEvent;
import jakarta.resource.spi.ConnectionEventListener;
import jakarta.transaction.Synchronization;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OutboundTest extends AdapterFixture {
    private static final Envelope HELLO = Envelope.text("hello");

    private final List<ConnectionEvent> events = new ArrayList<>();
    private PooledFactory factory;
    private PooledConnection pooled;

    @BeforeEach
    void fillPool() throws ResourceException {
        factory = factory(adapter);
        pooled = watched(factory);
    }

    @Test
    void workOfAHandleClosedBeforeTheCommitStillCommits() throws Exception {
        coordinator.begin();
        coordinator.enlist(pooled.getXAResource());
        Queues handle = handle(pooled);
        handle.enqueue("OUT", HELLO);
        handle.close();
        handle.close();
        assertThat(outside.depth("OUT")).isZero();

        coordinator.complete();

        assertThat(take("OUT").text()).isEqualTo("hello");
        assertThat(events).singleElement().satisfies(event -> {
            assertThat(event.getId()).isEqualTo(ConnectionEvent.CONNECTION_CLOSED);
            assertThat(event.getConnectionHandle()).isSameAs(handle);
        });
    }

    @Test
    void messageStaysHiddenUntilTheWholeTransactionCompletesEvenIfItsConnectionIsReused() throws Exception {
        List<Boolean> visible = new ArrayList<>();
        coordinator.afterCommits = () -> visible.add(outside.dequeue("OUT").isPresent());
        coordinator.begin();
        coordinator.enlist(pooled.getXAResource());
        handle(pooled).enqueue("OUT", HELLO);
        coordinator.firstAfterCompletion(new Synchronization() {
            @Override
            public void beforeCompletion() {}

            @Override
            public void afterCompletion(int status) {
                try {
                    pooled.cleanup();
                    handle(pooled).begin();
                } catch (ResourceException e) {
                    throw new AssertionError(e);
                }
                visible.add(outside.dequeue("OUT").isPresent());
            }
        });

        coordinator.complete();

        assertThat(visible).containsExactly(false, false);
        assertThat(take("OUT").text()).isEqualTo("hello");
    }

    @Test
    void withTheHoldOffAMessageCanPrecedeItsRow() throws Exception {
        var unheld = server.adapter(url);
        unheld.setVisibilityHoldMillis("0");
        PooledConnection connection = connection(factory(server.start(unheld)));
        List<Boolean> visible = new ArrayList<>();
        coordinator.afterCommits = () -> visible.add(outside.dequeue("OUT").isPresent());
        coordinator.begin();
        coordinator.enlist(connection.getXAResource());
        handle(connection).enqueue("OUT", HELLO);

        coordinator.complete();

        assertThat(visible).containsExactly(true);
    }

    @Test
    void containersLocalTransactionCommitsOrRollsBack() throws Exception {
        Queues handle = handle(pooled);
        pooled.getLocalTransaction().begin();
        handle.enqueue("OUT", Envelope.text("undone"));
        pooled.getLocalTransaction().rollback();
        pooled.getLocalTransaction().begin();
        handle.enqueue("OUT", HELLO);
        handle.close();
        pooled.getLocalTransaction().commit();

        assertThat(outside.depth("OUT")).isEqualTo(1);
        assertThat(take("OUT").text()).isEqualTo("hello");
    }

    @Test
    void staleHandleCannotTouchTheNextUsersWork() throws Exception {
        Queues stale = handle(pooled);
        stale.begin();
        stale.enqueue("OUT", Envelope.text("abandoned"));
        pooled.getXAResource().setTransactionTimeout(7);

        pooled.cleanup();
        Queues next = handle(pooled);
        next.begin();
        next.enqueue("OUT", HELLO);
        assertFails(Reason.CLOSED, () -> stale.enqueue("OUT", HELLO));
        stale.close();
        next.commit();

        assertThat(events).isEmpty();
        assertThat(pooled.getXAResource().getTransactionTimeout()).isEqualTo(600);
        assertThat(outside.depth("OUT")).isEqualTo(1);
        assertThat(take("OUT").text()).isEqualTo("hello");
    }

    @Test
    void handleFollowsAssociateConnection() throws Exception {
        Queues handle = handle(pooled);
        PooledConnection other = watched(factory);
        other.associateConnection(handle);
        pooled.cleanup();

        other.getLocalTransaction().begin();
        handle.enqueue("OUT", HELLO);
        other.getLocalTransaction().rollback();
        handle.close();

        assertThat(outside.depth("OUT")).isZero();
        assertThat(events).extracting(ConnectionEvent::getSource).containsExactly(other);
        assertThatThrownBy(() -> pooled.associateConnection(handle)).isInstanceOf(ResourceException.class);
    }

    @Test
    void brokenConnectionIsFoundAndReportedOnce() throws Exception {
        Queues handle = handle(pooled);
        PooledConnection healthy = connection(factory);
        pooled.link().close();

        assertThat(factory.getInvalidConnections(Set.of(pooled, healthy))).containsExactly(pooled);
        assertThat(factory.matchManagedConnections(Set.of(pooled), null, null)).isNull();
        assertThat(factory.matchManagedConnections(Set.of(pooled, healthy), null, null))
                .isSameAs(healthy);
        assertThat(events).isEmpty();

        assertFails(Reason.UNAVAILABLE, () -> handle.enqueue("OUT", HELLO));
        assertFails(Reason.UNAVAILABLE, () -> handle.enqueue("OUT", HELLO));
        assertThat(events)
                .extracting(ConnectionEvent::getId)
                .containsExactly(ConnectionEvent.CONNECTION_ERROR_OCCURRED);
    }

    @Test
    void factoryMayHaveASpaceOfItsOwn() throws Exception {
        var elsewhere = new NativeManagedConnectionFactory();
        elsewhere.setUrl("qspace:file:" + directory.resolve("other") + "?autoCreate=true");
        elsewhere.setResourceAdapter(adapter);
        PooledConnection connection = connection(elsewhere);

        handle(connection).enqueue("OUT", HELLO);

        assertThat(outside.depth("OUT")).isZero();
        assertThat(connection.getXAResource().isSameRM(pooled.getXAResource())).isFalse();
        assertThat(factory.matchManagedConnections(Set.of(connection), null, null))
                .isNull();
    }

    @Test
    void poolsRefusalIsExplained() throws Exception {
        var space = (QueueSpace) factory.createConnectionFactory((mcf, info) -> {
            throw new ResourceException("no connections available");
        });
        assertFails(Reason.UNAVAILABLE, space::connect);

        coordinator.begin();
        coordinator.setRollbackOnly();
        assertFails(Reason.ROLLED_BACK, space::connect);
    }

    @Test
    void jmsWorkJoinsTheTransactionAndItsHandleGoesStale() throws Exception {
        var jms = new JmsManagedConnectionFactory();
        jms.setResourceAdapter(adapter);
        PooledConnection connection = watched(jms);
        var bound =
                (ConnectionFactory) jms.createConnectionFactory((mcf, info) -> connection.getConnection(null, info));
        coordinator.begin();
        coordinator.enlist(connection.getXAResource());
        try (JMSContext context = bound.createContext()) {
            context.createProducer().send(context.createQueue("OUT"), "hello");
        }
        assertThat(outside.depth("OUT")).isZero();
        coordinator.complete();

        assertThat(take("OUT").text()).isEqualTo("hello");
        assertThat(events).hasSize(1);
        JMSContext stale = bound.createContext();
        connection.cleanup();
        assertThatThrownBy(() -> stale.createProducer().send(stale.createQueue("OUT"), "late"))
                .isInstanceOf(JMSRuntimeException.class);
    }

    private PooledConnection watched(PooledFactory source) throws ResourceException {
        PooledConnection connection = connection(source);
        connection.addConnectionEventListener((ConnectionEventListener) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ConnectionEventListener.class},
                (proxy, method, arguments) -> events.add((ConnectionEvent) arguments[0])));
        return connection;
    }

    private static void assertFails(Reason reason, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        QSpaceException.class, e -> assertThat(e.reason()).isEqualTo(reason));
    }
}
