package io.qspace.internal.replica;

import static io.qspace.internal.replica.Group.A;
import static io.qspace.internal.replica.Group.B;
import static io.qspace.internal.replica.Group.eventually;
import static io.qspace.internal.replica.Work.mqsc;
import static io.qspace.internal.replica.Work.put;
import static io.qspace.internal.replica.Work.texts;
import static io.qspace.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.Reason;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.internal.tls.KeyRepository;
import io.qspace.testing.Authority;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who may be a member. */
class PeerTlsTest {
    private final Authority authority = new Authority("CN=Bank");

    @TempDir
    Path root;

    @Test
    void membersUseTheSpacesKeysAndAdmitOnlyTheSubjectsOfItsChannel() throws Exception {
        try (Group group = new Group(root, A)) {
            try (Space single = Space.open(SpaceUrl.parse("qspace:file:" + group.directoryOf(A)));
                    SpaceSession session = single.openSession()) {
                mqsc(session, "ALTER QMGR SSLKEYR('%s')".formatted(repository(authority, "CN=one,OU=Replicas")));
            }
            group.start(A);
            try (SpaceSession session = group.session()) {
                put(session, "Q", "secret");
                mqsc(session, """
                        DEFINE CHANNEL(QSPACE.REPLICA) CHLTYPE(SVRCONN) +
                            SSLPEER('OU=Replicas') SSLCIPH(TLS_CHACHA20_POLY1305_SHA256)
                        """);
            }

            group.name(B);
            assertKeptOut(group, Optional.empty(), "needs --tls-keys");
            assertKeptOut(group, keys(new Authority("CN=Other"), "CN=two,OU=Replicas"), "is not trusted");
            assertKeptOut(group, keys(authority, "CN=teller,OU=Apps"), "CN=teller,OU=Apps is no member's subject");

            group.start(B, keys(authority, "CN=two,OU=Replicas"));
            group.lead(B).close();

            // It has the space now, and with it the keys.
            group.stop(B);
            group.start(B);
            try (SpaceSession session = group.lead(B)) {
                assertThat(texts(session, "Q")).containsExactly("secret");
            }
        }
    }

    @Test
    void membersOnANetworkNeedTls() {
        List<Peer> peers = Peer.parseAll("a=127.0.0.1:7001,b=192.0.2.1:7001");
        var settings =
                new MemberSettings(root, "a", peers, Optional.empty(), Optional.empty(), Optional.empty(), 1 << 20);

        assertRefused(Reason.INVALID_ARGUMENT, () -> new PeerNetwork(settings, Optional.empty()))
                .hasMessageContaining("192.0.2.1:7001 is not a loopback address");
    }

    @ParameterizedTest
    @CsvSource({"127.0.0.1, localhost", "0.0.0.0, localhost", "127.0.0.2, 127.0.0.2"})
    void clientsAreSentToTheHostThatACertificateNamesIfTheyCanReachIt(String bound, String advertised) {
        List<Peer> peers = Peer.parseAll("a=localhost:7001");
        var settings =
                new MemberSettings(root, "a", peers, Optional.empty(), Optional.empty(), Optional.empty(), 1 << 20);

        assertThat(settings.advertised(new Endpoint(bound, 1414))).isEqualTo(new Endpoint(advertised, 1414));
    }

    private static void assertKeptOut(Group group, Optional<KeyRepository> keys, String cause) {
        Member applicant = group.start(B, keys);
        eventually()
                .untilAsserted(() -> assertThatThrownBy(() -> applicant.open(Caller.ofThisProcess(), false))
                        .hasMessageContaining(cause));
        assertThat(applicant.status()).isEmpty();
        group.stop(B);
    }

    private Optional<KeyRepository> keys(Authority issuer, String subject) throws IOException {
        return Optional.of(KeyRepository.at(repository(issuer, subject), "", ""));
    }

    private Path repository(Authority issuer, String subject) throws IOException {
        return issuer.repository(Files.createTempDirectory(root, "keys"), subject);
    }
}
