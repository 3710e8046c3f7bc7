package io.qspace.internal.security;

import static io.qspace.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.Reason;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import java.net.InetAddress;
import java.net.UnknownHostException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChannelRulesTest {
    private static final String ISSUER = "CN=Bank CA";

    private final Site site = Site.trustingNames("""
            DEFINE CHANNEL(APP.IN) CHLTYPE(SVRCONN)
            DEFINE CHANNEL(EAST.WEST) CHLTYPE(RCVR)
            """);

    @Test
    void aChannelMustExistAndBeOfTheCallersKind() {
        assertRefused(Reason.UNKNOWN_OBJECT, 2540, site.call().as("ann").on("MISSING")::open);
        assertRefused(Reason.UNKNOWN_OBJECT, 2540, site.call().as("ann").on("EAST.WEST")::open);
        assertRefused(Reason.UNKNOWN_OBJECT, 2540, site.call().ofSpace("EAST").on("APP.IN")::open);
    }

    @Test
    void theShippedRulesBlockAdministratorsAndSystemChannelsUntilTheyAreRemoved() {
        site.ok("DEFINE CHANNEL(SYSTEM.ADMIN.SVRCONN) CHLTYPE(SVRCONN)\nDEFINE USER('root') GROUPS('mqm')");
        site.call().as("root").isRefused().hasMessageContaining("BLOCKUSER");
        site.call().as("ann").on("SYSTEM.DEF.SVRCONN").isRefused();
        assertThat(site.call().as("ann").on("SYSTEM.ADMIN.SVRCONN").name()).isEqualTo("ann");

        site.ok("""
                SET CHLAUTH(*) TYPE(BLOCKUSER) USERLIST(*MQADMIN) ACTION(REMOVE)
                SET CHLAUTH('SYSTEM.*') TYPE(ADDRESSMAP) ADDRESS(*) ACTION(REMOVE)
                """);
        Site copy = new Site();
        copy.ok(site.dump());

        assertThat(copy.call().as("root").on("SYSTEM.DEF.SVRCONN").name()).isEqualTo("root");
        assertThat(copy.ok("DISPLAY CHLAUTH(*)")).containsOnlyOnce("AMQ8878I");
        copy.ok("SET CHLAUTH('SYSTEM.*') TYPE(ADDRESSMAP) ADDRESS(*) USERSRC(NOACCESS)");
        copy.call().as("ann").on("SYSTEM.DEF.SVRCONN").isRefused();
    }

    @Test
    void theMostSpecificRuleWinsByChannelThenTypeThenAddress() {
        site.letIn("wide", "narrow", "named", "certified", "issued");
        site.ok("SET CHLAUTH(*) TYPE(USERMAP) CLNTUSER('ann') USERSRC(NOACCESS)");
        client().isRefused();
        assertMapsTo("wide", "'APP.*') TYPE(ADDRESSMAP) ADDRESS('127.*')");
        assertMapsTo("narrow", "'APP.*') TYPE(ADDRESSMAP) ADDRESS('127.0.0.1-9')");
        assertThat(client().from("127.0.0.10").name()).isEqualTo("wide");
        assertMapsTo("named", "'APP.*') TYPE(USERMAP) CLNTUSER('ann')");
        assertMapsTo("wide", "'APP.*') TYPE(SSLPEERMAP) SSLPEER('O=Bank')");
        assertMapsTo("certified", "'APP.*') TYPE(SSLPEERMAP) SSLPEER('CN=app')");
        assertMapsTo("issued", "'APP.*') TYPE(SSLPEERMAP) SSLPEER('CN=app') SSLCERTI('CN=Bank CA')");
        assertThat(client().showing("CN=app", "CN=Other CA").name()).isEqualTo("certified");

        site.ok("SET CHLAUTH(APP.IN) TYPE(ADDRESSMAP) ADDRESS(*) USERSRC(CHANNEL)");
        assertThat(client().name()).isEqualTo("ann");
        assertThat(site.ok("DISPLAY CHLAUTH(APP.X) MATCH(RUNCHECK) ADDRESS('127.0.0.5') CLNTUSER('bob')"))
                .contains("MCAUSER(narrow)");
    }

    @Test
    void blockedAddressesAndUsersAreRefusedUnlessTheRuleOnlyWarns() {
        site.ok("""
                SET CHLAUTH(*) TYPE(BLOCKADDR) ADDRLIST('127.0.0.2', '::1')
                SET CHLAUTH(APP.IN) TYPE(ADDRESSMAP) ADDRESS(*) USERSRC(CHANNEL)
                SET CHLAUTH('APP.*') TYPE(BLOCKUSER) USERLIST('bob')
                """);
        client().from("127.0.0.2").isRefused().hasMessageContaining("BLOCKADDR");
        client().from("::1").isRefused();
        client().as("bob").isRefused();

        site.ok("SET CHLAUTH(APP.IN) TYPE(BLOCKUSER) USERLIST('ann') WARN(YES)");
        assertThat(client().name()).isEqualTo("ann");
        client().as("bob").isRefused();

        site.ok("ALTER QMGR CHLAUTH(DISABLED)");
        assertThat(client().as("bob").from("127.0.0.2").name()).isEqualTo("bob");
    }

    @Test
    void aPeerRunsAsItsRuleOrChannelSaysAndNeverAsItClaims() {
        Site.Call east = site.call().as("ann").ofSpace("EAST1").on("EAST.WEST");
        east.isRefused();
        site.ok("ALTER CHANNEL(EAST.WEST) CHLTYPE(RCVR) MCAUSER('bob')");
        assertThat(east.name()).isEqualTo("bob");
        site.ok("SET CHLAUTH(EAST.WEST) TYPE(QMGRMAP) QMNAME('EAST*') MCAUSER('ann')");
        assertThat(east.name()).isEqualTo("ann");

        east.from("192.0.2.1").isRefused();
        assertThat(east.showing("CN=east", ISSUER).name()).isEqualTo("ann");
    }

    @Test
    void aChannelCanDemandACertificate() {
        site.ok("ALTER CHANNEL(APP.IN) CHLTYPE(SVRCONN) SSLCIPH(ANY_TLS13) SSLPEER('CN=app')");

        site.call().as("ann").on("APP.IN").isRefused().hasMessageContaining("needs TLS");
        client().showing("CN=other", ISSUER).isRefused().hasMessageContaining("SSLPEER");
        assertThat(client().name()).isEqualTo("ann");
        client().as("local:root").isRefused().hasMessageContaining("reserved");
    }

    @Test
    void aChannelTakesOnlySoManySessions() {
        site.ok("ALTER CHANNEL(APP.IN) CHLTYPE(SVRCONN) MAXINST(2) MAXINSTC(1)");
        SpaceSession first = client().open();
        assertRefused(Reason.UNAVAILABLE, 2537, client()::open).hasMessageContaining("MAXINSTC(1)");
        client().from("127.0.0.2").open();
        assertRefused(Reason.UNAVAILABLE, 2537, client().from("127.0.0.3")::open)
                .hasMessageContaining("MAXINST(2)");

        first.close();
        assertThat(client().name()).isEqualTo("ann");
    }

    @Test
    void aScriptForAnMqContainerWorksAsItDoesThere() {
        Site dev = new Site();
        dev.ok("""
                DEFINE QLOCAL('DEV.QUEUE.1') REPLACE
                DEFINE AUTHINFO('DEV.AUTHINFO') AUTHTYPE(IDPWOS) CHCKCLNT(REQDADM) CHCKLOCL(OPTIONAL) ADOPTCTX(YES) REPLACE
                ALTER QMGR CONNAUTH('DEV.AUTHINFO')
                REFRESH SECURITY(*) TYPE(CONNAUTH)
                DEFINE CHANNEL('DEV.ADMIN.SVRCONN') CHLTYPE(SVRCONN) REPLACE
                DEFINE CHANNEL('DEV.APP.SVRCONN') CHLTYPE(SVRCONN) MCAUSER('app') REPLACE
                SET CHLAUTH('*') TYPE(ADDRESSMAP) ADDRESS('*') USERSRC(NOACCESS) ACTION(REPLACE)
                SET CHLAUTH('DEV.APP.SVRCONN') TYPE(ADDRESSMAP) ADDRESS('*') USERSRC(CHANNEL) CHCKCLNT(ASQMGR) ACTION(REPLACE)
                SET CHLAUTH('DEV.ADMIN.SVRCONN') TYPE(BLOCKUSER) USERLIST('nobody') ACTION(REPLACE)
                SET CHLAUTH('DEV.ADMIN.SVRCONN') TYPE(USERMAP) CLNTUSER('admin') USERSRC(MAP) MCAUSER('mqm') ACTION(REPLACE)
                SET AUTHREC PRINCIPAL('app') OBJTYPE(QMGR) AUTHADD(CONNECT,INQ)
                SET AUTHREC PROFILE('DEV.**') PRINCIPAL('app') OBJTYPE(QUEUE) AUTHADD(BROWSE,GET,INQ,PUT)
                DEFINE USER('admin') PASSWORD('passw0rd')
                """);

        SpaceSession app = dev.call().on("DEV.APP.SVRCONN").open();
        app.put("DEV.QUEUE.1", Envelope.text("hello"), Scope.AUTO_COMMIT);
        assertThat(Site.refused(app, "DEFINE QLOCAL(DEV.MINE)")).contains("AMQ8135E");
        Site.ok(dev.call().on("DEV.ADMIN.SVRCONN").as("admin", "passw0rd").open(), "DEFINE QLOCAL(DEV.MINE)");
        dev.call().on("DEV.ADMIN.SVRCONN").as("admin").isRefused();
        dev.call().on("DEV.ADMIN.SVRCONN").as("app").isRefused();
        dev.call().as("admin", "passw0rd").isRefused().hasMessageContaining("ADDRESSMAP");

        dev.ok(
                "SET CHLAUTH('DEV.APP.SVRCONN') TYPE(ADDRESSMAP) ADDRESS('*') USERSRC(CHANNEL) CHCKCLNT(REQUIRED) ACTION(REPLACE)");
        dev.call().on("DEV.APP.SVRCONN").isRefused();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SET CHLAUTH(*) TYPE(ADDRESSMAP) ADDRESS('*.example.com') USERSRC(NOACCESS)",
                "SET CHLAUTH(*) TYPE(BLOCKADDR) ADDRLIST('10.0.0.256')",
                "SET CHLAUTH(APP.IN) TYPE(BLOCKADDR) ADDRLIST('10.*')",
                "SET CHLAUTH(APP.IN) TYPE(ADDRESSMAP) ADDRESS(*)",
                "SET CHLAUTH(APP.IN) TYPE(ADDRESSMAP) ADDRESS(*) USERSRC(CHANNEL) MCAUSER('app')",
                "SET CHLAUTH(APP.IN) TYPE(SSLPEERMAP) SSLPEER('no name') USERSRC(NOACCESS)",
                "ALTER CHANNEL(EAST.WEST) CHLTYPE(RCVR) PUTAUT(CTX)",
                "ALTER QMGR CONNAUTH(SYSTEM.DEFAULT.AUTHINFO.OCSP)"
            })
    void aRuleThatCouldNotBeEnforcedFails(String command) {
        String before = site.dump();
        site.refused(command);
        assertThat(site.dump()).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource({
        "10.*, 10.9.8.7, 11.9.8.7",
        "10.*.7, 10.9.8.7, 10.9.8.6",
        "10.1-3.*.*, 10.3.0.0, 10.4.0.0",
        "*.1, 192.0.2.1, ::1",
        "fd00:*, fd00::5, fd01::5",
        "fd00::a-f, fd00::c, fd00::1:c"
    })
    void addressPatterns(String pattern, String inside, String outside) throws UnknownHostException {
        assertThat(AddressPattern.parse(pattern).covers(InetAddress.getByName(inside)))
                .isTrue();
        assertThat(AddressPattern.parse(pattern).covers(InetAddress.getByName(outside)))
                .isFalse();
    }

    private Site.Call client() {
        return site.call().as("ann").on("APP.IN").showing("CN=app,O=Bank", ISSUER);
    }

    private void assertMapsTo(String user, String rule) {
        site.ok("SET CHLAUTH(%s MCAUSER('%s')".formatted(rule, user));
        assertThat(client().name()).isEqualTo(user);
    }
}
