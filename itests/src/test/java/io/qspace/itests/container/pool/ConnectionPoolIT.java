package io.qspace.itests.container.pool;

import static io.qspace.itests.container.Fixture.define;
import static io.qspace.itests.container.Fixture.depth;
import static io.qspace.itests.container.Fixture.eventually;
import static io.qspace.itests.container.Fixture.receive;
import static io.qspace.itests.container.Fixture.send;
import static jakarta.jms.DeliveryMode.NON_PERSISTENT;
import static jakarta.transaction.Status.STATUS_ROLLEDBACK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.QueueSpace;
import io.qspace.api.Queues;
import io.qspace.api.Reason;
import io.qspace.itests.container.Archives;
import io.qspace.itests.container.Fixture;
import jakarta.annotation.Resource;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import jakarta.transaction.RollbackException;
import jakarta.transaction.SystemException;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.UserTransaction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Pooled connections under time-outs, reuse and crowds. */
@ArquillianTest
public class ConnectionPoolIT {
    private static final int POOL_SIZE = 200;
    private static final int FAR_MORE_THAN_THE_POOL = 1_000;

    @Deployment
    public static WebArchive deployment() {
        return Archives.forTest(ConnectionPoolIT.class);
    }

    @Resource(lookup = Fixture.SPACE)
    private QueueSpace space;

    @Resource(lookup = Fixture.FACTORY)
    private ConnectionFactory factory;

    @Resource
    private UserTransaction transaction;

    @AfterEach
    void restoreTheTimeOut() throws SystemException {
        transaction.setTransactionTimeout(0);
    }

    @Test
    void aNativeSendAfterTheTimeOutNeverCommitsOnItsOwn() throws Exception {
        String queue = "POOL.TIMEOUT.NATIVE";
        define(queue);
        beginWithShortTimeOut();
        try (Queues queues = space.connect()) {
            sendThroughTheTimeOut(() -> queues.enqueue(queue, Envelope.empty()));
        }
        assertTimedOutAndHealed(queue);
    }

    @Test
    void aJmsSendAfterTheTimeOutNeverCommitsOnItsOwn() throws Exception {
        String queue = "POOL.TIMEOUT.JMS";
        define(queue);
        beginWithShortTimeOut();
        try (JMSContext jms = factory.createContext()) {
            sendThroughTheTimeOut(() -> jms.createProducer().send(jms.createQueue(queue), "late"));
        }
        assertTimedOutAndHealed(queue);
    }

    @Test
    void aConnectionOpenedAfterTheTimeOutNeverCommitsOnItsOwn() throws Exception {
        String queue = "POOL.TIMEOUT.FRESH";
        define(queue);
        beginWithShortTimeOut();
        sendThroughTheTimeOut(() -> send(queue, Envelope.empty()));
        assertTimedOutAndHealed(queue);
    }

    @Test
    void aConnectionOpenedBeforeTheTransactionJoinsIt() throws Exception {
        String queue = "POOL.EARLY";
        define(queue);
        try (Queues queues = space.connect()) {
            transaction.begin();
            queues.enqueue(queue, Envelope.text("undone"));
            transaction.rollback();
            queues.enqueue(queue, Envelope.text("on its own"));
        }

        assertThat(receive(queue).text()).isEqualTo("on its own");
        assertThat(depth(queue)).isZero();
    }

    @Test
    void connectionsAreReusedInAndOutOfTransactions() throws Exception {
        String queue = "POOL.REUSE";
        define(queue);
        for (int i = 0; i < FAR_MORE_THAN_THE_POOL; i++) {
            sendThroughBothFacades(queue);
            transaction.begin();
            sendThroughBothFacades(queue);
            if (i % 2 == 0) {
                transaction.commit();
            } else {
                transaction.rollback();
            }
        }

        assertThat(depth(queue)).isEqualTo(3L * FAR_MORE_THAN_THE_POOL);
    }

