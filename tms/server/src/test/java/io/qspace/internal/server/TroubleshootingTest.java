package io.qspace.internal.server;

import static io.qspace.api.QueueDefinition.SPACE_ERROR_QUEUE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.api.Persistence;
import io.qspace.api.Reports;
import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.net.TcpListener;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.testing.Messages;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The commands of whoever is on call. */
class TroubleshootingTest {
    private static final String ERRORS = SPACE_ERROR_QUEUE;

    @TempDir
    Path temp;

    private Path space;
    private Shell shell;
    private Owner owner;

    @BeforeEach
    void start() {
        space = temp.resolve("my space");
        shell = new Shell(temp);
        owner = new Owner(space);
        owner.queue("orders", "BOTHRESH", 1, "KEEPFOR", 3_600_000);
    }

    @AfterEach
    void stop() {
        owner.close();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void eachSuggestedCommandEndsItsCauseWhenGivenToAShell() throws Exception {
        park(Envelope.text("parked"), "down");
        owner.put("orders", Envelope.text("late").availableAfter(Duration.ofDays(1)));
        owner.prepare(new BranchId(7, new byte[] {1}, new byte[] {2}), "orders", "in doubt");
        shell.run("pause", space, "orders").expect(0);
        shell.pipe("ALTER QLOCAL('orders') GET(DISABLED) PUT(DISABLED) MAXDEPTH(2)", "mqsc", space)
                .expect(0);
        assertThat(causes("orders"))
                .containsExactly(
                        "GET_INHIBITED",
                        "CONSUMERS_PAUSED",
                        "IN_DOUBT",
                        "NOT_YET_DUE",
                        "PARKED",
                        "PUT_INHIBITED",
                        "QUEUE_FULL");
        List<String> commands =
                suggestions(shell.run("explain", space, "orders").expect(0));

        // Last first, since a replay needs room. Of the two ways to force a branch, one is enough.
        Collections.reverse(commands);
        commands.removeIf(command -> command.contains(" rollback "));
        for (String command : commands) {
            runAsAShellWould(command);
        }
        for (String command : suggestions(shell.run("explain", space).expect(0))) {
            runAsAShellWould(command);
        }

        assertThat(causes("orders")).containsExactly("NO_CONSUMER");
        assertThat(owner.texts("orders")).containsExactlyInAnyOrder("parked", "late", "in doubt");
    }

    @Test
    void aRemoteSpaceIsExplainedMendedAndSearched() {
        MessageId id = park(Envelope.text("pay").correlationId("X"), "account 17 is closed");
        try (Space served = Space.open(SpaceUrl.parse("qspace:file:" + space));
                TcpListener listener =
                        TcpListener.start(new Endpoint(Endpoint.LOOPBACK, 0), FileSpaceProvider.guestsOf(served))) {
            String url = "qspace://" + listener.endpoint();

            assertThat(shell.run("explain", url, "orders", id).expect(0))
                    .contains("qspace replay " + url + " " + ERRORS + " --id " + id);
            assertThat(shell.run("errors", url).expect(0))
                    .containsPattern("1  from orders  PARKED .* account 17 is closed");
            String exported = shell.run("export", url, ERRORS).expect(0);
            assertThat(shell.run("delete", url, ERRORS, "--correlation-id", "X").expect(0))
                    .startsWith("Deleted 1 message");
            shell.run("find", url, "--correlation-id", "X").expect(3);
            shell.pipe(exported, "import", url, ERRORS).expect(0);
            assertThat(shell.run("replay", url, ERRORS, "--all", "--dry-run").expect(0))
                    .isEqualTo("Would replay 1 message of " + ERRORS + " to orders\n");
            shell.run("pause", url, "orders").expect(0);
            shell.run("replay", url, ERRORS, "--all").expect(0);
            shell.run("get", url, "orders").expect(3);
            shell.run("resume", url, "orders").expect(0);

            assertThat(shell.run("get", url, "orders").expect(0)).isEqualTo("pay\n");
            assertThat(shell.run("find", url, "--correlation-id", "X").expect(0))
                    .contains(id.toString(), "It left queue orders", "consumed");
        }
    }

    @Test
    void aStoppedDefaultSpaceNeedsNoName() {
        MessageId id = owner.put("orders", Envelope.text("a"));
        owner.close();
        shell.export("QSPACE", space);

        shell.run("pause", "orders").expect(0);
        assertThat(shell.run("explain", "orders", id).expect(0)).contains("consumers are paused");
        assertThat(shell.run("resume", "orders").expect(0)).contains("queue orders");
        assertThat(shell.run("explain", "orders").expect(0)).doesNotContain("paused");
        assertThat(shell.run("explain").expect(0)).contains("1 message on queue orders");
        assertThat(shell.run("explain", "orders", "ID:1").errors()).contains("is not a message id");
    }

    @Test
    void aRestoredSpaceSaysThatItIsPaused() {
        Path restored = temp.resolve("restored");
        shell.run("backup", space, temp.resolve("backup")).expect(0);
        shell.run("restore", temp.resolve("backup"), restored).expect(0);

        assertThat(shell.run("explain", restored, "orders").expect(0)).contains("qspace resume " + restored + "\n");
    }

    @Test
    void aChangeNeedsAChoiceOfMessagesAndKeepsToIt() {
        owner.queue("HELD");
        park(Envelope.text("small").property("amount", 5), "down");
        park(Envelope.text("large").property("amount", 5000), "down");

        shell.run("delete", space, ERRORS).expect(2);
        shell.run("delete", space, ERRORS, "--selector", " ").expect(2);
        shell.run("delete", space, ERRORS, "--all", "--count", 1).expect(2);
        shell.run("delete", space, ERRORS, "--selector", "amount >").expect(1);
        assertThat(shell.run("delete", space, ERRORS, "--all", "--dry-run").expect(0))
                .startsWith("Would delete 2 messages");
        shell.run("move", space, ERRORS, "--to", "HELD", "--selector", "amount > 1000")
                .expect(0);

        assertThat(owner.texts("HELD")).containsExactly("large");
        assertThat(owner.texts(ERRORS)).containsExactly("small");
    }

    @Test
    void everyFieldSurvivesAnExportAndAnImportIntoAnotherSpace() {
        owner.queue("R");
        park(
                Envelope.bytes(new byte[] {0, -1, '\n'})
                        .priority(77)
                        .correlationId(new byte[] {1, 2})
                        .replyTo("R")
                        .replyPersistence(Persistence.NON_PERSISTENT)
                        .failTo("R")
                        .type("t")
                        .contentType("x/y")
                        .messageType(70_000)
                        .feedback(70_001)
                        .returnCode(-9)
                        .reports(Reports.none().passCorrelationId())
                        .groupId("g")
                        .groupSequence(2)
                        .lastInGroup()
                        .segmentable()
                        .segment(0, true)
                        .neverExpires()
                        .properties(Map.of(
                                "s",
                                "1",
                                "z",
                                true,
                                "b",
                                (byte) 1,
                                "h",
                                (short) 2,
                                "i",
                                3,
                                "l",
                                Long.MAX_VALUE,
                                "f",
                                0.1f,
                                "d",
                                Double.NaN)),
                "why\nnot");
        owner.put(
                ERRORS,
                Envelope.text("größe\u009b").availableAfter(Duration.ofDays(1)).expiresAfter(Duration.ofDays(2)));
        owner.put(ERRORS, Envelope.empty().correlationId("ID:0102"));
        Path other = temp.resolve("other");

        String exported = shell.run("export", space, ERRORS).expect(0);
        try (Owner there = new Owner(other)) {
            assertThat(shell.pipe(exported, "import", other, ERRORS, "--dry-run")
                            .expect(0))
                    .startsWith("Would import 3 messages");
            assertThat(whole(there)).isEmpty();
            shell.pipe(exported, "import", other, ERRORS).expect(0);
            assertThat(shell.pipe(exported, "import", other, ERRORS).expect(0))
                    .contains("Imported 0", "Left out 3 messages");

            assertThat(whole(there))
                    .hasSize(3)
                    .usingRecursiveComparison()
                    .withEqualsForType(Double::equals, Double.class)
                    .isEqualTo(whole(owner));
        }
    }

    @Test
    void anImportOfManyPropertiesIsSplitIntoCallsThatTheOwnerDecodes() {
        owner.queue("WIDE");
        Envelope wide = Messages.withManyProperties();
        IntStream.range(0, 55).forEach(any -> owner.put("WIDE", wide));
        String exported = shell.run("export", space, "WIDE").expect(0);

        assertThat(shell.pipe(exported, "import", space, "orders").expect(0)).contains("Imported 55 messages");
    }

    @Test
    void anImportThatFailsAnywhereAddsNothing() {
        owner.queue("MANY");
        owner.queue("SMALL", "MAXDEPTH", 1100);
        shell.pipe("m\n".repeat(1200), "put", space, "MANY").expect(0);
        String exported = shell.run("export", space, "MANY").expect(0);
        int last = exported.lastIndexOf("\"priority\"");

        assertThat(shell.pipe(exported, "import", space, "SMALL").errors())
                .contains("Nothing was imported", "SMALL is full");
        Map.of(
                        exported.substring(0, exported.lastIndexOf(']')),
                        "Message 1201",
                        exported.substring(0, last) + exported.substring(last).replace("priority", "priorty"),
                        "'priorty'",
                        exported + exported,
                        "cannot be read",
                        "",
                        "Message 1",
                        "[{\"id\":[]}]",
                        "'id' is no text",
                        "[1]",
                        "Message 1")
                .forEach((input, complaint) -> {
                    Shell.Result result = shell.pipe(input, "import", space, "orders");
                    result.expect(1);
                    assertThat(result.errors()).contains("Nothing was imported", complaint);
                });

        assertThat(owner.texts("SMALL")).isEmpty();
        assertThat(owner.texts("orders")).isEmpty();
    }

    private MessageId park(Envelope message, String cause) {
        MessageId id = owner.put("orders", message);
        owner.session.begin();
        try (QueueReader reader = owner.session.openReader("orders", Match.messageId(id))) {
            assertThat(reader.get(Scope.LOCAL, Duration.ZERO)).isPresent();
            reader.fail(cause);
        }
        owner.session.rollback();
        return id;
    }

    private static List<Delivery> whole(Owner holder) {
        return holder.session
                .administer(new MessageCommand.ReadMessages(ERRORS, Match.any(), 0))
                .messages();
    }

    private List<String> causes(String queue) {
        return JsonParser.parseString(
                        shell.run("explain", space, queue, "--json").expect(0))
                .getAsJsonArray()
                .asList()
                .stream()
                .map(finding -> finding.getAsJsonObject().get("cause").getAsString())
                .toList();
    }

    private static List<String> suggestions(String explanation) {
        return explanation
                .lines()
                .filter(line -> line.startsWith("    "))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** A real shell splits the line, and the program then runs in this JVM. */
    private void runAsAShellWould(String line) throws IOException {
        Process process =
                new ProcessBuilder("sh", "-c", "qspace() { printf '%s\\0' \"$(cat)\" \"$@\"; }; " + line).start();
        process.getOutputStream().close();
        List<String> words = List.of(new String(process.getInputStream().readAllBytes(), UTF_8).split("\0", -1));
        shell.pipe(words.get(0), words.subList(1, words.size() - 1).toArray()).expect(0);
    }
}
