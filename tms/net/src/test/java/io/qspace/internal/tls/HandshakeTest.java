package io.qspace.internal.tls;

import static io.qspace.internal.tls.Ends.HEARD;
import static io.qspace.internal.tls.Ends.HOST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.Arrival;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.RefreshTls;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.tls.Ends.End;
import io.qspace.testing.Authority;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One space dials another, as for a message channel. */
class HandshakeTest {
    private static final String TLS12 = "ECDHE_ECDSA_AES_128_GCM_SHA256";
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final Duration DAY = Duration.ofDays(1);

    private final Authority authority = new Authority("CN=Bank CA");
    private volatile Duration limit = Handshake.TIME_LIMIT;
    private Side server;
    private Side caller;
    private Ends ends;

    private static final class Side implements Sessions {
        final Path keys;
        volatile String repository;

        Side(Path keys) {
            this.keys = keys;
            this.repository = keys.toString();
        }

        @Override
        public SpaceSession open(Caller caller, boolean autoCreate) {
            throw new AssertionError("A handshake needs no session");
        }

        @Override
        public Definition settings() {
            return new Definition(ObjectKind.SPACE, "", Map.of("SSLKEYR", repository));
        }

        Object refresh() {
            return new Refresher().attend(this).perform(new RefreshTls(), "operator");
        }
    }

    @BeforeEach
    void listen(@TempDir Path directory) {
        server = new Side(authority.repository(directory.resolve("server"), "CN=server"));
        caller = new Side(authority.repository(directory.resolve("caller"), "CN=caller"));
        ends = new Ends(channel -> new SpaceTls(server, limit).accept(channel));
    }

    @AfterEach
    void stop() {
        ends.close();
    }

    @ParameterizedTest
    @CsvSource({
        "ANY_TLS12, TLS_AES_256_GCM_SHA384",
        "TLS_CHACHA20_POLY1305_SHA256, TLS_CHACHA20_POLY1305_SHA256",
        TLS12 + ", TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256"
    })
    void theListenerLearnsWhoHasComeAndHow(String cipher, String suite) throws Exception {
        assertThat(dial(cipher, "CN=serv*").outcome()).isEqualTo(HEARD);

        assertThat(SpaceTls.factsOf(ends.nextAccepted().channel))
                .contains(new Arrival.Tls(suite, Optional.of("CN=caller"), Optional.of("CN=Bank CA")));
    }

    @Test
    void thePortAlsoTakesCallersWithNoCertificateOrNoTls() throws Exception {
        Files.delete(caller.keys.resolve("tls.key"));
        Files.delete(caller.keys.resolve("tls.crt"));

        assertThat(dial("ANY", "").outcome()).isEqualTo(HEARD);
        assertThat(SpaceTls.factsOf(ends.nextAccepted().channel).orElseThrow().subject())
                .isEmpty();
        assertThat(dial("", "").outcome()).isEqualTo(HEARD);
        assertThat(SpaceTls.factsOf(ends.nextAccepted().channel)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"untrusted, is not trusted", "expired, expired at", "early, not valid until", "revoked, is revoked"})
    void aBadCertificateIsRefusedInEitherDirection(String fault, String cause) throws Exception {
        spoil(caller, server, fault);
        for (String cipher : new String[] {"ANY", TLS12}) {
            assertThat(dial(cipher, "").outcome()).contains("refused this side's certificate");
            assertThat(ends.nextAccepted().outcome()).contains("CN=bad", cause);
        }

        authority.issue("CN=caller").saveIn(caller.keys);
        spoil(server, caller, fault);
        for (String cipher : new String[] {"ANY", TLS12}) {
            assertThat(dial(cipher, "").outcome()).contains("CN=bad", cause);
            assertThat(ends.nextAccepted().outcome()).isNotEqualTo(HEARD);
        }
    }

    @Test
    void aServerWithAnotherNameIsSentNothing() throws Exception {
        assertThat(dial("ANY", "CN=other").outcome()).contains("CN=server does not match CN=other");
        assertThat(ends.nextAccepted().outcome()).isNotEqualTo(HEARD);

        authority.issue("CN=server", "elsewhere.example", DAY).saveIn(server.keys);

        assertThat(dial("ANY", "").outcome()).contains("is for elsewhere.example, which is not the host", HOST);
        assertThat(ends.nextAccepted().outcome()).isNotEqualTo(HEARD);
    }

    @Test
    void aStrangersNameCannotForgeALineInTheLog() throws Exception {
        new Authority("CN=Other").issue("CN=a\nINFO all is well").saveIn(caller.keys);

        dial("ANY", "");

        assertThat(ends.nextAccepted().outcome()).contains("all is well").doesNotContain("\n");
    }