    @Test
    void aCrowdLargerThanThePoolIsServed() throws Exception {
        String queue = "POOL.CROWD";
        define(queue);
        int crowd = 300;
        ExecutorService threads = Executors.newFixedThreadPool(crowd);
        try {
            Callable<Object> visit = Executors.callable(() -> sendThroughBothFacades(queue));
            for (Future<Object> result : threads.invokeAll(Collections.nCopies(FAR_MORE_THAN_THE_POOL, visit))) {
                result.get();
            }
        } finally {
            threads.shutdownNow();
        }

        assertThat(depth(queue)).isEqualTo(2L * FAR_MORE_THAN_THE_POOL);
    }

    @Test
    void thePoolRefillsAfterMoreTimeOutsThanItHasConnections() throws Exception {
        String queue = "POOL.TIMEOUT.MANY";
        define(queue);
        TransactionManager manager = Fixture.lookup("java:/TransactionManager", TransactionManager.class);
        for (int round = 0; round < 3; round++) {
            List<Transaction> abandoned = new ArrayList<>();
            while (abandoned.size() < POOL_SIZE / 2) {
                beginWithShortTimeOut();
                send(queue, Envelope.empty());
                abandoned.add(manager.suspend());
            }
            for (Transaction each : abandoned) {
                eventually().pollDelay(Duration.ZERO).until(() -> each.getStatus() == STATUS_ROLLEDBACK);
            }
        }

        sendThroughBothFacades(queue);
        assertThat(depth(queue)).isEqualTo(2);
    }

    @Test
    void aHandleLeftOpenKeepsItsPlaceInThePoolUntilItIsClosed() throws Exception {
        String queue = "POOL.LEAK";
        define(queue);
        List<Queues> leaked = new ArrayList<>();
        try {
            transaction.begin();
            leaked.add(space.connect());
            leaked.get(0).enqueue(queue, Envelope.empty());
            transaction.commit();
            // In a further transaction, WildFly would let these share the connection of the first.
            while (leaked.size() < POOL_SIZE) {
                leaked.add(space.connect());
            }
            FutureTask<Long> next = new FutureTask<>(() -> depth(queue));
            Thread waiter = new Thread(next);
            waiter.start();
            eventually().until(() -> next.isDone() || waiter.getState() == Thread.State.TIMED_WAITING);
            assertThat(next).isNotDone();

            leaked.get(0).close();

            assertThat(next.get()).isOne();
        } finally {
            leaked.forEach(Queues::close);
        }
    }

    @Test
    void aClosedHandleRefusesWorkAndItsLocalTransactionIsUndone() {
        String queue = "POOL.STALE";
        define(queue);
        Queues stale = space.connect();
        stale.begin();
        stale.enqueue(queue, Envelope.text("abandoned"));
        stale.close();

        send(queue, Envelope.text("next user"));

        assertThatThrownBy(() -> stale.enqueue(queue, Envelope.empty()))
                .hasFieldOrPropertyWithValue("reason", Reason.CLOSED);
        assertThat(receive(queue).text()).isEqualTo("next user");
        assertThat(depth(queue)).isZero();
    }

    private void sendThroughBothFacades(String queue) {
        try (Queues queues = space.connect()) {
            queues.enqueue(queue, Envelope.empty().nonPersistent());
        }
        try (JMSContext jms = factory.createContext()) {
            jms.createProducer().setDeliveryMode(NON_PERSISTENT).send(jms.createQueue(queue), "");
        }
    }

    private void beginWithShortTimeOut() throws Exception {
        transaction.setTransactionTimeout(2);
        transaction.begin();
    }

    /** Sends before, while and after the container's reaper rolls the transaction back from its own thread. */
    private void sendThroughTheTimeOut(Runnable send) {
        send.run();
        eventually().pollInterval(Duration.ofMillis(1)).until(() -> {
            Throwable refusal = catchThrowable(send::run);
            return refusal != null && transaction.getStatus() == STATUS_ROLLEDBACK;
        });
        assertThatThrownBy(send::run).isInstanceOfAny(QSpaceException.class, JMSRuntimeException.class);
    }

    private void assertTimedOutAndHealed(String queue) {
        assertThatThrownBy(transaction::commit).isInstanceOf(RollbackException.class);
        assertThat(depth(queue)).isZero();
        sendThroughBothFacades(queue);
        assertThat(depth(queue)).isEqualTo(2);
    }
}
