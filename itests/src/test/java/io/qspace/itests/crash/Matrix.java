package io.qspace.itests.crash;

import static io.qspace.itests.crash.Fate.DONE;
import static io.qspace.itests.crash.Fate.PREPARED;
import static io.qspace.itests.crash.Fate.UNDONE;
import static io.qspace.itests.crash.Site.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.itests.harness.ChildProcess;
import io.qspace.itests.harness.Loopback;
import io.qspace.itests.harness.ServerLog;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.sql.Connection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The steps of a crash test in which each kind of work is halted at each place, all by one kill. */
final class Matrix {
    /** The loggers of QSpace, and of the two servers' transaction managers and connector containers. */
    private static final Pattern OUR_BUSINESS = Pattern.compile(
            "\\[(io.qspace|com.arjuna|org.jboss.jca|javax.enterprise.(system.core.transaction|resource))");

    private final Site site;
    private final Work[] works;
    private final List<Job> jobs;
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    Matrix(Site site, Work... works) throws IOException {
        this.site = site;
        this.works = works;
        this.jobs = Job.matrix(works);
        site.table.create(names(job -> true));
        for (Work work : works) {
            site.queues.submit(work, names(job -> job.work() == work));
        }
        site.add(Stream.of(works)
                .flatMap(work -> work.classes().stream())
                .distinct()
                .toList());
    }

    /** Starts the server, kills it with every job frozen, and checks that each really was where it claims. */
    void crash() throws Exception {
        int debugPort = Loopback.freePorts(1).get(0);
        // Payara opens a new transaction log at its first decision, and loses records if several are first at once.
        Job pioneer = new Job(works[0], Halt.AFTER_DECISION);
        List<String> others = names(job -> !job.equals(pioneer));
        try (Connection pioneerWaits = site.table.lock(List.of(pioneer.name()));
                Connection othersWait = site.table.lock(others)) {
            ChildProcess server = site.start(Freezer.javaOption(debugPort));
            var calls = jobs.stream()
                    .filter(job -> job.work().isCalled())
                    .map(this::call)
                    .toList();
            await("every job to begin")
                    .untilAsserted(() -> assertThat(site.table.waiting()).isEqualTo(jobs.size()));
            Freezer freezer = new Freezer(debugPort, jobs);
            pioneerWaits.rollback();
            freezer.freeze(List.of(pioneer.name()));
            othersWait.rollback();
            freezer.freeze(others);
            assertThat(calls).noneMatch(CompletableFuture::isDone);
            server.kill();
        }
        assertFates(Job::inSpaceAtDeath, Job::inDatabaseAtDeath);
    }

    /** Waits for the running server's own recovery, and then repeats the calls that it has rolled back. */
    void awaitEachJobDoneOnce() {
        // A copy of a space that is being written may be no use.
        await("recovery").ignoreExceptions().untilAsserted(() -> assertFates(Job::afterRecovery, Job::afterRecovery));
        for (Job job : jobs) {
            if (job.afterRecovery() == UNDONE) {
                assertThat(call(job).join().statusCode()).as(job.name()).isEqualTo(200);
            }
        }
    }

    /** Boots once more. Whatever recovery has left unfinished would now be undone, or be warned about again. */
    void assertNextBootChangesNothing(int recoveryScans) throws Exception {
        assertFates(job -> DONE, job -> DONE);
        ServerLog log = site.installation.log().fromNow();
        int before = site.relay.recoveryScans();
        ChildProcess server = site.start();
        await("recovery to look again").until(() -> site.relay.recoveryScans() >= before + recoveryScans);
        List<String> warnings = log.warnings();
        server.stop();
        assertThat(warnings).noneMatch(OUR_BUSINESS.asPredicate());
        assertFates(job -> DONE, job -> DONE);
    }

    private void assertFates(Function<Job, Fate> inSpace, Function<Job, Fate> inDatabase) throws Exception {
        List<String> preparedRows = names(job -> inDatabase.apply(job) == PREPARED);
        assertThat(site.table.prepared()).as("rows in doubt").containsExactlyInAnyOrderElementsOf(preparedRows);
        assertThat(site.postgres.inDoubt()).hasSameSizeAs(preparedRows);
        assertThat(site.table.done())
                .as("rows updated")
                .containsExactlyInAnyOrderElementsOf(names(job -> inDatabase.apply(job) == DONE));

        JobQueues.Contents space = site.queues.read(works);
        List<String> preparedRequests = names(job -> inSpace.apply(job) == PREPARED);
        assertThat(space.prepared()).as("requests in doubt").containsExactlyInAnyOrderElementsOf(preparedRequests);
        assertThat(space.branchesInDoubt()).isEqualTo(preparedRequests.size());
        assertThat(space.waiting())
                .as("requests waiting")
                .containsExactlyInAnyOrderElementsOf(names(job -> inSpace.apply(job) == UNDONE));
        assertThat(space.replies())
                .as("replies")
                .containsExactlyInAnyOrderElementsOf(
                        names(job -> inSpace.apply(job) == DONE && job.work().replies()));
        assertThat(space.parked()).isEmpty();
    }

    private CompletableFuture<HttpResponse<Void>> call(Job job) {
        String path = "/jobs/move?queue=%s&job=%s".formatted(job.work(), job.name());
        return http.sendAsync(
                HttpRequest.newBuilder(site.installation.http().resolve(path))
                        .POST(BodyPublishers.noBody())
                        .build(),
                BodyHandlers.discarding());
    }

    private List<String> names(Predicate<Job> chosen) {
        return jobs.stream().filter(chosen).map(Job::name).toList();
    }
}
