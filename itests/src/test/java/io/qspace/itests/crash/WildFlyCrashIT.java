package io.qspace.itests.crash;

import io.qspace.internal.port.Space;
import io.qspace.itests.harness.ChildProcess;
import io.qspace.itests.harness.ServerLog;
import io.qspace.itests.harness.WildFly;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class WildFlyCrashIT {
    /** Each pass of recovery scans twice, so this is more than two whole passes. */
    private static final int SCANS = 5;

    @Test
    void everyKindOfWorkHappensOnceWhereverItIsHalted() throws Exception {
        crashAndRecover("wildfly-crash", Work.values());
    }

    @Test
    @Tag("matrix")
    void anInstallationWithOnlyAListenerRecovers() throws Exception {
        crashAndRecover("wildfly-listener", Work.LISTENER);
    }

    @Test
    @Tag("matrix")
    @SuppressWarnings("try") // The hold has its effect by being open.
    void decidedWorkCommitsThoughTheSpaceIsOutOfReachAtBoot() throws Exception {
        try (Site site = new Site("wildfly-unreachable", WildFly::install)) {
            Matrix matrix = new Matrix(site, Work.values());
            matrix.crash();

            ChildProcess server;
            try (Space elsewhere = site.queues.hold()) {
                ServerLog log = site.installation.log().fromNow();
                server = site.start();
                log.awaitText("Cannot open");
                Site.await("recovery to do what it can without the space")
                        .until(() -> site.postgres.inDoubt().isEmpty());
            }
            matrix.awaitEachJobDoneOnce();
            server.stop();

            matrix.assertNextBootChangesNothing(SCANS);
        }
    }

    private static void crashAndRecover(String name, Work... works) throws Exception {
        try (Site site = new Site(name, WildFly::install)) {
            Matrix matrix = new Matrix(site, works);
            matrix.crash();

            ChildProcess server = site.start();
            matrix.awaitEachJobDoneOnce();
            server.stop();

            matrix.assertNextBootChangesNothing(SCANS);
        }
    }
}
