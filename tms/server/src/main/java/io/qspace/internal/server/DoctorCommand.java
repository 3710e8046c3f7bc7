package io.qspace.internal.server;

import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.internal.server.doctor.Check;
import io.qspace.internal.server.doctor.Doctor;
import io.qspace.internal.server.serve.UserClasses;
import io.qspace.internal.server.tool.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "doctor",
        description = {
            "Checks an installation for the known traps: recovery off, a default node identifier,",
            "max_prepared_transactions at zero, and little disk. It changes nothing."
        },
        abbreviateSynopsis = true,
        footer = {
            "%nExamples: qspace doctor /opt/wildfly/standalone/data/qspace --classpath postgresql.jar",
            "          qspace doctor --server /opt/payara6/glassfish/domains/domain1/config/domain.xml"
        })
final class DoctorCommand implements Callable<Integer> {
    @Mixin
    private Console console = new Console();

    @Parameters(
            arity = "0..1",
            paramLabel = "DIR",
            description = "The space's directory. If it is in its usual place, its server is checked too.")
    private @Nullable String space;

    @Option(names = "--server", paramLabel = "FILE", description = "WildFly's standalone.xml or Payara's domain.xml.")
    private @Nullable Path server;

    @Option(names = "-D", paramLabel = "NAME=VALUE", description = "A system property that the server is started with.")
    private Map<String, String> properties = Map.of();

    @Option(names = "--jdbc", paramLabel = "URL", description = "A PostgreSQL to check, besides the server's own.")
    private List<String> databases = List.of();

    @Option(names = "--classpath", paramLabel = "PATH", description = "Has PostgreSQL's JDBC driver.")
    private String classpath = "";

    @Override
    public Integer call() throws IOException {
        Optional<String> named = Optional.ofNullable(space);
        if (space == null && server == null && databases.isEmpty()) {
            named = Optional.of(new DefaultSpace(console.surroundings())
                    .get()
                    .orElseThrow(() -> console.misuse("There is nothing to check; give DIR, --server or --jdbc")));
        }
        Doctor doctor = new Doctor(properties, new UserClasses(classpath).loader());
        List<Check> checks = doctor.examine(named.map(this::directoryOf), Optional.ofNullable(server), databases);
        for (Check check : checks) {
            console.println("%-9s  %s".formatted(check.verdict(), check.text()));
        }
        long problems = count(checks, Check.Verdict.PROBLEM);
        console.println(Text.count(problems, "problem", "problems") + ", " + count(checks, Check.Verdict.UNCHECKED)
                + " unchecked");
        return problems == 0 ? Program.DONE : Program.FAILED;
    }

    private Path directoryOf(String name) {
        if (!SpaceArgument.isUrl(name)) {
            return Path.of(name);
        }
        SpaceUrl url = SpaceUrl.parse(name);
        if (!url.location().startsWith("file:")) {
            throw console.misuse("The doctor reads files; run it on the space's host, and give the directory");
        }
        return FileSpaceProvider.directoryOf(url);
    }

    private static long count(List<Check> checks, Check.Verdict verdict) {
        return checks.stream().filter(check -> check.verdict() == verdict).count();
    }
}
