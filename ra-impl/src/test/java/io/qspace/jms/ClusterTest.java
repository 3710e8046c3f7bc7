package io.qspace.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.mqsc.Report;
import io.qspace.internal.mqsc.ScriptText;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.net.TcpListener;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import jakarta.jms.Connection;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An application on SHOP, a partial repository that has never heard of the queue that BANK shares. */
class ClusterTest {
    @TempDir
    Path temp;

    private final List<Space> spaces = new ArrayList<>();
    private final List<TcpListener> listeners = new ArrayList<>();

    @BeforeEach
    void formCluster() {
        String bank = join("BANK", "ALTER QMGR REPOS(C)\nDEFINE QLOCAL(PAYMENTS) CLUSTER(C)");
        join("SHOP", "DEFINE CHANNEL(TO.BANK) CHLTYPE(CLUSSDR) CLUSTER(C) CONNAME('%s')".formatted(bank));
    }

    @AfterEach
    void stopAll() {
        spaces.forEach(Space::close);
        listeners.forEach(TcpListener::close);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aProducerFindsTheClustersQueueAndNoLocalOneIsMadeToHideIt(boolean autoCreate) throws JMSException {
        try (var shop = new QSpaceConnectionFactory(urlOf("SHOP") + "&autoCreate=" + autoCreate);
                var bank = new QSpaceConnectionFactory(urlOf("BANK"));
                Connection sending = shop.createConnection();
                JMSContext receiving = bank.createContext()) {
            Session session = sending.createSession();

            session.createProducer(session.createQueue("PAYMENTS")).send(session.createTextMessage("100"));

            assertThat(receiving
                            .createConsumer(receiving.createQueue("PAYMENTS"))
                            .receiveBody(String.class, SpaceFixture.PATIENCE_MILLIS))
                    .isEqualTo("100");
        }
    }

    @Test
    void anUnknownQueueTakesNoProducerAndAnotherMembersNoConsumer() throws JMSException {
        try (var shop = new QSpaceConnectionFactory(urlOf("SHOP"));
                Connection connection = shop.createConnection()) {
            Session session = connection.createSession();

            assertThatThrownBy(() -> session.createProducer(session.createQueue("PAYMNETS")))
                    .isInstanceOf(InvalidDestinationException.class);
            assertThatThrownBy(() -> session.createConsumer(session.createQueue("PAYMENTS")))
                    .hasMessageContaining("in another space of cluster C");
        }
    }

    private String urlOf(String space) {
        return "qspace:file:" + temp.resolve(space) + "?name=" + space;
    }

    /** Returns the new member's CONNAME. */
    private String join(String name, String script) {
        Space space = Space.open(SpaceUrl.parse(urlOf(name)));
        spaces.add(space);
        TcpListener listener = TcpListener.start(new Endpoint(Endpoint.LOOPBACK, 0), FileSpaceProvider.guestsOf(space));
        listeners.add(listener);
        String address = listener.endpoint().toConnectionName();
        String receiver = "DEFINE CHANNEL(TO.+QMNAME+) CHLTYPE(CLUSRCVR) CLUSTER(C) CONNAME('" + address + "')";
        try (SpaceSession session = space.openSession()) {
            Report report = Report.of(ScriptText.of(script + "\n" + receiver), session);
            assertThat(report.exitCode()).as(report.text()).isZero();
        }
        return address;
    }
}
