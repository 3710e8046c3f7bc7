package io.qspace.itests.harness;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;

/** Where the build has put things. Maven runs the tests and the demo in the {@code itests} directory. */
public final class Build {
    public static final Path RAR = path("../rar/target/qspace.rar");
    public static final Path PROGRAM = path("../tms/server/target/qspace.jar");
    public static final Path BANK = path("target/bank.war");
    public static final Path PAYARA_BANK_DESCRIPTORS = path("src/main/payara");
    static final Path RAR_SCRIPT = path("../rar/src/main/wildfly/qspace.cli");
    static final Path BANK_SCRIPT = path("src/main/wildfly/bank.cli");
    static final Path PAYARA_RAR_SCRIPT = path("../rar/src/main/payara/qspace.asadmin");
    static final Path PAYARA_BANK_SCRIPT = path("src/main/payara/bank.asadmin");
    static final Path BANK_SCHEMA = path("src/main/sql/bank.sql");

    private Build() {}

    /** Returns an empty directory for one run's servers. It outlives the run, for the sake of its logs. */
    public static Path freshRun(String name) throws IOException {
        Path run = path("target/runs").resolve(name);
        if (Files.exists(run)) {
            PathUtils.deleteDirectory(run);
        }
        return Files.createDirectories(run);
    }

    public static Path jarOf(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException("Cannot find the jar of " + type, e);
        }
    }

    public static String jdkTool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    static Path wildFlyHome() {
        return home("wildfly.home");
    }

    static Path payaraHome() {
        return home("payara.home");
    }

    private static Path home(String property) {
        String home = System.getProperty(property);
        if (home == null) {
            throw new IllegalStateException(property + " is not set; run this through `mvn verify`");
        }
        return Path.of(home);
    }

    private static Path path(String relative) {
        return Path.of(relative).toAbsolutePath().normalize();
    }
}
