package io.qspace.itests.crash;

import io.qspace.itests.crash.app.Jobs;
import io.qspace.itests.harness.Build;
import io.qspace.itests.harness.ChildProcess;
import io.qspace.itests.harness.DatabaseRelay;
import io.qspace.itests.harness.Installation;
import io.qspace.itests.harness.Postgres;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** A database and an application server for one test. Closing it ends every process that it has started. */
final class Site implements AutoCloseable {
    interface Installer {
        Installation install(Path run, String databaseUrl) throws IOException, InterruptedException;
    }

    final Postgres postgres;
    final DatabaseRelay relay;
    final Installation installation;
    final JobTable table;
    final JobQueues queues;

    private final Path run;
    private final List<ChildProcess> servers = new ArrayList<>();

    Site(String name, Installer installer) throws IOException, InterruptedException {
        run = Build.freshRun(name);
        postgres = Postgres.start(run);
        relay = new DatabaseRelay(postgres);
        try {
            installation = installer.install(run, relay.url());
        } catch (IOException | InterruptedException | RuntimeException e) {
            close();
            throw e;
        }
        table = new JobTable(postgres);
        queues = new JobQueues(installation.spaceDirectory());
    }

    static ConditionFactory await(String what) {
        return Awaitility.await(what)
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(500))
                .atMost(Duration.ofMinutes(1));
    }

    /** Has the next start deploy {@code jobs.war}, with these beans. */
    void add(List<Class<?>> beans) throws IOException {
        add(ShrinkWrap.create(WebArchive.class, "jobs.war")
                .addClass(Jobs.class)
                .addClasses(beans.toArray(Class<?>[]::new))
                .setManifest(new StringAsset("Manifest-Version: 1.0\nDependencies: deployment.qspace.rar\n")));
    }

    void add(WebArchive application) throws IOException {
        Path war = run.resolve(application.getName());
        application.as(ZipExporter.class).exportTo(war.toFile());
        installation.add(war);
    }

    ChildProcess start(String... javaOptions) throws IOException {
        return own(installation.start(javaOptions));
    }

    ChildProcess launch(String... javaOptions) throws IOException {
        return own(installation.launch(javaOptions));
    }

    @Override
    public void close() throws IOException {
        servers.forEach(ChildProcess::kill);
        relay.close();
        postgres.close();
    }

    private ChildProcess own(ChildProcess server) {
        servers.add(server);
        return server;
    }
}
