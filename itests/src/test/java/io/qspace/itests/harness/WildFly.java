package io.qspace.itests.harness;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.jboss.as.controller.client.ModelControllerClient;
import org.jboss.as.controller.client.helpers.Operations;
import org.jboss.dmr.ModelNode;
import org.wildfly.core.launcher.CliCommandBuilder;
import org.wildfly.core.launcher.StandaloneCommandBuilder;

/**
 * A WildFly set up as a user would: the shipped script, then the RAR in {@code deployments}. It has a base directory of
 * its own, so the unpacked distribution never changes.
 */
public final class WildFly implements Installation {
    private static final String NODE = "itests";

    private final Path base;
    private final String databaseUrl;
    private final int httpPort;
    private final int httpsPort;
    private final int managementPort;

    private WildFly(Path base, String databaseUrl, List<Integer> ports) {
        this.base = base;
        this.databaseUrl = databaseUrl;
        this.httpPort = ports.get(0);
        this.httpsPort = ports.get(1);
        this.managementPort = ports.get(2);
    }

    public static WildFly install(Path run, String databaseUrl) throws IOException, InterruptedException {
        return install(run, databaseUrl, NODE);
    }

    /** Installs a server that has its own transaction node identifier. */
    public static WildFly install(Path run, String databaseUrl, String node) throws IOException, InterruptedException {
        Path base = Files.createDirectory(run.resolve("wildfly"));
        PathUtils.copyDirectory(Build.wildFlyHome().resolve("standalone"), base);
        runScript(base, Build.RAR_SCRIPT, node);
        runScript(base, Build.BANK_SCRIPT, node);
        WildFly wildFly = new WildFly(base, databaseUrl, Loopback.freePorts(3));
        Files.copy(Build.jarOf(org.postgresql.Driver.class), base.resolve("deployments/postgresql.jar"));
        wildFly.add(Build.RAR);
        return wildFly;
    }

    @Override
    public void add(Path archive) throws IOException {
        Files.copy(archive, base.resolve("deployments").resolve(archive.getFileName()));
    }

    @Override
    public ChildProcess launch(String... javaOptions) throws IOException {
        List<String> command = StandaloneCommandBuilder.of(Build.wildFlyHome())
                .setBaseDirectory(base)
                .addJavaOptions(javaOptions())
                .addJavaOptions(javaOptions)
                .build();
        return new ChildProcess("WildFly", inHome(command), base.resolve("console.log"));
    }

    @Override
    public ChildProcess start(String... javaOptions) throws IOException {
        ChildProcess server = launch(javaOptions);
        try (var client = ModelControllerClient.Factory.create(Loopback.HOST, managementPort)) {
            server.awaitReady(() -> isRunning(client));
            requireCleanBoot(client);
            return server;
        } catch (IOException | RuntimeException e) {
            server.kill();
            throw e;
        }
    }

    @Override
    public URI http() {
        return URI.create("http://%s:%d/".formatted(Loopback.HOST, httpPort));
    }

    @Override
    public Path spaceDirectory() {
        return base.resolve("data/qspace");
    }

    @Override
    public ServerLog log() {
        return new ServerLog(base.resolve("log/server.log"), 0);
    }

    /** Runs a script of the command line's on the stopped server. */
    public void configure(Path script) throws IOException, InterruptedException {
        runScript(base, script, NODE);
    }

    /** Redeploys an archive in the running server. */
    public void redeploy(String name) throws IOException {
        manage("redeploy", name);
    }

    public void undeploy(String name) throws IOException {
        manage("undeploy", name);
    }

    /** Has the work manager's idle threads end after ten seconds, from the next start. */
    public void letWorkThreadsEnd() throws IOException {
        Path config = base.resolve("configuration/standalone.xml");
        Files.writeString(
                config,
                Files.readString(config).replaceAll("<(\\w+-running-threads)>", "<$1 allow-core-timeout=\"true\">"));
    }

    private void manage(String operation, String name) throws IOException {
        try (var client = ModelControllerClient.Factory.create(Loopback.HOST, managementPort)) {
            ModelNode outcome =
                    client.execute(Operations.createOperation(operation, Operations.createAddress("deployment", name)));
            if (!Operations.isSuccessfulOutcome(outcome)) {
                throw new IllegalStateException("WildFly did not %s %s: %s".formatted(operation, name, outcome));
            }
        }
    }

    int managementPort() {
        return managementPort;
    }

    List<String> javaOptions() {
        return List.of(
                "-Xmx1g",
                "-XX:TieredStopAtLevel=1",
                "-Djava.net.preferIPv4Stack=true",
                "-Djboss.server.base.dir=" + base,
                "-Djboss.bind.address=" + Loopback.HOST,
                "-Djboss.bind.address.management=" + Loopback.HOST,
                "-Djboss.http.port=" + httpPort,
                "-Djboss.https.port=" + httpsPort,
                "-Djboss.management.http.port=" + managementPort,
                "-Dbank.database=" + databaseUrl,
                // Recovery takes seconds with these, and minutes without.
                "-Dcom.arjuna.ats.arjuna.recovery.periodicRecoveryPeriod=2",
                "-Dcom.arjuna.ats.arjuna.recovery.recoveryBackoffPeriod=1",
                "-Dcom.arjuna.ats.jta.orphanSafetyInterval=1000");
    }

    private static void runScript(Path base, Path script, String node) throws IOException, InterruptedException {
        List<String> command = CliCommandBuilder.asModularLauncher(Build.wildFlyHome())
                .addJavaOptions("-XX:TieredStopAtLevel=1", "-Djboss.server.base.dir=" + base, "-Dqspace.node=" + node)
                .setScriptFile(script)
                .build();
        try (var cli = new ChildProcess(script.getFileName().toString(), inHome(command), base.resolve("cli.log"))) {
            cli.awaitSuccess();
        }
    }

    private static ProcessBuilder inHome(List<String> command) {
        ProcessBuilder process = new ProcessBuilder(command);
        process.environment().put("JBOSS_HOME", Build.wildFlyHome().toString());
        return process;
    }

    private static boolean isRunning(ModelControllerClient client) {
        try {
            ModelNode state = client.execute(
                    Operations.createReadAttributeOperation(new ModelNode().setEmptyList(), "server-state"));
            return state.get("result").asString().equals("running");
        } catch (IOException notListeningYet) {
            return false;
        }
    }

    private void requireCleanBoot(ModelControllerClient client) throws IOException {
        ModelNode management = Operations.createAddress("core-service", "management");
        ModelNode errors =
                Operations.readResult(client.execute(Operations.createOperation("read-boot-errors", management)));
        if (!errors.asList().isEmpty()) {
            throw new IllegalStateException(
                    "WildFly started with errors; see " + base.resolve("console.log") + ": " + errors);
        }
    }
}
