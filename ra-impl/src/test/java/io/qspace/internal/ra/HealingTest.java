package io.qspace.internal.ra;

import static io.qspace.testing.FaultyProxy.Moment.BEFORE_ANSWER;
import static io.qspace.testing.Refusals.assertXaError;
import static javax.transaction.xa.XAException.XAER_RMFAIL;
import static javax.transaction.xa.XAException.XA_RBCOMMFAIL;
import static javax.transaction.xa.XAException.XA_RBROLLBACK;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSTARTRSCAN;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Queues;
import io.qspace.internal.port.BranchId;
import io.qspace.jms.QSpaceConnectionFactory;
import io.qspace.testing.LoopbackServer;
import jakarta.jms.JMSException;
import jakarta.jms.XAJMSContext;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A remote space goes away and comes back. */
class HealingTest extends ListenerFixture {
    private static final BranchId XID = new BranchId(1, new byte[] {1}, new byte[] {2});

    @RegisterExtension
    final LoopbackServer remote = new LoopbackServer();

    @Override
    String urlOf(Path space) {
        return remote.serve(space);
    }

    @Test
    void anActivationReceivesAgain() throws Exception {
        listen("Destination=IN");
        outside.enqueue("IN", Envelope.text("before"));
        assertThat(nextText()).isEqualTo("before");
        Server.await(() -> outside.depth("IN") == 0);

        restart();
        outside.enqueue("IN", Envelope.text("after"));

        assertThat(nextText()).isEqualTo("after");
    }

    @Test
    void aPoolIsToldOfItsDeadConnectionsAndGetsNewOnes() throws Exception {
        PooledFactory factory = factory(adapter);
        PooledConnection dead = connection(factory);
        handle(dead).enqueue("OUT", Envelope.text("before"));

        restart();

        Server.await(() -> factory.getInvalidConnections(Set.of(dead)).contains(dead));
        assertThat(factory.matchManagedConnections(Set.of(dead), null, null)).isNull();
        handle(connection(factory)).enqueue("OUT", Envelope.text("after"));
        assertThat(outside.depth("OUT")).isEqualTo(2);
    }

    @Test
    void aContainersResourceRecoversAndCommitsABranchThatWasPreparedBefore() throws Exception {
        PooledConnection connection = connection(factory(adapter));
        XAResource resource = connection.getXAResource();
        resource.start(XID, TMNOFLAGS);
        handle(connection).enqueue("OUT", Envelope.text("a"));
        resource.end(XID, TMSUCCESS);
        resource.prepare(XID);

        restart();
        Server.await(connection::isBroken);

        assertThat(resource.recover(TMSTARTRSCAN)).containsExactly(XID);
        remote.proxy().cutAt(BEFORE_ANSWER, "XaCommit");
        resource.commit(XID, false);
        reconnect();
        assertThat(take("OUT").text()).isEqualTo("a");
    }

    @Test
    void aCommitThatReachesAnotherSpaceAtTheSameAddressIsNotTakenForDone() throws Exception {
        PooledConnection connection = connection(factory(adapter));
        XAResource resource = connection.getXAResource();
        resource.start(XID, TMNOFLAGS);
        handle(connection).enqueue("OUT", Envelope.text("a"));
        resource.end(XID, TMSUCCESS);
        resource.prepare(XID);

        remote.serve(directory.resolve("empty volume"));
        assertXaError(XAER_RMFAIL, () -> resource.commit(XID, false));

        remote.serve(directory.resolve("space"));
        resource.commit(XID, false);
        reconnect();
        assertThat(take("OUT").text()).isEqualTo("a");
    }

    @Test
    void aBranchThatLostItsLinkAtWorkCannotCommitEvenBeforeTheServerNotices() throws Exception {
        PooledConnection connection = connection(factory(adapter));
        XAResource resource = connection.getXAResource();
        Queues queues = handle(connection);
        resource.start(XID, TMNOFLAGS);
        queues.enqueue("OUT", Envelope.text("debit"));

        remote.proxy().cutOffClients();
        assertThatThrownBy(() -> queues.enqueue("OUT", Envelope.text("credit"))).isInstanceOf(QSpaceException.class);

        assertXaError(XA_RBCOMMFAIL, () -> resource.end(XID, TMSUCCESS));
        assertXaError(XA_RBROLLBACK, () -> resource.commit(XID, true));
        reconnect();
        assertThat(outside.depth("OUT")).isZero();
    }

    @Test
    void aSessionsResourceCanSendACommitAgainAndRecover() throws Exception {
        try (var factory = new QSpaceConnectionFactory(url);
                XAJMSContext jms = factory.createXAContext()) {
            XAResource resource = jms.getXAResource();
            resource.start(XID, TMNOFLAGS);
            jms.createProducer().send(jms.createQueue("OUT"), "a");
            resource.end(XID, TMSUCCESS);
            resource.prepare(XID);
            remote.proxy().cutAt(BEFORE_ANSWER, "XaCommit");

            assertXaError(XAER_RMFAIL, () -> resource.commit(XID, false));
            resource.commit(XID, false);

            assertThat(resource.recover(TMSTARTRSCAN)).isEmpty();
        }
        reconnect();
        assertThat(outside.depth("OUT")).isOne();
    }

    @Test
    void anIdleConnectionsExceptionListenerHearsOfTheLoss() throws Exception {
        CompletableFuture<JMSException> heard = new CompletableFuture<>();
        try (var factory = new QSpaceConnectionFactory(url);
                var connection = factory.createConnection()) {
            connection.setExceptionListener(heard::complete);

            remote.stop();

            assertThat(heard)
                    .succeedsWithin(Server.WAIT)
                    .extracting(JMSException::getErrorCode)
                    .isEqualTo("UNAVAILABLE");
        }
    }

    private void restart() {
        remote.stop();
        remote.start();
        reconnect();
    }

    private void reconnect() {
        outside.close();
        outside = connect(url);
    }
}
