package io.qspace.internal.ra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Queues;
import io.qspace.internal.mqsc.Report;
import io.qspace.internal.mqsc.ScriptText;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.jms.QSpaceConnectionFactory;
import io.qspace.ra.JmsManagedConnectionFactory;
import io.qspace.se.QueueSpaceClient;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.JMSSecurityRuntimeException;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.Topic;
import jakarta.jms.XAJMSContext;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ConnectionManager;
import jakarta.resource.spi.ManagedConnection;
import jakarta.resource.spi.security.PasswordCredential;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.security.auth.Subject;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Every way to give a password, on an embedded space. */
class SignOnTest extends ListenerFixture {
    private final List<ManagedConnection> made = new ArrayList<>();
    private String secured;

    /** Returns the URL by which applications get at the space. */
    String reach() {
        return url;
    }

    @BeforeEach
    void secure() throws ResourceException {
        try (SpaceSession session = adapter.spaces().openSession(SpaceUrl.parse(url))) {
            Report report = Report.of(ScriptText.of("""
                    DEFINE USER('app') PASSWORD('secret')
                    ALTER AUTHINFO(SYSTEM.DEFAULT.AUTHINFO.IDPWOS) AUTHTYPE(IDPWOS) FAILDLAY(0)
                    SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('app') AUTHADD(CONNECT)
                    SET AUTHREC PROFILE(OUT) OBJTYPE(QUEUE) PRINCIPAL('app') AUTHADD(PUT)
                    DEFINE QALIAS(WORK) TARGET(IN)
                    SET AUTHREC PROFILE(WORK) OBJTYPE(QUEUE) PRINCIPAL('app') AUTHADD(GET)
                    DEFINE TOPIC(RATES) TOPICSTR('rates')
                    SET AUTHREC PROFILE(RATES) OBJTYPE(TOPIC) PRINCIPAL('app') AUTHADD(PUB,SUB)
                    """), session);
            assertThat(report.problems()).isEmpty();
        }
        secured = reach();
        adapter = server.start(server.adapter(secured));
    }

    @AfterEach
    void destroy() throws ResourceException {
        for (ManagedConnection connection : made) {
            connection.destroy();
        }
    }

    @Test
    void javaSeGivesCredentialsToAMethodOrInTheUrl() {
        try (var factory = new QSpaceConnectionFactory(secured)) {
            assertChecksCredentials(factory);
        }
        try (var factory = new QSpaceConnectionFactory(secured + "?user=app&password=secret");
                var client = QueueSpaceClient.open(secured, "app", "secret");
                Queues queues = client.connect()) {
            assertIsApp(factory.createContext());
            assertThat(factory.toString()).doesNotContain("secret");
            assertThatThrownBy(() -> queues.dequeue("OUT"))
                    .isInstanceOf(QSpaceException.class)
                    .hasFieldOrPropertyWithValue("reasonCode", 2035);
        }
    }

    @Test
    void anApplicationsCredentialsComeBeforeItsFactorys() throws ResourceException {
        var factory = new JmsManagedConnectionFactory();
        factory.setResourceAdapter(adapter);
        ConnectionManager pool = (of, request) -> {
            made.add(of.createManagedConnection(null, request));
            return made.get(made.size() - 1).getConnection(null, request);
        };
        var bound = (ConnectionFactory) factory.createConnectionFactory(pool);
        factory.setUser("app");
        factory.setPassword("secret");

        assertChecksCredentials(bound);
        assertIsApp(bound.createContext());
    }

    @Test
    void theContainersCredentialComesFirstAndItsConnectionServesNobodyElse() throws ResourceException {
        PooledFactory factory = factory(adapter);
        Subject app = subject(factory, "app", "secret");
        ManagedConnection connection = factory.createManagedConnection(app, new SignOn("ops", "other"));
        ManagedConnection recovering = factory.createManagedConnection(subject(factory, "unused", "unused"), null);
        made.addAll(List.of(connection, recovering));

        ((Queues) connection.getConnection(app, null)).enqueue("OUT", Envelope.empty());
        assertThat(take("OUT").sender()).isEqualTo("app");
        assertThat(factory.matchManagedConnections(Set.copyOf(made), app, null)).isSameAs(connection);
        assertThat(factory.matchManagedConnections(Set.copyOf(made), null, null))
                .isSameAs(recovering);
        assertThat(factory.matchManagedConnections(Set.copyOf(made), subject(factory, "app", "wrong"), null))
                .isNull();
        assertThatThrownBy(() -> recovering.getConnection(app, null))
                .isInstanceOf(jakarta.resource.spi.SecurityException.class);
    }

