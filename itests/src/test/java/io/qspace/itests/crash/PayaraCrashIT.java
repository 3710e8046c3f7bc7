package io.qspace.itests.crash;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.internal.port.Space;
import io.qspace.itests.crash.app.Newsdesk;
import io.qspace.itests.crash.app.Subscriber;
import io.qspace.itests.harness.ChildProcess;
import io.qspace.itests.harness.OpenPorts;
import io.qspace.itests.harness.Payara;
import io.qspace.itests.harness.ServerLog;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;

/** Payara recovers once, at boot, and then forgets its decisions: a branch that it has missed is later rolled back. */
@SuppressWarnings("try") // A hold has its effect by being open.
class PayaraCrashIT {
    private static final int OUTAGE_MILLIS = 4_000;

    @Test
    void everyKindOfWorkHappensOnceThoughTheSpaceIsOutOfReachAtBoot() throws Exception {
        try (Site site = new Site("payara-unreachable", Payara::install)) {
            Matrix matrix = new Matrix(site, Work.values());
            site.add(ShrinkWrap.create(WebArchive.class, "news.war").addClasses(Newsdesk.class, Subscriber.class));
            matrix.crash();

            ChildProcess server;
            try (Space elsewhere = site.queues.hold()) {
                server = launchUntilRecoveryWaits(site);
            }
            assertATopicReachesItsBean(site);
            assertRecovers(matrix, server);
        }
    }

    @Test
    @Tag("matrix")
    void stoppingTheServerWhileRecoveryWaitsLosesNoDecision() throws Exception {
        try (Site site = new Site("payara-stopped", Payara::install)) {
            Matrix matrix = new Matrix(site, Work.values());
            matrix.crash();

            try (Space elsewhere = site.queues.hold()) {
                launchUntilRecoveryWaits(site).stop();
            }
            assertRecovers(matrix, site.start());
        }
    }

    @Test
    @Tag("matrix")
    void anInstallationWithOnlyAListenerRecovers() throws Exception {
        try (Site site = new Site("payara-listener", Payara::install)) {
            Matrix matrix = new Matrix(site, Work.LISTENER);
            matrix.crash();

            assertRecovers(matrix, site.start());
        }
    }

    private static ChildProcess launchUntilRecoveryWaits(Site site) throws IOException, InterruptedException {
        ServerLog log = site.installation.log().fromNow();
        // Stands in for Payara's default of two minutes. The script's own setting comes later, and overrides it.
        ChildProcess server = site.launch("-Dfish.payara.jts.RecoveryResynchTimeout=1");
        log.awaitText("in order to recover");
        Thread.sleep(OUTAGE_MILLIS);
        return server;
    }

    /** Rides on a test that has a server, which takes a minute to set up. */
    private static void assertATopicReachesItsBean(Site site) {
        URI desk = site.installation.http().resolve("/news/desk");
        Site.await("a publication to reach its bean").ignoreExceptions().untilAsserted(() -> {
            try (InputStream heard = desk.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
                assertThat(heard).hasContent("headline");
            }
        });
    }

    private static void assertRecovers(Matrix matrix, ChildProcess server) throws Exception {
        matrix.awaitEachJobDoneOnce();
        if (OS.LINUX.isCurrentOs()) {
            assertThat(OpenPorts.of(server))
                    .isNotEmpty()
                    .allMatch(port -> port.getAddress().isLoopbackAddress(), "on loopback");
        }
        server.stop();
        matrix.assertNextBootChangesNothing(1);
    }
}
