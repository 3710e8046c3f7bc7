package io.qspace.internal.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.qspace.api.Delivery;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectAttributes;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ObjectCommand;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class PutGetBrowseTest {
    private static final String LINES = "Zürich 東京 😀\n\n  padded\t\n\u0A0D\nlast\n";

    @TempDir
    Path home;

    private Shell shell;
    private Path space;

    @BeforeEach
    void createSpace() {
        shell = new Shell(home);
        space = home.resolve("my space");
        try (Owner owner = new Owner(space)) {
            owner.queue("Q", "OUTORDER", "TOP,MSGID", "BOTHRESH", 1, "MAXDEPTH", 100_000);
            owner.queue("SMALL", "MAXDEPTH", 2, "DEFPSIST", "YES");
        }
    }

    private String browse(String queue) {
        return shell.run("browse", space, queue).expect(0);
    }

    static Stream<Arguments> sameLines() {
        return Stream.of(
                argumentSet("UTF-8", (Object) LINES.getBytes(UTF_8)),
                argumentSet("no final newline", (Object) LINES.strip().getBytes(UTF_8)),
                argumentSet("Notepad", (Object) ("\uFEFF" + LINES.replace("\n", "\r\n")).getBytes(UTF_8)),
                argumentSet("CR", (Object) LINES.replace("\n", "\r").getBytes(UTF_8)),
                argumentSet("PowerShell", (Object) ("\uFEFF" + LINES.replace("\n", "\r\n")).getBytes(UTF_16LE)),
                argumentSet("UTF-16BE", (Object) ("\uFEFF" + LINES).getBytes(UTF_16BE)),
                argumentSet("UTF-16 with no mark", (Object) LINES.getBytes(UTF_16LE)));
    }

    @ParameterizedTest
    @MethodSource("sameLines")
    void linesComeBackHoweverTheyWereSaved(byte[] input) {
        Shell.Result put = shell.pipe(input, "put", space, "Q");

        assertThat(put.expect(0)).contains("Put 5 messages on Q");
        assertThat(put.errors()).contains("include 1 blank line");

        assertThat(browse("Q")).isEqualTo(LINES);
        assertThat(shell.run("get", "qspace:file:" + space, "Q", "--all").expect(0))
                .isEqualTo(LINES);
        assertThat(browse("Q")).isEmpty();
    }

    @Test
    void anEncodingIsNeverGuessed() {
        byte[] latin = "ok\ncafé\r\n".getBytes(ISO_8859_1);

        assertThat(shell.pipe(latin, "put", space, "Q", "--atomic").errors())
                .contains("Line 2: It is not UTF-8", "--encoding", "Nothing was put");
        shell.pipe(latin, "put", space, "Q", "--encoding", "windows-1252").expect(0);
        assertThat(shell.run("get", space, "Q", "--all").expect(0)).isEqualTo("ok\ncafé\n");

        shell.pipe(latin, "put", space, "Q", "--bytes").expect(0);
        assertThat(json("browse", space, "Q")
                        .get(1)
                        .getAsJsonObject()
                        .get("base64")
                        .getAsString())
                .isEqualTo(Base64.getEncoder().encodeToString("café\r".getBytes(ISO_8859_1)));
    }

    @Test
    void aFailedPutSaysWhereItStoppedAndCanBeRunAgain() {
        Shell.Result full = shell.pipe("a\nb\nc\n", "put", space, "SMALL", "--once", "monday");

        full.expect(1);
        assertThat(full.errors()).contains("Line 3: ", "Lines 1 to 2 were put");
        assertThat(shell.run("get", space, "SMALL", "--all").expect(0)).isEqualTo("a\nb\n");

        assertThat(shell.pipe("a\nb\nc\n", "put", space, "SMALL", "--once", "monday")
                        .expect(0))
                .contains("Put 1 message on SMALL; 2 had been put before");
        assertThat(browse("SMALL")).isEqualTo("c\n");
    }

    @Test
    void aSpacesLimitOnTransactionsBindsOnlyAnAtomicPut() {
        try (Owner owner = new Owner(space)) {
            owner.session.administer(new ObjectCommand.Alter(
                    Definition.of(ObjectKind.SPACE, "").with(ObjectAttributes.MAXUMSGS, 2L), false));

            shell.pipe("a\nb\nc\n", "put", space, "Q", "--atomic").expect(1);
            shell.pipe("d\ne\nf\n", "put", space, "Q").expect(0);

            assertThat(owner.texts("Q")).containsExactly("d", "e", "f");
        }
    }

    @Test
    void nonPersistentMessagesNeedARunningSpace() {
        try (Owner owner = new Owner(space)) {
            owner.define(ObjectKind.ALIAS_QUEUE, "FLEETING", "TARGET", "SMALL");
            shell.pipe("a", "put", space, "Q", "--non-persistent").expect(0);
            shell.pipe("b", "put", space, "Q", "--queue-default").expect(0);
            shell.pipe("c", "put", space, "Q").expect(0);
            assertThat(owner.browse("Q"))
                    .filteredOn(message -> message.envelope().isPersistent())
                    .map(Delivery::text)
                    .containsExactly("c");
        }

        assertThat(shell.pipe("x", "put", space, "Q", "--non-persistent").errors())
                .contains("The space is stopped");
        assertThat(shell.pipe("x", "put", space, "Q", "--queue-default").errors())
                .contains("the default of Q");
        shell.pipe("x", "put", space, "FLEETING", "--queue-default").expect(1);
        shell.pipe("d", "put", space, "SMALL", "--queue-default").expect(0);

        assertThat(browse("Q") + browse("SMALL")).isEqualTo("c\nd\n");
    }

    @Test
    void optionsFillTheEnvelopeAndJsonShowsIt() {
        shell.pipe(
                        "say \"hi\"\u001b\u009b",
                        "put",
                        space,
                        "Q",
                        "--priority=70",
                        "--correlation-id=c1",
                        "--reply-to=R",
                        "--fail-to=F",
                        "--type=T",
                        "--content-type=text/plain",
                        "--group=g",
                        "--property",
                        "region=E=U",
                        "--return-code=-4",
                        "--expires-at=2099-01-01T01:00+01:00")
                .expect(0);

        JsonObject message = json("get", space, "Q").get(0).getAsJsonObject();

        Stream.of("id", "enqueuedAt", "sender")
                .forEach(varying -> assertThat(message.remove(varying)).isNotNull());
        assertThat(message).isEqualTo(JsonParser.parseString("""
                {"queue": "Q", "deliveryCount": 1, "priority": 70, "persistent": true, "messageType": 1, "returnCode": -4,
                 "correlationId": "c1", "replyTo": "R", "failTo": "F", "type": "T", "contentType": "text/plain",
                 "groupId": "g", "expiresAt": "2099-01-01T00:00:00Z", "properties": {"region": "E=U"},
                 "text": "say \\"hi\\"\\u001b\\u009b"}"""));
        assertThat(json("browse", space, "Q")).isEmpty();
    }

    @Test
    void optionsPlaceDelayAndChooseMessages() {
        shell.run("default", space).expect(0);
        shell.pipe("c", "put", "Q", "--correlation-id", "mine").expect(0);
        String id = json("browse", "Q").get(0).getAsJsonObject().get("id").getAsString();
        shell.pipe("b", "put", "Q", "--before", id, "--property", "x=1").expect(0);
        shell.pipe("a", "put", "Q", "--top").expect(0);
        shell.pipe("late", "put", "Q", "--delay", "3600").expect(0);
        shell.pipe("gone", "put", "Q", "--expires-after", "0").expect(0);

        assertThat(browse("Q")).isEqualTo("a\nb\nc\n");
        assertThat(shell.run("browse", "Q", "--count", 2).expect(0)).isEqualTo("a\nb\n");
        assertThat(shell.run("browse", "Q", "--id", id).expect(0)).isEqualTo("c\n");
        assertThat(shell.run("get", "Q", "--selector", "x = '1'").expect(0)).isEqualTo("b\n");
        assertThat(shell.run("get", "Q", "--correlation-id", "mine").expect(0)).isEqualTo("c\n");
    }

    @Test
    void putReachesAQueueThatIsTemporaryOrMadeOnDemand() {
        shell.pipe("a", "put", "qspace:file:" + space + "?autoCreate=true", "NEW", "--queue-default")
                .expect(0);
        try (Owner owner = new Owner(space)) {
            String temporary = owner.session
                    .administer(new Command.CreateTemporaryQueue())
                    .definition()
                    .name();
            shell.pipe("b", "put", space, temporary, "--non-persistent").expect(0);

            assertThat(browse("NEW") + browse(temporary)).isEqualTo("a\nb\n");
        }
    }

    @Test
    void exitCodesTellAnEmptyQueueFromAFailureAndFromMisuse() {
        shell.run("get", space, "Q").expect(3);
        shell.run("get", space, "Q", "--wait", "0.2").expect(3);
        shell.run("get", space, "Q", "--all").expect(0);
        shell.run("get", space, "TYPO").expect(1);
        shell.run("put", space, "TYPO").expect(1);
        shell.run("put", home.resolve("typo"), "Q").expect(1);
        shell.run("get", space, "Q", "--wait", "-1").expect(2);
        shell.run("put", space, "Q", "--priority", "101").expect(2);
        shell.run("put", space, "Q", "--never-expires", "--expires-after", "1").expect(2);
        shell.run("put", space, "Q", "--type", "caf\uFFFD").expect(2);
        assertThat(shell.run("put", space, "Q", "hello").errors()).contains("Only SPACE and QUEUE");
        assertThat(home.resolve("typo")).doesNotExist();
    }

    @Test
    void aClosedPipeLosesNothingAndCountsNoDelivery() throws Exception {
        try (Owner owner = new Owner(space)) {
            owner.put("Q", "read");
            Process get = shell.apart("get", space, "Q", "--all", "--wait", 120).start();
            try (var output = new BufferedReader(new InputStreamReader(get.getInputStream(), UTF_8))) {
                assertThat(output.readLine()).isEqualTo("read");
            }
            owner.put("Q", "unread", "next");

            assertThat(get.waitFor()).isEqualTo(1);
            assertThat(owner.texts("Q")).containsExactly("unread", "next");
            assertThat(owner.browse("Q").get(0).deliveryCount()).isEqualTo(1);
        }
    }

    @Test
    void waitingToolsShareAStoppedSpace() throws Exception {
        Process get =
                shell.apart("get", space, "Q", "--count", 2, "--wait", 120).start();
        Process put = shell.apart("put", space, "Q").start();
        try (var input = new PrintWriter(put.getOutputStream(), true, UTF_8);
                var output = new BufferedReader(new InputStreamReader(get.getInputStream(), UTF_8))) {
            for (String line : List.of("Zürich", "two")) {
                input.println(line);
                assertThat(output.readLine()).isEqualTo(line);
            }
            assertThat(get.waitFor()).isZero();
        } finally {
            get.destroyForcibly().waitFor();
            put.destroyForcibly().waitFor();
        }
    }

    @Test
    void aGetCanFeedAPutOnTheSameStoppedSpace() throws Exception {
        String large = IntStream.range(0, 20)
                .mapToObj(i -> i + "x".repeat(2 << 20) + "\n")
                .collect(joining());
        try (Owner owner = new Owner(space)) {
            owner.queue("TO");
        }
        shell.pipe(large, "put", space, "Q").expect(0);

        for (Process process : ProcessBuilder.startPipeline(
                List.of(shell.apart("get", space, "Q", "--all"), shell.apart("put", space, "TO")))) {
            assertThat(process.waitFor()).isZero();
        }

        assertThat(browse("TO").equals(large)).isTrue();
    }

    @Test
    void branchesAndTheAuditTrailListAsJson() throws XAException {
        try (Owner owner = new Owner(space)) {
            owner.prepare(new BranchId(7, new byte[] {10}, new byte[] {11}), "Q", "in doubt");
        }

        JsonObject branch = json("tx", space).get(0).getAsJsonObject();

        assertThat(branch.get("xid").getAsString()).isEqualTo("7:0a:0b");
        assertThat(branch.get("queues").toString()).isEqualTo("[{\"queue\":\"Q\",\"enqueues\":1,\"dequeues\":0}]");
        assertThat(json("audit", space))
                .anyMatch(entry ->
                        entry.getAsJsonObject().get("change").getAsString().contains("SMALL"));
    }

    @Test
    void everyCommandsHelpHasAnExampleAndTheExitCodes() {
        assertThat(Program.commandLine().getSubcommands().keySet())
                .isNotEmpty()
                .allSatisfy(name -> assertThat(shell.run(name, "--help").expect(0))
                        .containsPattern("Examples?: .*qspace " + name)
                        .contains("Exit codes"));
    }

    @Test
    void progressIsReportedWhileItChanges() {
        BlockingQueue<String> reports = new LinkedBlockingQueue<>();
        try (Progress progress = new Progress(reports::add, Duration.ofMillis(1))) {
            progress.count(1, "line", "lines");
            await().until(() -> reports.size() == 1);
            progress.count(2, "line", "lines");
            await().until(() -> reports.size() == 2);
        }
        assertThat(reports).containsExactly("1 line so far", "2 lines so far");
    }

    private JsonArray json(Object... arguments) {
        Object[] all = Stream.concat(Stream.of(arguments), Stream.of("--json")).toArray();
        return JsonParser.parseString(shell.run(all).expect(0)).getAsJsonArray();
    }
}
