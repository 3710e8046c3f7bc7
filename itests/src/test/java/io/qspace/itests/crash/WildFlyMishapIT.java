package io.qspace.itests.crash;

import static io.qspace.itests.crash.Site.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Delivery;
import io.qspace.itests.crash.app.Impatient;
import io.qspace.itests.crash.app.Killer;
import io.qspace.itests.harness.ChildProcess;
import io.qspace.itests.harness.ServerLog;
import io.qspace.itests.harness.WildFly;
import java.sql.Connection;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Faults that must not be blamed on good messages. */
@Tag("matrix")
class WildFlyMishapIT {
    private static final int WORKERS = 8;

    @Test
    void aMessageThatHaltsTheServerIsParkedAndItsNeighboursAreNot() throws Exception {
        List<String> neighbours = jobs(3);
        List<String> all =
                Stream.concat(Stream.of(Killer.DEADLY), neighbours.stream()).toList();
        try (Site site = new Site("wildfly-crash-loop", WildFly::install)) {
            prepare(site, Killer.class, all);

            try (Connection neighboursWait = site.table.lock(neighbours);
                    Connection deadlyWaits = site.table.lock(List.of(Killer.DEADLY))) {
                ChildProcess inCompany = site.start();
                await("all to be in flight").until(() -> site.table.waiting() == all.size());
                deadlyWaits.rollback();
                assertThat(inCompany.awaitEnd()).isEqualTo(Killer.EXIT_STATUS);
                neighboursWait.rollback();
            }
            ChildProcess alone = site.launch();
            assertThat(alone.awaitEnd()).isEqualTo(Killer.EXIT_STATUS);
            site.start();

            assertThat(awaitDone(site, neighbours)).singleElement().satisfies(parked -> {
                assertThat(parked.text()).isEqualTo(Killer.DEADLY);
                assertThat(parked.failure().orElseThrow().origin()).isEqualTo("SERVICE");
            });
        }
    }

    @Test
    void aDatabaseOutagePausesProbesAndResumesAndParksNothing() throws Exception {
        List<String> backlog = jobs(100);
        try (Site site = new Site("wildfly-outage", WildFly::install)) {
            prepare(site, Impatient.class, backlog);
            ServerLog log = site.installation.log();

            try (Connection lock = site.table.lock(backlog)) {
                site.start();
                await("deliveries to be in flight").until(() -> site.table.waiting() == WORKERS);
                site.relay.goDown();
                lock.rollback();
            }
            log.awaitText("is paused");
            await("the deliveries in flight to fail").until(() -> failures(log) >= WORKERS);
            // Five probes take longer than a message's retries would.
            long beforeProbes = failures(log);
            await("probes").until(() -> failures(log) >= beforeProbes + 5);
            assertThat(failures(log)).isLessThan(backlog.size());
            site.relay.comeBack();

            assertThat(awaitDone(site, backlog)).isEmpty();
            log.awaitText("has resumed after an outage");
        }
    }

    private static List<String> jobs(int count) {
        return IntStream.range(0, count).mapToObj(i -> "job" + i).toList();
    }

    private static void prepare(Site site, Class<?> service, List<String> jobs) throws Exception {
        site.table.create(jobs);
        site.queues.submit(Work.SERVICE, jobs);
        site.add(List.of(service));
    }

    private static long failures(ServerLog log) throws Exception {
        return log.warnings().stream()
                .filter(line -> line.contains("failed on delivery"))
                .count();
    }

    /** Waits until just these jobs are done and no request is left, and returns what is parked. */
    private static List<Delivery> awaitDone(Site site, List<String> jobs) {
        JobQueues.Contents space = await("the jobs to be done")
                .ignoreExceptions()
                .until(
                        () -> site.queues.read(Work.SERVICE),
                        found -> found.replies().size() >= jobs.size()
                                && found.waiting().isEmpty()
                                && found.branchesInDoubt() == 0);
        assertThat(space.replies()).containsExactlyInAnyOrderElementsOf(jobs);
        await("the rows").untilAsserted(() -> assertThat(site.table.done()).containsExactlyInAnyOrderElementsOf(jobs));
        return space.parked();
    }
}
