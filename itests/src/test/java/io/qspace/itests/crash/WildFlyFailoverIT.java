package io.qspace.itests.crash;

import static io.qspace.itests.crash.Site.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.QueueDefinition;
import io.qspace.internal.port.Command;
import io.qspace.itests.crash.app.Jobs;
import io.qspace.itests.crash.app.SendingListener;
import io.qspace.itests.harness.Build;
import io.qspace.itests.harness.WildFly;
import io.qspace.testing.Replicas;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** WildFly on a replicated space. Only its URL differs from that of a server with a space of its own. */
class WildFlyFailoverIT {
    private static final List<String> JOBS =
            IntStream.range(0, 60).mapToObj(i -> "job" + i).toList();

    @Test
    @Tag("matrix")
    void anMdbCarriesOnWhenTheLeaderIsKilledAmidItsTransactions() throws Exception {
        Path run = Build.freshRun("wildfly-failover-space");
        try (var replicas = new Replicas(run, Build.PROGRAM.toString(), Replicas.SMALL, Optional.empty());
                Site site = new Site("wildfly-failover", WildFly::install)) {
            site.table.create(JOBS);
            site.add(List.of(SendingListener.class));
            JOBS.forEach(job -> replicas.send(Work.SENDING_LISTENER.name(), job, job));

            try (Connection laterJobsWait = site.table.lock(JOBS.subList(20, JOBS.size()))) {
                site.start("-Dqspace.url=" + replicas.url());
                await("some jobs to be done, and others in flight")
                        .until(() -> site.table.done().size() == 20 && site.table.waiting() > 0);
                replicas.kill(replicas.awaitWhole());
                laterJobsWait.rollback();
            }

            await("every job to be done and answered once").untilAsserted(() -> {
                assertThat(site.table.done()).containsExactlyInAnyOrderElementsOf(JOBS);
                assertThat(replicas.texts(Jobs.REPLIES)).containsExactlyInAnyOrderElementsOf(JOBS);
                assertThat(replicas.administer(new Command.ListInDoubt()).branches())
                        .isEmpty();
                assertThat(site.postgres.inDoubt()).isEmpty();
            });
            assertThat(replicas.texts(Work.SENDING_LISTENER.name())).isEmpty();
            assertThat(replicas.texts(QueueDefinition.SPACE_ERROR_QUEUE)).isEmpty();
        }
    }
}
