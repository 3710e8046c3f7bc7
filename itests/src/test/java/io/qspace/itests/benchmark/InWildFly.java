package io.qspace.itests.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.qspace.itests.benchmark.app.Booker;
import io.qspace.itests.benchmark.app.Driver;
import io.qspace.itests.benchmark.app.QSpaceQueues;
import io.qspace.itests.harness.ChildProcess;
import io.qspace.itests.harness.Postgres;
import io.qspace.itests.harness.WildFly;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.awaitility.Awaitility;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Two WildFlys with the same application and database, one on QSpace and one on its built-in broker. */
final class InWildFly implements AutoCloseable {
    private static final int MESSAGES = 3_000;
    private static final Path ARTEMIS_SCRIPT =
            Path.of("src/test/resources/benchmark-artemis.cli").toAbsolutePath();

    /** The tests' servers start quickly and recover often, and a benchmark's should do as production's do. */
    private static final String[] AS_IN_PRODUCTION = {
        "-XX:TieredStopAtLevel=4",
        "-Dcom.arjuna.ats.arjuna.recovery.periodicRecoveryPeriod=120",
        "-Dcom.arjuna.ats.jta.orphanSafetyInterval=20000"
    };

    private final Postgres postgres;
    private final Map<String, WildFly> installations = new HashMap<>();
    private final List<ChildProcess> servers = new ArrayList<>();

    InWildFly(Path run) throws IOException, InterruptedException {
        postgres = Postgres.startSyncing(run);
        postgres.execute("create table booked (number integer)");
        if (!postgres.strings("show fsync").equals(List.of("on"))) {
            throw new IllegalStateException("PostgreSQL does not sync");
        }
        for (String provider : List.of(Benchmark.QSPACE, Benchmark.ARTEMIS)) {
            start(provider, Files.createDirectory(run.resolve("wildfly-" + provider)));
        }
    }

    /** Returns the requests a second that were sent, booked and answered. */
    double[] round(String provider) throws IOException {
        postgres.execute("truncate booked");
        double rate;
        try (InputStream answer = installations
                .get(provider)
                .http()
                .resolve("benchmark/round?count=" + MESSAGES)
                .toURL()
                .openStream()) {
            rate = Double.parseDouble(new String(answer.readAllBytes(), UTF_8));
        }
        // The built-in broker may show a reply just before its row.
        Awaitility.await("one row for each request")
                .until(() -> postgres.strings("select count(*) || ' ' || count(distinct number) from booked")
                        .equals(List.of(MESSAGES + " " + MESSAGES)));
        return new double[] {rate};
    }

    @Override
    public void close() throws IOException {
        servers.forEach(ChildProcess::kill);
        postgres.close();
    }

    private void start(String provider, Path directory) throws IOException, InterruptedException {
        WildFly wildFly = WildFly.install(directory, postgres.url());
        WebArchive application = ShrinkWrap.create(WebArchive.class).addClasses(Booker.class, Driver.class);
        if (provider.equals(Benchmark.QSPACE)) {
            application
                    .addClass(QSpaceQueues.class)
                    .setManifest(new StringAsset("Dependencies: deployment.qspace.rar\n"));
        } else {
            wildFly.configure(ARTEMIS_SCRIPT);
        }
        Path war = directory.resolve("benchmark.war");
        application.as(ZipExporter.class).exportTo(war.toFile());
        wildFly.add(war);
        installations.put(provider, wildFly);
        servers.add(wildFly.start(AS_IN_PRODUCTION));
    }
}
