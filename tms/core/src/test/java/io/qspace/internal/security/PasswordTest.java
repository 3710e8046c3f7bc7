package io.qspace.internal.security;

import static io.qspace.internal.security.Site.assertDenied;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.qspace.api.Envelope;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.SecurityAttributes;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class PasswordTest {
    private static final String AUTHINFO = "ALTER AUTHINFO(SYSTEM.DEFAULT.AUTHINFO.IDPWOS) AUTHTYPE(IDPWOS) ";

    private final Site site = new Site();

    @Test
    void aSpaceWithNoUsersTrustsLoopbackAndNobodyBeyond() {
        Site.ok(site.call().open(), "DEFINE QLOCAL(A)");
        Site.ok(site.call().as("any", "thing").open(), "DEFINE QLOCAL(B)");
        Site.ok(site.locally("any", "thing"), "DEFINE QLOCAL(C)");

        site.call().from("192.0.2.1").isRefused().hasMessageContaining("beyond loopback");
        site.ok(
                "ALTER QMGR CONNAUTH(' ') CHLAUTH(DISABLED)\nALTER CHANNEL(QSPACE.SVRCONN) CHLTYPE(SVRCONN) MCAUSER('mqm')");
        assertThat(site.call().name()).isEqualTo("mqm");
        site.call().from("192.0.2.1").isRefused();
        site.call().from("192.0.2.1").as("mqm", "guess").isRefused();
    }

    @Test
    void onlyTheRightPasswordLetsAUserInAlsoAfterARestart() throws IOException {
        site.ok("DEFINE USER('ann') PASSWORD('pässword 1')");
        site.letIn("ann");
        site.space.checkpointAndRestart();

        assertThat(site.call().from("192.0.2.1").as("ann", "pässword 1").name()).isEqualTo("ann");
        assertThat(site.nameOf(site.locally("ann", "pässword 1"))).isEqualTo("ann");
        site.call().as("ann").isRefused();
        site.call().as("ann", "").isRefused();
        assertDenied(() -> site.locally("ann", "pässword 2"));
        assertThat(catchThrowable(site.call().as("nobody", "pässword 1")::open))
                .hasMessage(catchThrowable(site.call().as("ann", "wrong")::open).getMessage());
        assertThat(site.nameOf(site.space.session())).isEqualTo("local:tester");
    }

    @Test
    void aStrangerGetsInByPasswordOrNotAtAll() {
        assertDenied(() -> stranger("ann", "secret"));
        site.ok("DEFINE USER('ann') PASSWORD('secret')\nDEFINE USER('bob')\nALTER QMGR CONNAUTH(' ')");
        site.letIn("ann", "bob");

        assertDenied(() -> stranger("bob", ""));
        assertThat(site.nameOf(stranger("ann", "secret"))).isEqualTo("ann");
        assertThat(Site.refused(stranger("ann", "secret"), "DEFINE QLOCAL(Q)")).contains("lacks CRT");
    }

    private SpaceSession stranger(String user, String password) {
        return site.space.engine().openSession(Caller.proving(user, password), false, () -> {});
    }

    @Test
    void aNewPasswordEndsTheOldAndARemovedUserLosesOpenSessions() {
        site.ok("DEFINE USER('ann') PASSWORD('old')\nDEFINE QLOCAL(Q)");
        site.letIn("ann");
        site.grant("ann", "PUT", "Q");
        SpaceSession session = site.call().as("ann", "old").open();

        site.ok("ALTER USER('ann') PASSWORD('new')\nDEFINE USER('ann') GROUPS('apps') REPLACE");
        site.call().as("ann", "old").isRefused();
        assertThat(site.call().as("ann", "new").name()).isEqualTo("ann");
        session.begin();
        session.put("Q", Envelope.text("before"), Scope.LOCAL);

        site.ok("DELETE USER('ann')");
        assertThat(session.isUsable()).isFalse();
        assertDenied(() -> session.put("Q", Envelope.text("after"), Scope.LOCAL));
        session.commit();
        assertThat(site.space.available("Q")).containsExactly("before");
    }

    @Test
    void securingASpaceEndsTheTrustOfAllButTheSessionThatDoesIt() {
        SpaceSession bystander = site.call().open();
        SpaceSession embedded = site.locally("any", "thing");

        Site.ok(site.call().open(), "DEFINE USER('ann')\nDEFINE QLOCAL(Q)");

        assertDenied(() -> bystander.administer(new Command.DescribeSpace()));
        assertDenied(() -> embedded.administer(new Command.DescribeSpace()));
        site.call().isRefused();
    }

    @Test
    void neitherAPasswordNorItsHashIsShown() {
        String shown = site.ok("""
                        DEFINE USER('ann') PASSWORD('hunter2') GROUPS('apps')
                        DEFINE USER('bob') LIKE('ann')
                        DISPLAY USER(*) ALL
                        """)
                + site.refused("DEFINE USER('a b') PASSWORD('hunter2')\nALTER USER('ann') PASSWORD('hunter2' x)")
                + site.refused("ALTER USER('ann') PASSWORD('%s')".formatted("hunter2".repeat(40)))
                + site.dump()
                + site.space.available(BuiltIns.AUDIT_QUEUE);

        assertThat(shown).contains("Created user ann", "GROUPS('apps')").doesNotContain("hunter2", "PBKDF2");
        assertThat(site.space.inquire(ObjectKind.USER, "ann")).containsEntry("PASSWORD", "********");
        assertThat(site.space.inquire(ObjectKind.USER, "bob"))
                .containsEntry("PASSWORD", "")
                .containsEntry("GROUPS", "apps");
    }

    @Test
    void eachHashHasItsOwnSaltAndStatesItsWorkFactor() {
        Definition user = Definition.of(ObjectKind.USER, "ann").with(SecurityAttributes.PASSWORD, "same");

        assertThat(Passwords.hashedIn(user).get(SecurityAttributes.PASSWORD))
                .startsWith("PBKDF2WithHmacSHA512$220000$")
                .isNotEqualTo(Passwords.hashedIn(user).get(SecurityAttributes.PASSWORD));
    }

    @Test
    void connauthSaysWhoNeedsAPasswordAndWhomTheyRunAs() {
        site.ok("DEFINE USER('ann') PASSWORD('secret')\nDEFINE CHANNEL(APP) CHLTYPE(SVRCONN) MCAUSER('app')");
        site.letIn("ann", "app");
        assertThat(site.call().on("APP").name()).isEqualTo("app");
        assertThat(site.call().on("APP").as("ann", "secret").name()).isEqualTo("ann");

        site.ok(AUTHINFO + "ADOPTCTX(NO) CHCKCLNT(REQUIRED)");
        site.call().on("APP").isRefused().hasMessageContaining("CHCKCLNT(REQUIRED)");
        assertThat(site.call().on("APP").as("ann", "secret").name()).isEqualTo("app");

        site.ok(AUTHINFO + "CHCKCLNT(REQDADM)\nALTER QMGR CHLAUTH(DISABLED)");
        site.ok("ALTER CHANNEL(APP) CHLTYPE(SVRCONN) MCAUSER('mqm')");
        site.call().on("APP").isRefused().hasMessageContaining("REQDADM");
        site.ok(AUTHINFO + "CHCKCLNT(OPTIONAL)");
        assertThat(site.call().on("APP").name()).isEqualTo("mqm");
        site.call().as("mqm").isRefused();

        site.ok("ALTER QMGR CONNAUTH(NOT.YET)");
        site.call().on("APP").isRefused();
        assertThat(site.refused("REFRESH SECURITY TYPE(CONNAUTH)")).contains("every client needs a password");
    }

    @Test
    void chckloclTakesTheTrustFromTheFilesButCannotLockEveryoneOut() {
        assertThat(site.refused(AUTHINFO + "CHCKLOCL(REQUIRED)")).contains("nobody could administer");
        site.ok("DEFINE USER('root') GROUPS('mqm') PASSWORD('secret')\n" + AUTHINFO + "CHCKLOCL(REQUIRED)");

        assertDenied(site.space::session).hasMessageContaining("CHCKLOCL");
        SpaceSession root = site.locally("root", "secret");
        assertThat(Site.refused(root, "DELETE USER('root')")).contains("nobody could administer");
        assertThat(Site.refused(root, "ALTER USER('root') GROUPS('apps')")).contains("nobody could administer");
    }
}
