package io.qspace.itests.demo;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.itests.demo.Audit.Verdict;
import io.qspace.itests.demo.Office.Make;
import io.qspace.itests.harness.Build;
import io.qspace.itests.harness.Postgres;
import io.qspace.itests.harness.SpaceServer;
import io.qspace.testing.Authority;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Application servers that share one remote space, over mutual TLS. */
@Timeout(value = 10, unit = MINUTES)
class SharedSpaceIT {
    @Test
    void twoWildFlysBalanceTheBooksAndEachSettlesOnlyItsOwn() throws Exception {
        share(Make.WILDFLY, Make.WILDFLY);
    }

    @Test
    @Tag("matrix")
    void soDoAKilledWildFlyAndASurvivingPayara() throws Exception {
        share(Make.WILDFLY, Make.PAYARA);
    }

    @Test
    @Tag("matrix")
    void soDoAKilledPayaraAndASurvivingWildFly() throws Exception {
        share(Make.PAYARA, Make.WILDFLY);
    }

    private static void share(Make killed, Make surviving) throws Exception {
        Path run = Build.freshRun("shared-space-%s-%s".formatted(killed, surviving));
        Authority authority = new Authority("CN=Bank CA");
        Path keys = authority.repository(run.resolve("office-keys"), "CN=office");
        try (var postgres = Postgres.start(run);
                var space = new SpaceServer(run);
                var victim = new Office(run.resolve("victim"), killed, "east", postgres, space.port(), keys);
                var survivor = new Office(run.resolve("survivor"), surviving, "west", postgres, space.port(), keys);
                var twin = new Office(run.resolve("twin"), Make.BARE_WILDFLY, "west", postgres, space.port(), keys)) {
            space.apply("""
                    ALTER QMGR SSLKEYR('%s')
                    ALTER CHANNEL(QSPACE.SVRCONN) CHLTYPE(SVRCONN) SSLCIPH(ANY_TLS13) SSLPEER('CN=office')
                    """.formatted(authority.repository(run.resolve("space-keys"), "CN=space")));
            space.start();
            List<Office> twins = killed == surviving ? List.of(twin) : List.of();
            Office.together(List.of(victim, survivor), office -> {
                office.install();
                office.start();
            });
            Office.together(twins, Office::install);

            Audit audit = new SharedSpaceStory(space, postgres, victim, survivor).tell(run, twins);

            assertThat(audit.problems()).isEmpty();
            assertThat(audit.count(Verdict.APPLIED)).isEqualTo(118);
            assertThat(audit.count(Verdict.REJECTED)).isEqualTo(8);
        }
    }
}
