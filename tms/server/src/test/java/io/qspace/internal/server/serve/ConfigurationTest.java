package io.qspace.internal.server.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Queues;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.api.ServiceName;
import io.qspace.coordinator.Coordinator;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.se.QueueSpaceClient;
import io.qspace.testing.Spaces;
import jakarta.transaction.SystemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ConfigurationTest {
    private static final String ECHO = "service.echo.class = " + Echo.class.getName();
    private static final String LEDGER = "dataSource.ledger.class = org.postgresql.xa.PGXADataSource";

    @TempDir
    Path temp;

    /** Tells whether it was called in a transaction. */
    public static final class Echo implements Service {
        private final Coordinator coordinator;

        public Echo(Coordinator coordinator) {
            this.coordinator = coordinator;
        }

        @Override
        public Reply call(Delivery request) {
            try {
                return Reply.success(
                        "transacted: " + (coordinator.transactionManager().getTransaction() != null));
            } catch (SystemException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    @ServiceName("BROKEN")
    public static final class Broken implements Service {
        public Broken() {
            throw new IllegalStateException("cannot log in");
        }

        @Override
        public Reply call(Delivery request) {
            return Reply.success();
        }
    }

    @Test
    void aFileFromWindowsRunsItsServices() throws IOException {
        String depot = Spaces.url(temp.resolve("depot")).replace('\\', '/');
        String text = String.join(
                "\r\n",
                "\uFEFFautoCreate = TRUE  ",
                "# A comment does not go on \\",
                "space.dépôt = \\",
                "    " + depot,
                "",
                "log = " + temp.resolve("elsewhere").toString().replace('\\', '/'),
                ECHO,
                "service.echo.queue = ÉCHO",
                "service.other.class: " + Echo.class.getName(),
                "service.other.space = dépôt",
                "service.other.queue = ÉCHO",
                "service.other.concurrency = 1",
                "service.other.transacted = false");

        try (Server unused = start(text, "")) {
            assertThat(ask(Spaces.url(temp.resolve("bank")))).isEqualTo("transacted: true");
            assertThat(ask(depot)).isEqualTo("transacted: false");
        }

        assertThat(temp.resolve("elsewhere")).isNotEmptyDirectory();
    }

    static Stream<List<String>> mistakes() {
        return Stream.of(
                List.of("datasource.ledger.class = x", "line 1, datasource.ledger.class: the key is unknown"),
                List.of("service.echo.queue = Q", "with service.NAME.class, also"),
                List.of("# note\nhunter2", "line 2: the key is unknown"),
                List.of("autoCreate = hunter2", "autoCreate: give true or false"),
                List.of("transactionTimeoutSeconds = 0", "from 1 to"),
                List.of("log =", "log: give a value"),
                List.of("log = a\nlog = b", "line 2, log: line 1 has the same key"),
                List.of("log = C:\\users", "line 1: a backslash"),
                List.of("space.main = qspace:file:x", "named main already"),
                List.of("space.far = qspace:file:x?pasword=hunter2", "option 'pasword' is unknown"),
                List.of("service.echo.class = com.example.Missing", "check the name and --classpath"),
                List.of("service.echo.class = java.lang.String", "is no io.qspace.api.Service"),
                List.of(ECHO, "or set service.echo.queue"),
                List.of(ECHO + "\nservice.echo.queue = a b", "line 2, service.echo.queue"),
                List.of(ECHO + "\nservice.echo.queue = Q\nservice.echo.space = far", "give one of [main]"),
                List.of(LEDGER + "\ndataSource.ledger.property.pasword = hunter2", "has no such property"),
                List.of(LEDGER + "\ndataSource.ledger.property.loginTimeout = hunter2", "a whole number"),
                List.of(LEDGER + "\ndataSource.ledger.maxConnections = 0", "from 1 to 1000"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aMistakeIsNamedWithNoSecretAndBeforeAnythingIsCreated(List<String> textAndComplaint) {
        assertThatThrownBy(() -> start(textAndComplaint.get(0), ""))
                .isInstanceOf(QSpaceException.class)
                .hasMessageContainingAll("bank.properties, line", textAndComplaint.get(1))
                .hasMessageNotContaining("hunter2")
                .hasNoCause();

        assertThat(temp.resolve("bank")).doesNotExist();
    }

    @Test
    void unreadableFilesAreNamed() throws IOException {
        Path latin1 = Files.write(temp.resolve("latin1"), new byte[] {'a', '=', (byte) 0xe9});

        assertThatThrownBy(() -> Server.start(bank(), latin1, "")).hasMessageContaining("is not UTF-8");
        assertThatThrownBy(() -> Server.start(bank(), temp.resolve("none"), "")).hasMessageContaining("Cannot read");
        assertThatThrownBy(() -> start("", "missing.jar")).hasMessageContaining("'missing.jar' in --classpath");
    }

    @Test
    void aServiceThatCannotBeMadeLeavesEveryRequestWaitingAndNothingOpen() throws IOException {
        String bank = Spaces.url(temp.resolve("bank"));
        Spaces.put(bank, "Q", List.of(Envelope.text("waiting")));
        String text = ECHO + "\nservice.echo.queue = Q\nservice.broken.class = " + Broken.class.getName();

        assertThatThrownBy(() -> start(text, ""))
                .hasMessageContainingAll("line 3, service.broken.class", "cannot log in");

        start("", "").close();
        assertThat(Spaces.texts(bank, "Q")).containsExactly("waiting");
    }

    @ParameterizedTest
    @CsvSource({
        "password,           hunter2",
        "sslPassword,        hunter2",
        "url, jdbc:postgresql://db/shop?password=hunter2&ssl=true",
        "url, jdbc:sqlserver://db;PASSWORD=hunter2;encrypt=true",
        "url, jdbc:mysql://shop:hunter2@db/shop",
        "url, jdbc:oracle:thin:shop/hunter2@db:1521:shop"
    })
    void aPasswordIsFoundWhereDriversKeepIt(String property, String value) {
        Secrets secrets = new Secrets(List.of(new Setting(temp, 1, "dataSource.db.property." + property, value)));

        assertThat(secrets.blank("shop cannot log in with hunter2.")).isEqualTo("shop cannot log in with ***.");
    }

    private Server start(String text, String classpath) throws IOException {
        return Server.start(bank(), Files.writeString(temp.resolve("bank.properties"), text), classpath);
    }

    private SpaceUrl bank() {
        return SpaceUrl.parse("qspace:file:" + temp.resolve("bank"));
    }

    private static String ask(String url) {
        try (var space = QueueSpaceClient.open(url);
                Queues queues = space.connect()) {
            assertThat(queues.depth("REPLIES")).isZero();
            queues.enqueue("ÉCHO", Envelope.text("hello").replyTo("REPLIES"));
            return queues.dequeue("REPLIES", Duration.ofMinutes(1))
                    .orElseThrow()
                    .text();
        }
    }
}
