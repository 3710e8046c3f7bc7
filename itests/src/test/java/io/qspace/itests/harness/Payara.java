package io.qspace.itests.harness;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/**
 * A Payara Server set up as a user would, with the shipped script. It has a domain of its own, so the unpacked
 * distribution never changes.
 */
public final class Payara implements Installation {
    private static final String JAVA = Build.jdkTool("java");
    private static final String QUICK_START = "-XX:TieredStopAtLevel=1";

    private final Path domain;
    private final String databaseUrl;
    private final int httpPort;
    private final int adminPort;
    private final List<Path> archives = new ArrayList<>();
    private List<String> serverArguments;

    private Payara(Path domain, String databaseUrl) throws IOException, InterruptedException {
        List<Integer> ports = Loopback.freePorts(7);
        this.domain = domain;
        this.databaseUrl = databaseUrl;
        this.httpPort = ports.get(0);
        this.adminPort = ports.get(1);
        PayaraDomain.confine(domain.resolve("config/domain.xml"), httpPort, adminPort, ports.listIterator(2));
        this.serverArguments = askForServerArguments();
    }

    /** Installs a server, and gives each further setting to {@code asadmin set}. */
    public static Payara install(Path run, String databaseUrl, String... settings)
            throws IOException, InterruptedException {
        Path domain = Files.createDirectory(run.resolve("payara"));
        PathUtils.copyDirectory(Build.payaraHome().resolve("glassfish/domains/domain1"), domain);
        Files.copy(Build.jarOf(org.postgresql.Driver.class), domain.resolve("lib/postgresql.jar"));
        Files.copy(Build.RAR, domain.resolve("qspace.rar"));
        Payara payara = new Payara(domain, databaseUrl);
        try (ChildProcess server = payara.start()) {
            payara.asadmin("qspace.log", "multimode", "--file", Build.PAYARA_RAR_SCRIPT.toString());
            payara.asadmin("bank.log", "multimode", "--file", Build.PAYARA_BANK_SCRIPT.toString());
            for (String setting : settings) {
                payara.asadmin("set.log", "set", setting);
            }
            server.stop();
        }
        payara.serverArguments = payara.askForServerArguments();
        return payara;
    }

    /** Writes the bank, with the descriptors that map its WildFly names, into a directory. */
    public static Path bankIn(Path directory) {
        Path war = directory.resolve(Build.BANK.getFileName());
        ShrinkWrap.createFromZipFile(WebArchive.class, Build.BANK.toFile())
                .addAsWebInfResource(
                        Build.PAYARA_BANK_DESCRIPTORS.resolve("web.xml").toFile())
                .addAsWebInfResource(
                        Build.PAYARA_BANK_DESCRIPTORS.resolve("ejb-jar.xml").toFile())
                .as(ZipExporter.class)
                .exportTo(war.toFile());
        return war;
    }

    @Override
    public void add(Path archive) throws IOException {
        Path directory = Files.createDirectories(domain.resolve("autodeploy"));
        archives.add(Files.copy(archive, directory.resolve(archive.getFileName())));
    }

    @Override
    public ChildProcess launch(String... javaOptions) throws IOException {
        List<String> command = new ArrayList<>(List.of(JAVA, QUICK_START, "-Dbank.database=" + databaseUrl));
        command.add("-Djava.net.preferIPv4Stack=true");
        command.addAll(List.of(javaOptions));
        command.addAll(serverArguments);
        return new ChildProcess("Payara", new ProcessBuilder(command), domain.resolve("config/console.log"));
    }

    @Override
    public ChildProcess start(String... javaOptions) throws IOException {
        ServerLog boot = log().fromNow();
        ChildProcess server = launch(javaOptions);
        try {
            server.awaitReady(() ->
                    boot.text().contains("startup time") && archives.stream().allMatch(this::isDeployed));
            return server;
        } catch (RuntimeException e) {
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
        return domain.resolve("qspace");
    }

    @Override
    public ServerLog log() {
        return new ServerLog(domain.resolve("logs/server.log"), 0);
    }

    private boolean isDeployed(Path archive) {
        if (Files.exists(Path.of(archive + "_deployFailed"))) {
            throw new IllegalStateException("Payara refused " + archive + "; see " + log().file());
        }
        return Files.exists(Path.of(archive + "_deployed"));
    }

    /** {@code start-domain} would leave a process that is not this JVM's child, so it only says what it would run. */
    private List<String> askForServerArguments() throws IOException, InterruptedException {
        Path output = asadmin(
                "dry-run.log",
                "start-domain",
                "--dry-run",
                "--domaindir",
                domain.getParent().toString(),
                domain.getFileName().toString());
        return Files.readAllLines(output).stream()
                .dropWhile(line -> !line.startsWith("-"))
                .takeWhile(line -> !line.isBlank() && !line.startsWith("Command start-domain"))
                .toList();
    }

    private Path asadmin(String logName, String... arguments) throws IOException, InterruptedException {
        Path client = Build.payaraHome().resolve("glassfish/lib/client/appserver-cli.jar");
        List<String> command = new ArrayList<>(List.of(JAVA, QUICK_START, "-Duser.home=" + domain));
        command.addAll(List.of("-jar", client.toString(), "--host", Loopback.HOST, "--port", "" + adminPort));
        command.addAll(List.of(arguments));
        Path output = domain.resolve(logName);
        Files.deleteIfExists(output);
        try (var tool = new ChildProcess("asadmin", new ProcessBuilder(command), output)) {
            tool.awaitSuccess();
        }
        return output;
    }
}