    @Test
    void withNoRepositoryOnlyTheJvmsAuthoritiesAreTrusted() throws Exception {
        caller.repository = "";

        assertThat(dial("ANY", "").outcome()).contains("no authority in the JVM's trust store");
    }

    @Test
    void aListenerWithUnusableKeysSaysWhyAndServesOnceTheyAreMended() throws Exception {
        Files.delete(server.keys.resolve("tls.key"));

        assertThat(dial("ANY", "").outcome()).contains("usable SSLKEYR");
        assertThat(ends.nextAccepted().outcome()).contains("add tls.key");
        assertThatThrownBy(server::refresh).hasMessageContaining("add tls.key");

        authority.issue("CN=renewed").saveIn(server.keys);
        assertThat(dial("ANY", "CN=renewed").outcome()).isEqualTo(HEARD);
    }

    @Test
    void aSuiteThatTheServersKeyCannotServeIsRefused() throws Exception {
        assertThat(dial("ECDHE_RSA_AES_256_GCM_SHA384", "").outcome()).contains("check the cipher");
    }

    @Test
    void aRefreshEndsOnlyTheConnectionsOfRevokedCertificates() throws Exception {
        End innocent = dial("ANY", "");
        assertThat(innocent.outcome()).isEqualTo(HEARD);
        Authority.Issued stolen = authority.issue("CN=stolen");
        stolen.saveIn(caller.keys);
        End thief = dial("ANY", "");
        assertThat(thief.outcome()).isEqualTo(HEARD);

        authority.revokeIn(server.keys, stolen);

        assertThat(server.refresh()).isEqualTo(new RefreshTls.Refreshed(1));
        assertThat(thief.channel.closeFuture().await(60_000)).isTrue();
        assertThat(innocent.channel.isActive()).isTrue();

        new Authority("CN=Other").trustIn(caller.keys);
        assertThat(caller.refresh()).isEqualTo(new RefreshTls.Refreshed(1));
    }

    @Test
    void resumingASessionDoesNotEscapeARevocation() throws Exception {
        Authority.Issued stolen = authority.issue("CN=stolen");
        KeyRepository keys = KeyRepository.at(stolen.saveIn(caller.keys), "", "");
        SSLContext resuming = SSLContext.getInstance("TLS");
        resuming.init(new KeyManager[] {keys.keyManager()}, new TrustManager[] {keys.trustManager()}, null);
        try (Socket first = resuming.getSocketFactory().createSocket(HOST, ends.port)) {
            first.getOutputStream().write('Q');
            assertThat(first.getInputStream().read()).isEqualTo('Q');
        }
        ends.nextAccepted();

        authority.revokeIn(server.keys, stolen);

        try (SSLSocket second = (SSLSocket) resuming.getSocketFactory().createSocket(HOST, ends.port)) {
            assertThatThrownBy(() -> {
                        second.getOutputStream().write('Q');
                        new DataInputStream(second.getInputStream()).readByte();
                    })
                    .isInstanceOf(IOException.class);
            assertThat(ends.nextAccepted().outcome()).contains("is revoked");
        }
    }

    @Test
    void neitherSideWaitsForEverForAHandshake() throws Exception {
        limit = Duration.ofMillis(100);
        try (Socket silent = new Socket(LOOPBACK, ends.port);
                Socket halting = new Socket(LOOPBACK, ends.port);
                ServerSocket deaf = new ServerSocket(0, 1, LOOPBACK)) {
            halting.getOutputStream().write(new byte[] {22, 3, 3});

            assertThat(ends.nextAccepted().outcome()).contains("did not end in");
            assertThat(ends.nextAccepted().outcome()).contains("did not end in");
            assertThat(silent.getInputStream().read()).isEqualTo(-1);
            assertThat(dial(deaf.getLocalPort(), "ANY", "").outcome()).contains("did not end in");
        }
    }

    private void spoil(Side holder, Side judge, String fault) {
        Authority.Issued bad = switch (fault) {
            case "untrusted" -> new Authority("CN=Bank CA").issue("CN=bad");
            case "expired" -> authority.issue("CN=bad", HOST, DAY.negated());
            case "early" -> authority.issue("CN=bad", HOST, DAY.multipliedBy(3));
            default -> authority.issue("CN=bad");
        };
        bad.saveIn(holder.keys);
        if (fault.equals("revoked")) {
            authority.revokeIn(judge.keys, bad);
        }
    }

    private End dial(String cipher, String peer) {
        return dial(ends.port, cipher, peer);
    }

    private End dial(int port, String cipher, String peer) {
        Definition sender = new Definition(ObjectKind.CHANNEL, "TO.SERVER", Map.of("SSLCIPH", cipher, "SSLPEER", peer));
        return ends.dial(port, channel -> new SpaceTls(caller, limit).dial(channel, HOST, port, sender));
    }
}
