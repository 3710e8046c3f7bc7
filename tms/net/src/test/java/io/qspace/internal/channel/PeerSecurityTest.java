package io.qspace.internal.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.port.Scope;
import io.qspace.testing.Authority;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Whom the ends of a channel take each other for, and what that allows. */
class PeerSecurityTest extends TwoSites {
    private static final Authority BANK = new Authority("CN=Bank");
    private static final String TLS = " SSLCIPH(ANY_TLS13_OR_HIGHER) ";

    private static final String BRANCH = """
            DEFINE USER('branch') PASSWORD('right password')
            ALTER AUTHINFO(SYSTEM.DEFAULT.AUTHINFO.IDPWOS) AUTHTYPE(IDPWOS) FAILDLAY(0)
            SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('branch') AUTHADD(CONNECT)
            """;
    private static final String MAY_PUT = "SET AUTHREC PROFILE(Q) OBJTYPE(QUEUE) PRINCIPAL('branch') AUTHADD(PUT)\n";

    private void giveKeys(Site site, Authority authority) {
        site.mqsc("ALTER QMGR SSLKEYR('%s')"
                .formatted(authority.repository(temp.resolve(site.name + " keys"), "CN=" + site.name)));
    }

    @Test
    void aPeerProvesWhoItIsAndDeliversOnlyWhereItMay() {
        define("", "");
        b.mqsc("DEFINE QLOCAL(VAULT)\n" + BRANCH + MAY_PUT);
        assertThat(a.refused("PING CHANNEL(C)")).contains("does not know who is calling");
        a.mqsc("ALTER CHANNEL(C) USERID('branch') PASSWORD('wrong password')");
        assertThat(a.refused("PING CHANNEL(C)")).contains("AMQ8135E").doesNotContain("wrong password");
        a.mqsc("ALTER CHANNEL(C) PASSWORD('right password')\nSTART CHANNEL(C)");

        a.put("queue://B/VAULT", "direct");
        a.session.put(FAR, Envelope.text("by its notice").failTo("queue://B/VAULT"), Scope.AUTO_COMMIT);
        cross("allowed");

        assertThat(b.browse(BuiltIns.ERROR_QUEUE))
                .map(Delivery::text, letter -> letter.failure().orElseThrow().reasonCode())
                .containsExactly(tuple("direct", 2035), tuple("by its notice", 2035));
        assertThat(b.texts("VAULT")).isEmpty();
    }

    @Test
    void aChannelRuleBlocksASpaceUntilItIsRemoved() {
        define("", "");
        b.mqsc("SET CHLAUTH(C) TYPE(QMGRMAP) QMNAME(A) USERSRC(NOACCESS)");
        a.put(FAR, "1");
        a.mqsc("START CHANNEL(C)");

        a.awaitError("C", "Space B refuses space A");
        assertThat(b.texts("Q")).isEmpty();
        b.mqsc("SET CHLAUTH(C) TYPE(QMGRMAP) QMNAME(A) ACTION(REMOVE)");

        b.awaitTexts("Q", "1");
    }

    @Test
    void aRequesterNeedsTheRightToGetFromTheTransmissionQueue() {
        String right = "SET AUTHREC PROFILE(B) OBJTYPE(QUEUE) PRINCIPAL('branch') ";
        a.mqsc("DEFINE CHANNEL(C) CHLTYPE(SVR) XMITQ(B)\n" + BRANCH + right + "AUTHADD(BROWSE)");
        a.put(FAR, "1");
        b.mqsc("DEFINE CHANNEL(C) CHLTYPE(RQSTR) USERID('branch') PASSWORD('right password')" + a.called());
        assertThat(b.refused("PING CHANNEL(C)")).contains("AMQ8135E", "GET");
        b.mqsc("START CHANNEL(C)");
        b.awaitError("C", "GET");
        assertThat(b.texts("Q")).isEmpty();

        a.mqsc(right + "AUTHADD(GET)");
        b.awaitTexts("Q", "1");
        a.mqsc(right + "AUTHRMV(GET)");
        a.put(FAR, "2");

        a.awaitError("C", "GET");
        a.awaitTexts("B", "2");
        assertThat(b.texts("Q")).containsExactly("1");
    }

    @Test
    void eachEndChecksTheOthersCertificate() {
        giveKeys(a, BANK);
        giveKeys(b, BANK);
        define("", TLS + "SSLPEER('CN=other')");
        assertThat(a.refused("PING CHANNEL(C)")).contains("it needs TLS");
        a.mqsc("ALTER CHANNEL(C)" + TLS + "SSLPEER('CN=other')");
        assertThat(a.refused("PING CHANNEL(C)")).contains("certificate CN=B does not match");
        a.mqsc("ALTER CHANNEL(C) SSLPEER('CN=B')");
        assertThat(a.refused("PING CHANNEL(C)")).contains("its SSLPEER does not match CN=A");
        b.mqsc("ALTER CHANNEL(C) SSLPEER('CN=A')");

        a.mqsc("START CHANNEL(C)");

        cross("1");
    }

    @Test
    void aPeerWithAnUntrustedCertificateGetsNothing() {
        giveKeys(a, BANK);
        giveKeys(b, new Authority("CN=Other"));
        a.put(FAR, "1");

        start(TLS, TLS);

        a.awaitError("C", "CN=Other");
        assertThat(a.texts("B")).containsExactly("1");
    }

    @Test
    void aRefreshEndsARunningChannelToAPeerWhoseCertificateIsRevoked() {
        giveKeys(a, BANK);
        Authority.Issued stolen = BANK.issue("CN=B");
        Path keys = BANK.trustIn(stolen.saveIn(temp.resolve("stolen keys")));
        b.mqsc("ALTER QMGR SSLKEYR('%s')".formatted(keys));
        start(TLS, TLS);
        cross("1");

        BANK.revokeIn(temp.resolve("A keys"), stolen);
        a.mqsc("REFRESH SECURITY TYPE(SSL)");

        a.awaitError("C", "revoked");
        a.put(FAR, "2");
        assertThat(a.refused("PING CHANNEL(C)")).contains("revoked");
        assertThat(b.texts("Q")).containsExactly("1");
    }

    @Test
    void aRequesterKnowsItsServerByItsCertificate() {
        giveKeys(a, BANK);
        giveKeys(b, BANK);
        a.mqsc("DEFINE CHANNEL(C) CHLTYPE(SVR) XMITQ(B)" + TLS);
        b.mqsc(BRANCH + MAY_PUT + "DEFINE CHANNEL(C) CHLTYPE(RQSTR)" + TLS + a.called() + "\nSTART CHANNEL(C)");
        b.awaitError("C", "does not know who is calling");

        b.mqsc("SET CHLAUTH(C) TYPE(SSLPEERMAP) SSLPEER('CN=A') USERSRC(MAP) MCAUSER('branch')");

        cross("1");
    }
}