    @Test
    void anActivationNeedsOnlyTheRightToGetFromTheNameThatItReads() throws Exception {
        listen("Destination=OUT", "User=app", "Password=secret");
        listen("Destination=WORK", "UserName=app", "Password=secret");

        outside.enqueue("OUT", Envelope.text("forbidden"));
        outside.enqueue("IN", Envelope.text("allowed"));

        assertThat(nextText()).isEqualTo("allowed");
        assertThat(take("OUT").text()).isEqualTo("forbidden");
    }

    @Test
    void aFactoryAndAnActivationInheritTheAdaptersUserButAFactoryWithItsOwnUrlDoesNot() throws Exception {
        var signedOn = server.adapter(secured);
        signedOn.setUser("app");
        signedOn.setPassword("secret");
        adapter = server.start(signedOn);
        PooledFactory elsewhere = factory(adapter);
        elsewhere.setUrl("qspace://127.0.0.1:1");

        handle(connection(factory(adapter))).enqueue("OUT", Envelope.empty());
        listen("Destination=topic://rates/eur", "SubscriptionDurability=Durable", "SubscriptionName=eur");

        assertThat(take("OUT").sender()).isEqualTo("app");
        assertThat(elsewhere.spaceUrl().password()).isEmpty();
        try (var factory = new QSpaceConnectionFactory(secured);
                JMSContext context = factory.createContext("app", "secret")) {
            Server.await(() -> {
                context.createProducer().send(context.createTopic("rates/eur"), "1.08");
                return !received.isEmpty();
            });
        }
        assertThat(nextText()).isEqualTo("1.08");
    }

    @Test
    void aUserWithFewRightsCanUseAllOfJms() throws JMSException {
        try (var factory = new QSpaceConnectionFactory(secured + "?clientId=desk");
                JMSContext context = factory.createContext("app", "secret", JMSContext.SESSION_TRANSACTED)) {
            Topic rates = context.createTopic("rates/eur");
            TemporaryQueue answers = context.createTemporaryQueue();
            TemporaryTopic news = context.createTemporaryTopic();
            List<JMSConsumer> consumers = List.of(
                    context.createConsumer(rates),
                    context.createDurableConsumer(rates, "mine"),
                    context.createSharedConsumer(rates, "ours"),
                    context.createConsumer(news),
                    context.createConsumer(answers));

            context.createProducer()
                    .setJMSReplyTo(answers)
                    .send(rates, "x")
                    .send(news, "x")
                    .send(answers, "x");
            context.commit();

            for (JMSConsumer consumer : consumers) {
                assertThat(consumer.receiveBody(String.class, Server.WAIT.toMillis()))
                        .isEqualTo("x");
            }
            context.commit();
            consumers.forEach(JMSConsumer::close);
            context.unsubscribe("mine");
            answers.delete();
            news.delete();
            assertThat(context.createBrowser(context.createQueue("WORK"))
                            .getEnumeration()
                            .hasMoreElements())
                    .isFalse();
            assertThatThrownBy(() -> context.createConsumer(context.createTopic("salaries")))
                    .isInstanceOf(JMSSecurityRuntimeException.class);
        }
    }

    @Test
    void twoUsersInOneTransactionHaveABranchEach() throws Exception {
        PooledFactory factory = factory(adapter);
        made.add(factory.createManagedConnection(subject(factory, "app", "secret"), null));
        try (var trusted = new QSpaceConnectionFactory(url);
                var signedOn = new QSpaceConnectionFactory(secured);
                XAJMSContext owner = trusted.createXAContext();
                XAJMSContext app = signedOn.createXAContext("app", "secret")) {
            assertThat(app.getXAResource().isSameRM(made.get(0).getXAResource()))
                    .isTrue();
            assertThat(app.getXAResource().isSameRM(owner.getXAResource())).isFalse();
        }
    }

    private void assertChecksCredentials(ConnectionFactory factory) {
        assertThatThrownBy(() -> factory.createConnection("app", "wrong")).isInstanceOf(JMSSecurityException.class);
        assertThatThrownBy(() -> factory.createContext("app", null)).isInstanceOf(JMSSecurityRuntimeException.class);
        assertIsApp(factory.createContext("app", "secret"));
    }

    private void assertIsApp(JMSContext context) {
        try (context) {
            context.createProducer().send(context.createQueue("OUT"), "hello");
            assertThat(take("OUT").sender()).isEqualTo("app");
            assertThatThrownBy(() -> context.createConsumer(context.createQueue("OUT")))
                    .isInstanceOf(JMSSecurityRuntimeException.class);
        }
    }

    private static Subject subject(PooledFactory factory, String user, String password) {
        var credential = new PasswordCredential(user, password.toCharArray());
        credential.setManagedConnectionFactory(factory);
        return new Subject(true, Set.of(), Set.of(), Set.of(credential));
    }
}
