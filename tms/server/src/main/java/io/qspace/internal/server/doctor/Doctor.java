package io.qspace.internal.server.doctor;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Examines a space's disk, its application server and that server's databases. It does not open the space.
 *
 * @param properties the system properties that the server is started with
 * @param drivers has the JDBC driver
 */
public record Doctor(Map<String, String> properties, ClassLoader drivers) {
    /** Twice what a busy space needs besides its messages. */
    private static final long MARGIN_BYTES = 512L << 20;

    /** Where the servers keep their configuration, seen from a space in its default place. */
    private static final List<String> USUAL_SERVERS =
            List.of("../../configuration/standalone.xml", "../config/domain.xml");

    /** Looks for whichever of the space and the server is not given in its usual place beside the other. */
    public List<Check> examine(Optional<Path> space, Optional<Path> serverFile, List<String> jdbcUrls)
            throws IOException {
        Optional<Path> file = serverFile.or(() -> space.flatMap(Doctor::serverOf));
        Optional<ApplicationServer> server = file.isPresent() ? Optional.of(read(file.get())) : Optional.empty();
        Optional<Path> directory =
                space.or(() -> server.map(ApplicationServer::usualSpace).filter(Files::isDirectory));
        List<Check> checks = new ArrayList<>();
        checks.add(
                directory.isPresent()
                        ? ofDisk(directory.get())
                        : Check.unchecked("The disk: give the space's directory."));
        checks.addAll(server.map(ApplicationServer::checks)
                .orElse(List.of(Check.unchecked("Recovery and the node identifier: give --server, if the space's users"
                        + " run in WildFly or Payara. QSpace's own coordinator needs no setting for either."))));
        List<Database> databases = Stream.concat(
                        server.stream().flatMap(found -> found.databases().stream()),
                        jdbcUrls.stream()
                                .map(url -> new Database("The database at " + Database.addressOf(url), url, Map.of())))
                .toList();
        databases.forEach(database -> checks.add(database.check(drivers)));
        if (databases.isEmpty()) {
            checks.add(
                    Check.unchecked("max_prepared_transactions: no PostgreSQL is known; if you use one, give --jdbc."));
        }
        return checks;
    }

    private static Optional<Path> serverOf(Path space) {
        return USUAL_SERVERS.stream()
                .map(relative -> space.toAbsolutePath().resolve(relative).normalize())
                .filter(Files::isRegularFile)
                .findFirst();
    }

    private ApplicationServer read(Path file) throws IOException {
        Xml root = Xml.read(file);
        if (root.name().equals("server")) {
            return new WildFly(file.toAbsolutePath(), root, properties);
        }
        if (root.name().equals("domain") && root.all("configs").findAny().isPresent()) {
            return new Payara(file.toAbsolutePath(), root, properties);
        }
        throw new QSpaceException(
                Reason.INVALID_ARGUMENT,
                file + " is neither WildFly's standalone.xml nor Payara's domain.xml; give one of those");
    }

    /** Copying forward and a backup each need room for the space once more. */
    private static Check ofDisk(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            return Check.problem(directory + " is no directory. Check the path, and that its volume is mounted.");
        }
        long wanted = MARGIN_BYTES;
        try (Stream<Path> files = Files.list(directory)) {
            // A file that a running space has just deleted has the length 0.
            wanted += files.mapToLong(file -> file.toFile().length()).sum();
        }
        long free = Files.getFileStore(directory).getUsableSpace();
        String room = "The disk of %s has %d MiB free".formatted(directory, free >> 20);
        return Check.of(
                free >= wanted,
                room + ".",
                "%s, and should have %d: the space's size again, and %d. When it is full, enqueues are refused. See qspace explain."
                        .formatted(room, wanted >> 20, MARGIN_BYTES >> 20));
    }
}
