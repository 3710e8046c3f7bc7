package io.qspace.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.qspace.api.Envelope;
import io.qspace.api.QueueDefinition;
import io.qspace.internal.net.Attach;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.testing.Jvm;
import io.qspace.testing.Ledger;
import io.qspace.testing.Spaces;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.xa.PGXADataSource;

/** The packaged program as a process. Only {@code --classpath} gives it the service and the driver. */
class ServeIT {
    private static final String SERVING = "Serving space bank";
    private static final int ENDED_BY_SIGTERM = 143;

    @TempDir
    Path temp;

    @Test
    void aServiceBooksEachRequestOnceAcrossAKillAndAStop() throws Exception {
        String bank = Spaces.url(temp.resolve("bank"));
        String depot = Spaces.url(temp.resolve("depot"));
        List<String> orders =
                IntStream.range(0, 300).mapToObj(i -> "order " + i).toList();
        Spaces.put(
                bank,
                "BOOK",
                orders.stream()
                        .map(text -> Envelope.text(text).replyTo("REPLIES"))
                        .toList());

        try (Ledger ledger = new Ledger()) {
            Path config = config(depot, ledger.url());
            try (Jvm server = serve(config)) {
                server.awaitOutput(SERVING);
                awaitRows(ledger, 10);
            }
            try (Jvm server = serve(config)) {
                server.awaitOutput(SERVING);
                awaitRows(ledger, orders.size());

                assertThat(server.terminate()).isEqualTo(ENDED_BY_SIGTERM);
                assertThat(server.output()).contains("Stopped").doesNotContain("WARN", "SEVERE");
                assertThat(server.workingDirectory()).isEmptyDirectory();
            }
            assertThat(ledger.rows()).containsExactlyInAnyOrderElementsOf(orders);
            assertThat(ledger.inDoubt()).isEmpty();
        }

        assertThat(Spaces.texts(bank, "REPLIES")).containsExactlyInAnyOrderElementsOf(orders);
        assertThat(Spaces.texts(depot, "SHIP")).containsExactlyInAnyOrderElementsOf(orders);
        assertThat(Spaces.depth(bank, "BOOK")).isZero();
    }

    @Test
    void aRequestThatKillsTheJvmRunsOutOfRetriesAndItsNeighboursDoNot() throws Exception {
        String bank = Spaces.url(temp.resolve("bank"));
        List<String> neighbours = List.of("a", "b", "c", "d", "e", "f");
        List<String> requests = new ArrayList<>(neighbours);
        requests.add(3, Fragile.FATAL);
        Spaces.administer(
                bank, new Command.DefineQueue(QueueDefinition.named("FRAGILE").maxDeliveries(1)));
        Spaces.put(
                bank,
                "FRAGILE",
                requests.stream()
                        .map(text -> Envelope.text(text).replyTo("REPLIES"))
                        .toList());
        Path config = Files.write(
                temp.resolve("bank.properties"),
                List.of("autoCreate = true", "service.fragile.class = " + Fragile.class.getName()));

        for (String company : List.of("among its neighbours", "alone")) {
            try (Jvm server = serve(config)) {
                assertThat(server.awaitExit()).as(company).isEqualTo(Fragile.DIED);
            }
        }
        try (Jvm server = serve(config)) {
            server.awaitOutput(SERVING);
            try (Space space = Attach.open(SpaceUrl.parse(bank));
                    SpaceSession session = space.openSession()) {
                await().atMost(Duration.ofMinutes(1))
                        .until(() -> session.administer(new Command.DescribeQueue("FRAGILE"))
                                        .depth()
                                == 0);
            }
        }

        assertThat(Spaces.texts(bank, QueueDefinition.SPACE_ERROR_QUEUE)).containsExactly(Fragile.FATAL);
        assertThat(Spaces.texts(bank, "REPLIES")).containsExactlyInAnyOrderElementsOf(neighbours);
    }

    @Test
    void aSpaceIsOwnedUntilSigterm() throws Exception {
        Path bank = temp.resolve("bank");
        try (Jvm server = qspace("serve", bank)) {
            server.awaitOutput(SERVING);
            try (Jvm second = qspace("serve", bank)) {
                assertThat(second.awaitExit()).isEqualTo(1);
                assertThat(second.output()).contains("in use by process " + server.pid());
            }

            assertThat(server.terminate()).isEqualTo(ENDED_BY_SIGTERM);
            assertThat(server.output()).contains("Stopped");
        }
    }

    @Test
    void aPasswordThatTheDriverLogsIsBlanked() throws Exception {
        try (Jvm server = serve(config("qspace:file:depot", "jdbc:postgresql://127.0.0.1/a/b?password=hunter2"))) {
            assertThat(server.awaitExit()).isEqualTo(1);
            assertThat(server.output())
                    .contains("password=***", "dataSource.ledger.property.url", "refuses the value")
                    .doesNotContain("hunter2");
        }
    }

    private Path config(String depot, String database) throws IOException {
        return Files.write(
                temp.resolve("bank.properties"),
                List.of(
                        "autoCreate = true",
                        "space.depot = " + depot.replace('\\', '/'),
                        "dataSource.ledger.class = " + PGXADataSource.class.getName(),
                        "dataSource.ledger.property.url = " + database,
                        "service.book.class = " + Booking.class.getName()));
    }

    private Jvm serve(Path config) throws Exception {
        Path drivers = Files.createTempDirectory(temp, "drivers");
        Files.copy(homeOf(PGXADataSource.class), drivers.resolve("postgresql.jar"));
        String classpath = homeOf(Booking.class) + File.pathSeparator + drivers + File.separator + "*";
        return qspace("serve", temp.resolve("bank"), "--config", config, "--classpath", classpath);
    }

    private Jvm qspace(Object... arguments) throws IOException {
        return Jvm.ofJar(temp, System.getProperty("qspace.jar"), arguments);
    }

    private static Path homeOf(Class<?> type) throws Exception {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    private static void awaitRows(Ledger ledger, int count) {
        await().atMost(Duration.ofMinutes(2)).until(() -> ledger.rows().size() >= count);
    }
}
