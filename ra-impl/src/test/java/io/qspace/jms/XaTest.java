package io.qspace.jms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.DeliveryMode;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.TransactionInProgressException;
import jakarta.jms.TransactionRolledBackException;
import jakarta.jms.TransactionRolledBackRuntimeException;
import jakarta.jms.XAConnection;
import jakarta.jms.XAJMSContext;
import jakarta.jms.XAQueueConnection;
import jakarta.jms.XAQueueSession;
import jakarta.jms.XASession;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class XaTest extends SpaceFixture {
    private final Xid xid = new TestXid(UUID.randomUUID());

    record TestXid(UUID id) implements Xid {
        @Override
        public int getFormatId() {
            return 1;
        }

        @Override
        public byte[] getGlobalTransactionId() {
            return id.toString().getBytes(UTF_8);
        }

        @Override
        public byte[] getBranchQualifier() {
            return new byte[] {1};
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPreparedBranchWaitsAcrossARestartForItsOutcome(boolean commit) throws Exception {
        send("in");
        try (XAConnection xa = factory.createXAConnection()) {
            xa.start();
            XASession work = xa.createXASession();
            MessageConsumer consumer = work.createConsumer(orders);
            XAResource resource = work.getXAResource();
            resource.start(xid, XAResource.TMNOFLAGS);
            assertThat(text(consumer.receiveNoWait())).isEqualTo("in");
            work.getSession().createProducer(orders).send(work.createTextMessage("out"));
            resource.end(xid, XAResource.TMSUCCESS);
            assertThat(resource.prepare(xid)).isEqualTo(XAResource.XA_OK);
        }

        restart();

        assertThat(drain()).isEmpty();
        try (XAJMSContext context = factory.createXAContext()) {
            XAResource resource = context.getXAResource();
            Xid[] inDoubt = resource.recover(XAResource.TMSTARTRSCAN);
            assertThat(inDoubt).hasSize(1);
            unchecked(commit ? () -> resource.commit(inDoubt[0], false) : () -> resource.rollback(inDoubt[0]));
        }
        assertThat(drain()).containsExactly(commit ? "out" : "in");
    }

    @Test
    void theTransactionManagerDecidesAfterTheApplicationHasClosedEverything() throws Exception {
        session.createProducer(orders).send(session.createTextMessage("volatile"), DeliveryMode.NON_PERSISTENT, 4, 0);
        XAResource resource;
        try (XAJMSContext context = factory.createXAContext()) {
            resource = context.getXAResource();
            resource.start(xid, XAResource.TMNOFLAGS);
            context.createProducer().send(orders, "out");
        }

        resource.end(xid, XAResource.TMSUCCESS);
        resource.prepare(xid);
        resource.commit(xid, false);

        // Only a real restart loses the non-persistent message, so this also shows that no link was left open.
        restart();
        assertThat(drain()).containsExactly("out");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aBranchThatIsNeverEndedLetsGoOnceItsSessionAndFactoryAreClosed(boolean factoryFirst) throws Exception {
        send("in");
        try (XAJMSContext context = factory.createXAContext()) {
            context.getXAResource().start(xid, XAResource.TMNOFLAGS);
            assertThat(context.createConsumer(orders).receiveBodyNoWait(String.class))
                    .isEqualTo("in");
            context.createProducer().send(orders, "out");
            if (factoryFirst) {
                factory.close();
            }
        }

        restart();

        assertThat(drain()).containsExactly("in");
    }

    @Test
    void twoSessionsJoinOneBranch() throws Exception {
        try (XAJMSContext first = factory.createXAContext();
                XAJMSContext second = factory.createXAContext()) {
            assertThat(first.getXAResource().isSameRM(second.getXAResource())).isTrue();
            first.getXAResource().start(xid, XAResource.TMNOFLAGS);
            second.getXAResource().start(xid, XAResource.TMJOIN);
            first.createProducer().send(orders, "a");
            second.createProducer().send(orders, "b");
            first.getXAResource().end(xid, XAResource.TMSUCCESS);
            second.getXAResource().end(xid, XAResource.TMSUCCESS);

            assertThat(drain()).isEmpty();
            first.getXAResource().commit(xid, true);
        }
        assertThat(drain()).containsExactly("a", "b");
    }

    @Test
    void aSendAfterAReapersRollbackDoesNotCommitByItself() throws Exception {
        try (XAJMSContext context = factory.createXAContext()) {
            XAResource resource = context.getXAResource();
            resource.start(xid, XAResource.TMNOFLAGS);
            context.createProducer().send(orders, "a");
            reap(resource);

            assertThrows(
                    TransactionRolledBackRuntimeException.class,
                    () -> context.createProducer().send(orders, "b"));
        }
        assertThat(drain()).isEmpty();
    }

    @Test
    void outsideABranchWorkCommitsByItselfAndTheSessionCannotFinishATransaction() throws JMSException {
        try (XAQueueConnection xa = factory.createXAQueueConnection()) {
            XAQueueSession work = xa.createXAQueueSession();
            work.getQueueSession().createSender(orders).send(work.createTextMessage("a"));

            assertThat(drain()).containsExactly("a");
            assertThat(work.getTransacted()).isTrue();
            assertThrows(TransactionInProgressException.class, work::commit, work::rollback);
            assertThrows(IllegalStateException.class, work::recover);
        }
    }

    @Test
    void aListenerThatCannotJoinItsBranchTellsTheExceptionListenerAndLosesNothing() throws Exception {
        send("a");
        CompletableFuture<JMSException> told = new CompletableFuture<>();
        List<Message> delivered = new CopyOnWriteArrayList<>();
        try (XAJMSContext context = factory.createXAContext()) {
            context.setExceptionListener(told::complete);
            context.getXAResource().start(xid, XAResource.TMNOFLAGS);
            reap(context.getXAResource());

            context.createConsumer(orders).setMessageListener(delivered::add);

            assertThat(told.get()).isInstanceOf(TransactionRolledBackException.class);
        }
        assertThat(delivered).isEmpty();
        assertThat(drain()).containsExactly("a");
    }

    /** Rolls the branch back from another thread, as a transaction manager does after a time-out. */
    private void reap(XAResource resource) throws Exception {
        CompletableFuture.runAsync(() -> unchecked(() -> {
                    resource.end(xid, XAResource.TMSUCCESS);
                    resource.rollback(xid);
                }))
                .get();
    }
}
