package io.qspace.internal.mqsc;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is kept and has no effect says so, and what could never be enforced fails. */
class NetworkAndSecurityTest {
    private static final String DIRECTORY =
            "DEFINE AUTHINFO(LDAP) AUTHTYPE(IDPWLDAP) CONNAME('ldap(389)') SHORTUSR('uid')";

    private final Console console = new Console();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DEFINE CHANNEL(C) CHLTYPE(AMQP)",
                "DEFINE CHANNEL(C) CHLTYPE(SVRCONN) MAXMSGL(1024)",
                "DEFINE CHANNEL(C) CHLTYPE(SVRCONN) HBINT(5)",
                "ALTER CHANNEL(QSPACE.SVRCONN) CHLTYPE(SVRCONN) DISCINT(6000)",
                "START SERVICE(SYSTEM.AMQP.SERVICE)",
            })
    void saysThatItHasNoEffect(String command) {
        assertThat(console.ok(command)).containsOnlyOnce("Warning: ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ALTER AUTHINFO(SYSTEM.DEFAULT.AUTHINFO.IDPWOS) AUTHTYPE(IDPWOS) CHCKCLNT(REQUIRED)",
                "DEFINE CHANNEL(C) CHLTYPE(SVRCONN) DISCINT(0) HBINT(300) MAXMSGL(4194304)",
                "DEFINE CHANNEL(C) CHLTYPE(RCVR) HBINT(5) MAXMSGL(1024)",
                "ALTER QMGR CHLAUTH(DISABLED) REPOS(EAST)",
                "ALTER QMGR CONNAUTH(SYSTEM.DEFAULT.AUTHINFO.IDPWOS)",
                "ALTER QMGR CHLAUTH(ENABLED)",
                "REFRESH SECURITY(*) TYPE(CONNAUTH)",
                "REFRESH SECURITY",
                "SET CHLAUTH(*) TYPE(BLOCKUSER) USERLIST(*MQADMIN) ACTION(REMOVE)",
                "SET AUTHREC OBJTYPE(QMGR) GROUP('apps') AUTHADD(CONNECT)"
            })
    void takesEffectWithNoWarning(String command) {
        assertThat(console.ok(command)).doesNotContain("Warning: ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SET POLICY(PAY) SIGNALG(SHA256) ENCALG(AES256) RECIP('CN=a') RECIP('CN=b')",
                "DEFINE CHANNEL(C) CHLTYPE(SVRCONN) SCYEXIT('gate(Check)')",
                "ALTER QMGR CONNAUTH(SYSTEM.DEFAULT.AUTHINFO.IDPWLDAP)",
                "ALTER CHANNEL(SYSTEM.DEF.SENDER) CHLTYPE(RCVR)",
                "PING CHANNEL(SYSTEM.DEF.SENDER)",
                "START CHANNEL(MISTYPED)"
            })
    void fails(String command) {
        assertThat(console.refused(command)).contains("One valid MQSC command could not be processed.");
    }

    @Test
    void aDirectoryCannotBePutIntoUseInEitherOrder() {
        console.ok("ALTER QMGR CONNAUTH(LDAP)");
        assertThat(console.refused(DIRECTORY)).contains("cannot check users against an LDAP directory");

        console.ok("ALTER QMGR CONNAUTH(' ')\n" + DIRECTORY);
        assertThat(console.refused("ALTER QMGR CONNAUTH(LDAP)"))
                .contains("cannot check users against an LDAP directory");
    }

    @Test
    void channelRulesAreAddedReplacedAndRemoved() {
        console.ok("""
                SET CHLAUTH('APP.*') TYPE(BLOCKUSER) USERLIST('ann', 'bob')
                SET CHLAUTH('APP.*') TYPE(BLOCKUSER) USERLIST('cy')
                SET CHLAUTH('APP.*') TYPE(BLOCKUSER) USERLIST('ann') ACTION(REMOVE)
                SET CHLAUTH(APP.IN) TYPE(ADDRESSMAP) ADDRESS('10.*') USERSRC(CHANNEL)
                SET CHLAUTH(APP.IN) TYPE(ADDRESSMAP) ADDRESS(*) MCAUSER('app')
                SET CHLAUTH(APP.IN) TYPE(ADDRESSMAP) ADDRESS(*) USERSRC(NOACCESS) ACTION(REPLACE)
                """);

        assertThat(console.one("CHLAUTH(APP.*) MATCH(EXACT)"))
                .containsEntry("USERLIST", "bob,cy")
                .doesNotContainKey("ADDRESS");
        assertThat(console.one("CHLAUTH(APP.IN) WHERE(ADDRESS EQ '*')"))
                .containsEntry("USERSRC", "NOACCESS")
                .containsEntry("MCAUSER", "");
        assertThat(console.names("CHLAUTH(APP.IN) MATCH(ALL)")).containsExactly("*", "APP.*", "APP.IN", "APP.IN");
        assertThat(console.refused("SET CHLAUTH(APP.IN) TYPE(ADDRESSMAP) ADDRESS(*)"))
                .contains("AMQ8883E");
        console.ok("SET CHLAUTH(APP.IN) TYPE(ADDRESSMAP) ACTION(REMOVEALL)");
        assertThat(console.names("CHLAUTH(*)")).containsExactly("*", "APP.*", "SYSTEM.*", "SYSTEM.ADMIN.SVRCONN");
    }

    @Test
    void authoritiesAreAddedAndRemoved() {
        String record = "AUTHREC PROFILE('APP.**') OBJTYPE(QUEUE) GROUP('apps') ";
        console.ok("SET " + record + "AUTHADD(ALLADM, PUT, GET)\nSET " + record + "AUTHRMV(DLT,GET)");
        assertThat(console.one("AUTHREC GROUP('apps')")).containsEntry("AUTHLIST", "CHG,CLR,DSP,PUT");

        console.ok("SET " + record + "AUTHRMV(ALL) AUTHADD(BROWSE)");
        assertThat(console.one(record)).containsEntry("AUTHLIST", "BROWSE");
        assertThat(console.display("AUTHREC PRINCIPAL('apps')")).isEmpty();

        console.ok("DELETE " + record);
        assertThat(console.display("AUTHREC")).isEmpty();
    }
}
