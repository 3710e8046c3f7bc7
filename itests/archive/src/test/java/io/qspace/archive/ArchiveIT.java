package io.qspace.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Unpacks the archive away from the checkout, under a name with a blank, and follows its own instructions. */
@Timeout(value = 5, unit = TimeUnit.MINUTES)
class ArchiveIT {
    private static final String VERSION = System.getProperty("qspace.version");

    @TempDir
    static Path home;

    private static Path root;
    private static String instructions;

    @BeforeAll
    static void unpack() throws Exception {
        root = Files.createDirectory(home.resolve("my tools"));
        run("tar xzf \"$1\"", Path.of("target/qspace-" + VERSION + ".tar.gz"));
        root = root.resolve("qspace-" + VERSION);
        instructions = Files.readString(root.resolve("README.md"));
        borrowOthersArtifacts();
    }

    @Test
    void theProgramRuns() throws Exception {
        assertThat(run(commandsUnder("Try the program"))).endsWith("two lamps\none desk\n");
    }

    @Test
    void theLauncherWorksThroughLinksAndSaysNothingOfItsOwn() throws Exception {
        Path near = Files.createSymbolicLink(home.resolve("near"), home.relativize(root.resolve("bin/qspace")));
        Path far = Files.createSymbolicLink(home.resolve("far"), near);

        assertThat(run("cd /; \"$1\" --version", far)).isEqualTo("qspace " + VERSION + "\n");
    }

    @Test
    void theLauncherPassesOptionsToJavaAndNamesAMissingOne() throws Exception {
        assertThat(run("QSPACE_JAVA_OPTS='-Xmx77m -XshowSettings:vm' bin/qspace --version"))
                .contains("Max. Heap Size");
        assertThat(run("JAVA_HOME=nowhere bin/qspace || echo \"exit $?\""))
                .contains("there is no nowhere/bin/java", "exit 1");
    }

    @Test
    void bashCompletesCommandsAndOptions() throws Exception {
        String script = """
                set +e
                source completion/qspace.bash
                offer() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); COMP_LINE="$*"; _complete_qspace; echo "${COMPREPLY[@]}"; }
                offer qspace trig
                offer qspace serve --ht
                """;

        assertThat(run(script)).contains("trigger-monitor\n", "--http");
    }

    @Test
    void everyFileThatTheInstructionsNameIsThere() {
        List<String> named = Pattern.compile(
                        "(?<=[ `(=])(qspace\\.rar|(bin|lib|completion|wildfly|payara|example|maven|docs)/[\\w/.-]*)")
                .matcher(instructions)
                .results()
                .map(MatchResult::group)
                .toList();

        assertThat(named).contains("qspace.rar", "wildfly/qspace.cli", "payara/qspace.asadmin", "example/bank.war");
        assertThat(named).allSatisfy(file -> assertThat(root.resolve(file)).exists());
    }

    @Test
    void theExampleBundlesNoLibrary() throws Exception {
        assertThat(run("jar tf example/bank.war"))
                .contains("TransferService.class")
                .doesNotContain(".jar");
    }

    @Test
    void theLibrariesHaveSourcesAndOnlyTheirPublicPackagesHaveJavadoc() throws Exception {
        String contents = run("for each in maven/io/qspace/*/*/*-{sources,javadoc}.jar; do jar tf $each; done");

        assertThat(contents.lines())
                .contains("io/qspace/api/Queues.java", "io/qspace/internal/space/Engine.java")
                .contains("io/qspace/api/Queues.html", "io/qspace/se/TestSpace.html")
                .contains("io/qspace/jms/QSpaceConnectionFactory.html", "io/qspace/coordinator/Coordinator.html")
                .noneMatch(file -> file.contains("/internal/") && file.endsWith(".html"));
    }

    @Test
    void theExampleAndAnOutsidersProjectBuildAgainstTheInstalledLibraries() throws Exception {
        run(commandsUnder("Build against it"));
        String output = run(
                "cp -R \"$1\" . && cd application && mvn -q -Dqspace.version=" + VERSION + " compile exec:exec",
                Path.of("src/test/application"));

        assertThat(run("jar tf example/target/bank.war")).contains("example/bank/TransferService.class");
        assertThat(output).contains("Hello, outsider");
    }

    /** Gives the user a local repository that has all of the build's, and nothing of QSpace. */
    private static void borrowOthersArtifacts() throws IOException {
        Path builds = Path.of(System.getProperty("maven.repository"));
        linkAllBut("io", builds, home.resolve(".m2/repository"));
        linkAllBut("qspace", builds.resolve("io"), home.resolve(".m2/repository/io"));
    }

    private static void linkAllBut(String name, Path from, Path into) throws IOException {
        Files.createDirectories(into);
        try (Stream<Path> entries = Files.list(from)) {
            for (Path entry : entries.filter(each -> !each.endsWith(name)).toList()) {
                Files.createSymbolicLink(into.resolve(entry.getFileName()), entry);
            }
        }
    }

    private static String commandsUnder(String heading) {
        Matcher block = Pattern.compile("## " + heading + "\\s+```sh\n(.*?)```", Pattern.DOTALL)
                .matcher(instructions);
        assertThat(block.find()).as("commands under %s", heading).isTrue();
        return block.group(1);
    }

    private static String run(String script, Path... arguments) throws IOException, InterruptedException {
        var shell = new ProcessBuilder("bash", "-e", "-o", "pipefail", "-c", script, "bash")
                .directory(root.toFile())
                .redirectErrorStream(true);
        Stream.of(arguments)
                .forEach(each -> shell.command().add(each.toAbsolutePath().toString()));
        String jdk = System.getProperty("java.home");
        shell.environment().keySet().removeAll(List.of("QSPACE", "XDG_CONFIG_HOME", "JAVA_TOOL_OPTIONS"));
        shell.environment()
                .putAll(Map.of(
                        "HOME",
                        home.toString(),
                        "JAVA_HOME",
                        jdk,
                        "PATH",
                        "%s/bin:%s/bin:%s".formatted(jdk, System.getProperty("maven.home"), System.getenv("PATH")),
                        "MAVEN_OPTS",
                        "-XX:TieredStopAtLevel=1 -Dmaven.repo.local=" + home.resolve(".m2/repository")));
        Process process = shell.start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor())
                .as("exit code of%n%s%nwhich said%n%s", script, output)
                .isZero();
        return output;
    }
}
