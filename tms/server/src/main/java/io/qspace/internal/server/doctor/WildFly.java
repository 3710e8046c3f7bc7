package io.qspace.internal.server.doctor;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A stand-alone WildFly, whose recovery is on unless something turns it off. */
final class WildFly implements ApplicationServer {
    private static final String DEFAULT_NODE = "1";

    private final Path file;
    private final Xml server;
    private final SystemProperties properties = new SystemProperties();

    WildFly(Path file, Xml server, Map<String, String> given) throws IOException {
        this.file = file;
        this.server = server;
        Path options = file.resolveSibling("../../bin/standalone.conf").normalize();
        if (Files.isReadable(options)) {
            properties.withOptionsIn(Files.readAllLines(options, StandardCharsets.ISO_8859_1).stream());
        }
        properties.with(given);
        server.all("system-properties").forEach(list -> properties.with(list.pairs("property")));
    }

    @Override
    public List<Check> checks() {
        List<Check> problems = new ArrayList<>();
        if (properties.has("xaAssumeRecoveryComplete", "true")) {
            problems.add(
                    Check.problem("WildFly has xaAssumeRecoveryComplete. If the space is down at boot, it rolls back"
                            + " the branches of committed transactions. Remove the property."));
        }
        Stream.concat(server.all("xa-datasource"), factories())
                .filter(this::optsOutOfRecovery)
                .forEach(pool -> problems.add(Check.problem(
                        "Recovery is off for %s, so its branches stay in doubt after a crash. Remove no-recovery."
                                .formatted(pool.get("jndi-name")))));
        factories()
                .filter(factory -> !optsOutOfRecovery(factory)
                        && factory.all("recover-credential").findAny().isEmpty())
                .forEach(factory -> problems.add(Check.problem(
                        "Recovery is off for %s, which has no recover-credential. Give it one; any user and password will do."
                                .formatted(factory.get("jndi-name")))));
        List<Check> checks = new ArrayList<>(List.of(nodeIdentifier()));
        checks.addAll(
                problems.isEmpty()
                        ? List.of(new Check(Check.Verdict.OK, "Nothing in " + file + " turns recovery off."))
                        : problems);
        return checks;
    }

    @Override
    public List<Database> databases() {
        List<Database> databases = new ArrayList<>();
        for (Xml source : server.all("xa-datasource").toList()) {
            Map<String, String> settings = new HashMap<>();
            source.all("xa-datasource-property").forEach(each -> settings.put(each.get("name"), each.text()));
            source.setting("user-name").ifPresent(user -> settings.put("user", user));
            source.setting("password").ifPresent(password -> settings.put("password", password));
            String driver = source.setting("driver").orElse("")
                    + source.setting("xa-datasource-class").orElse("");
            Database.of(source.get("pool-name"), driver, settings, properties).ifPresent(databases::add);
        }
        return databases;
    }

    @Override
    public Path usualSpace() {
        return file.resolveSibling("../data/qspace").normalize();
    }

    private Check nodeIdentifier() {
        String given = server.all("core-environment")
                .map(core -> core.get("node-identifier"))
                .findFirst()
                .orElse("");
        String node = given.isEmpty() ? DEFAULT_NODE : properties.resolve(given);
        if (SystemProperties.isOpen(node)) {
            return Check.unchecked("WildFly's node identifier is " + node + "; give its value with -D.");
        }
        return Check.of(
                !node.equals(DEFAULT_NODE),
                "WildFly's node identifier is " + node + ". No other server on its databases may have it.",
                "WildFly has the default node identifier, 1, in " + file
                        + ". Two such servers on one database roll back"
                        + " each other's transactions. Run qspace.cli with -Dqspace.node=NAME"
                        + (SystemProperties.isOpen(given)
                                ? ", or if the server starts with a -D for it, give the same here."
                                : "."));
    }

    /** Returns QSpace's factories that the server defines. Those that the RAR defines have recovery on. */
    private Stream<Xml> factories() {
        return server.all("connection-definition")
                .filter(factory -> factory.get("class-name").startsWith("io.qspace."));
    }

    private boolean optsOutOfRecovery(Xml pool) {
        return pool.all("recovery")
                .anyMatch(recovery ->
                        properties.resolve(recovery.get("no-recovery")).equalsIgnoreCase("true"));
    }
}
