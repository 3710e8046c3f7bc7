package io.qspace.itests.crash;

import static io.qspace.itests.crash.Site.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.itests.crash.app.Forwarded;
import io.qspace.itests.crash.app.SendingListener;
import io.qspace.itests.harness.ChildProcess;
import io.qspace.itests.harness.WildFly;
import io.qspace.ra.QSpaceResourceAdapter;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class WildFlyUnloadIT {
    private static final String SPACE_THREAD = "\"qspace-";
    private static final String WORKER = "internal.delivery.Worker.run(";
    private static final List<String> JOBS = List.of("forwarded", "heard");

    @Test
    @Tag("matrix")
    void redeployingLeavesNoThreadOrClassLoaderBehind() throws Exception {
        try (Site site = new Site("wildfly-unload", WildFly::install)) {
            site.table.create(JOBS);
            site.queues.submit(Work.SERVICE, JOBS.subList(0, 1));
            site.queues.submit(Work.SENDING_LISTENER, JOBS.subList(1, 2));
            site.add(List.of(Forwarded.class, SendingListener.class));
            WildFly wildFly = (WildFly) site.installation;
            wildFly.letWorkThreadsEnd();
            // The JDK's caches hold classes softly, which is no leak.
            ChildProcess server = site.start("-XX:SoftRefLRUPolicyMSPerMB=0");
            await("the beans to be used").until(() -> site.table.done().containsAll(JOBS));
            long threads = threads(server, SPACE_THREAD);
            assertThat(threads).isPositive();

            for (int i = 0; i < 3; i++) {
                wildFly.redeploy("jobs.war");
                wildFly.redeploy("qspace.rar");
            }

            await("the old applications to be unloaded").untilAsserted(() -> {
                server.diagnose("GC.run");
                assertThat(threads(server, SPACE_THREAD)).isEqualTo(threads);
                assertThat(threads(server, WORKER))
                        .as("one worker for each bean")
                        .isEqualTo(2);
                assertThat(copies(server, Forwarded.class)).as("applications").isOne();
            });

            // Each of WildFly's work threads pins the adapter that it first served, so they have to go idle and end.
            wildFly.undeploy("jobs.war");
            await("the old adapters to be unloaded").untilAsserted(() -> {
                server.diagnose("GC.run");
                assertThat(copies(server, QSpaceResourceAdapter.class)).isOne();
            });
        }
    }

    private static long threads(ChildProcess server, String mark) throws Exception {
        return server.diagnose("Thread.print").stream()
                .filter(line -> line.contains(mark))
                .count();
    }

    private static long copies(ChildProcess server, Class<?> type) throws Exception {
        return server.diagnose("VM.class_hierarchy " + type.getName()).stream()
                .filter(line -> line.contains("--" + type.getName() + "/"))
                .count();
    }
}
