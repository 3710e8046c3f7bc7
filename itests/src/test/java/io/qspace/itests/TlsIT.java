package io.qspace.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.itests.harness.Build;
import io.qspace.itests.harness.SpaceServer;
import io.qspace.jms.QSpaceConnectionFactory;
import io.qspace.testing.Authority;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** JMS clients of a {@code qspace serve} process whose channel demands mutual TLS. */
class TlsIT {
    private static final String PASSWORD = "correct horse";
    private static final Authority AUTHORITY = new Authority("CN=Bank CA");
    private static final Duration DAY = Duration.ofDays(1);
    private static SpaceServer space;
    private static Path serverKeys;

    @TempDir
    Path keys;

    @BeforeAll
    static void serve() throws Exception {
        Path run = Build.freshRun("tls");
        serverKeys = run.resolve("keys");
        space = new SpaceServer(run);
        space.apply("""
                ALTER QMGR SSLKEYR('%s') KEYRPWD('%s')
                ALTER CHANNEL(QSPACE.SVRCONN) CHLTYPE(SVRCONN) SSLCIPH(ANY_TLS13) SSLPEER('CN=app*')
                SET CHLAUTH(QSPACE.SVRCONN) TYPE(SSLPEERMAP) SSLPEER('CN=app-retired') USERSRC(NOACCESS)
                DEFINE QLOCAL(Q)
                DISPLAY QMGR KEYRPWD
                """.formatted(serverKeys, PASSWORD));
        space.start();
    }

    @AfterAll
    static void stop() throws IOException {
        space.close();
        assertThat(space.output()).contains("KEYRPWD").doesNotContain(PASSWORD);
    }

    /** The server is never restarted, so each test also shows that it follows its files. */
    @BeforeEach
    void makeGoodKeys() throws IOException {
        AUTHORITY.issue("CN=server").saveIn(AUTHORITY.trustIn(serverKeys), PASSWORD);
        AUTHORITY.revokeIn(serverKeys);
        AUTHORITY.repository(keys, "CN=app");
    }

    @Test
    void aLargeMessageMakesTheRoundTripWithAnEncryptedKey() throws Exception {
        AUTHORITY.issue("CN=app").saveIn(keys, "other secret");
        Path password = Files.writeString(keys.resolve("password"), "other secret\n");
        assertRefused(url(), "it needs a password");

        assertCarries(url() + "&tlsPeer=CN=server&tlsPasswordFile=" + password, "x".repeat(3_000_000));
    }

    @Test
    void aPkcs12FileServesAsTheWholeRepository() throws Exception {
        AUTHORITY.keyStore(keys.resolve("app.p12"), "CN=app", PASSWORD);
        Path password = Files.writeString(keys.resolve("password"), "wrong " + PASSWORD);
        String url = url() + "/app.p12&tlsPasswordFile=" + password;
        assertRefused(url, "password");

        Files.writeString(password, PASSWORD);
        assertCarries(url, "from a key store");
    }

    @Test
    void aChannelRuleSeesTheNameInTheCertificate() throws Exception {
        AUTHORITY.issue("CN=app-retired").saveIn(keys);

        assertRefused(url(), "SET CHLAUTH");
    }

    @Test
    void aServerWithABadCertificateDoesNotHideTheNextAddress() throws Exception {
        AUTHORITY.issue("CN=server", "127.0.0.1", DAY).saveIn(serverKeys, PASSWORD);
        String misnamed = "qspace://localhost:" + space.port();
        assertRefused(misnamed + "?tlsKeys=" + keys, "is for 127.0.0.1");

        assertCarries(misnamed + "," + url().substring("qspace://".length()), "by the second");
    }

    @Test
    void theServerRefusesBadClients() throws Exception {
        assertRefused("qspace://127.0.0.1:" + space.port(), "needs TLS");
        assertRefused(url() + "/ca.crt", "needs the caller's certificate");
        assertRefused(url() + "&tlsCipher=ECDHE_ECDSA_AES_128_GCM_SHA256", "SSLCIPH is ANY_TLS13");

        AUTHORITY.issue("CN=web").saveIn(keys);
        assertRefused(url(), "does not match CN=web");

        new Authority("CN=Other CA").issue("CN=app1").saveIn(keys);
        assertRefused(url(), "refused this side's certificate");

        AUTHORITY.issue("CN=app2", "127.0.0.1", DAY.negated()).saveIn(keys);
        assertRefused(url(), "refused this side's certificate");

        assertThat(space.output()).contains("CN=app1 is not trusted", "CN=app2 expired");
    }

    @Test
    void aClientRefusesBadServers() {
        assertRefused("qspace://127.0.0.1:" + space.port() + "?tls=true", "JVM's trust store");
        assertRefused(url() + "&tlsPeer=CN=other", "does not match CN=other");

        AUTHORITY.issue("CN=server", "elsewhere.example", DAY).saveIn(serverKeys);
        assertRefused(url(), "is for elsewhere.example");

        AUTHORITY.issue("CN=server", "127.0.0.1", DAY.negated()).saveIn(serverKeys);
        assertRefused(url(), "expired");

        Authority.Issued stolen = AUTHORITY.issue("CN=server");
        stolen.saveIn(serverKeys);
        AUTHORITY.revokeIn(keys, stolen);
        assertRefused(url(), "is revoked");
    }

    @Test
    void aRevokedClientIsRefusedAtOnceAndCutOffByARefresh() throws Exception {
        Authority.Issued stolen = AUTHORITY.issue("CN=app3");
        stolen.saveIn(keys);
        try (var factory = new QSpaceConnectionFactory(url());
                Connection connection = factory.createConnection()) {
            Session session = connection.createSession(Session.SESSION_TRANSACTED);
            session.createProducer(session.createQueue("Q")).send(session.createTextMessage("loot"));

            AUTHORITY.revokeIn(serverKeys, stolen);
            assertRefused(url(), "refused this side's certificate");
            space.apply("REFRESH SECURITY TYPE(SSL)");

            assertThatThrownBy(session::commit).isInstanceOf(JMSException.class);
            assertThat(space.output()).containsPattern("Ended the connection with .*CN=app3 is revoked");
        }
    }

    private String url() {
        return "qspace://127.0.0.1:" + space.port() + "?tlsKeys=" + keys;
    }

    private static void assertCarries(String url, String text) {
        try (var factory = new QSpaceConnectionFactory(url);
                var context = factory.createContext()) {
            context.createProducer().send(context.createQueue("Q"), text);

            assertThat(context.createConsumer(context.createQueue("Q")).receiveBody(String.class, 60_000))
                    .isEqualTo(text);
        }
    }

    private static void assertRefused(String url, String cause) {
        try (var factory = new QSpaceConnectionFactory(url)) {
            assertThatThrownBy(factory::createConnection)
                    .isInstanceOf(JMSSecurityException.class)
                    .hasMessageContaining(cause)
                    .satisfies(refusal ->
                            assertThat(Throwables.getStackTrace(refusal)).doesNotContain(PASSWORD));
        }
    }
}
