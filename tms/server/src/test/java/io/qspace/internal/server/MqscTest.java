package io.qspace.internal.server;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonParser;
import io.qspace.api.Envelope;
import io.qspace.api.Queues;
import io.qspace.se.QueueSpaceClient;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MqscTest {
    @TempDir
    Path home;

    private Shell shell;
    private Path space;

    @BeforeEach
    void create() {
        shell = new Shell(home);
        space = home.resolve("PAY");
        shell.run("create", space).expect(0);
    }

    @Test
    void exitCodesAreRunmqscs() {
        assertThat(shell.pipe("def ql(a)", "mqsc", space).expect(0)).isEqualTo("""
                Starting MQSC for queue manager PAY.
                     1 : def ql(a)
                AMQ8006I: QSpace queue created.
                One MQSC command read.
                No commands have a syntax error.
                All valid MQSC commands were processed.
                """);
        assertThat(shell.pipe("def ql(a)\ndef ql(b)", "mqsc", "-e", space).expect(10))
                .contains("AMQ8150E", "AMQ8006I")
                .doesNotContain("def ql");
        shell.pipe("def ql(c)", "mqsc", home.resolve("missing")).expect(20);
        shell.run("mqsc", "-f", home.resolve("missing.mqsc"), space).expect(20);
        shell.run("mqsc").expect(20);
        assertThat(home.resolve("missing")).doesNotExist();
    }

    @Test
    void aWrongCommandLineGetsItsCauseAndNotTheWholeHelp() {
        Shell.Result result = shell.run("mqsc", "--unknown", space);

        result.expect(20);
        assertThat(result.errors().lines())
                .containsExactly("qspace: Unknown option: '--unknown'", "See qspace mqsc --help");
    }

    @Test
    void verifyingRunsNothingAndNeedsNoSpace() throws IOException {
        Path script = Files.writeString(home.resolve("saved.mqsc"), "DEFINE QLOCAL(A) MONQ(HIGH)\r\n", UTF_16);

        assertThat(shell.run("mqsc", "-v", "-f", script).expect(0))
                .contains("Warning: MONQ")
                .doesNotContain("processed");
        shell.run("mqsc", "-v", "-f", script, space).expect(0);
        assertThat(shell.pipe("SET POLICY(A)", "mqsc", "-v").expect(0)).contains("Warning: This command will fail");
        shell.pipe("DEFINE QLOCAL(A) MONQ", "mqsc", "-v").expect(10);
        shell.pipe("DISPLAY QLOCAL(A)", "mqsc", space).expect(10);
    }

    @Test
    void jsonHasOnlyTheObjectsWithTheirTypes() {
        Shell.Result result = shell.pipe("""
                DEFINE QLOCAL(A) DESCR('"é"') RETRYDLY(0,5) MONQ(LOW)
                DISPLAY QLOCAL(A) CURDEPTH DESCR RETRYDLY SHARE
                DISPLAY QLOCAL(B)
                """, "mqsc", "--json", space);

        assertThat(JsonParser.parseString(result.expect(10))).isEqualTo(JsonParser.parseString("""
                [{"QUEUE": "A", "TYPE": "QLOCAL", "CURDEPTH": 0, "DESCR": "\\"é\\"", "RETRYDLY": ["0", "5"], "SHARE": true}]
                """));
        assertThat(result.errors()).contains("MONQ is kept", "AMQ8147E: Line 3, column 1");
    }

    @Test
    void aDumpLoadsIntoTheDefaultSpace() {
        shell.pipe("DEFINE QLOCAL(A) DESCR('für alle')", "mqsc", space).expect(0);
        String dump = shell.run("mqsc", "--dump", space).expect(0);
        Path other = home.resolve("OTHER");
        shell.run("create", other).expect(0);
        shell.export("QSPACE", other);

        shell.pipe(dump, "mqsc").expect(0);

        assertThat(shell.pipe("DISPLAY QLOCAL(A) DESCR", "mqsc").expect(0)).contains("OTHER", "DESCR(für alle)");
    }

    @Test
    void aStoppedSpaceIsFreeWhileTheShellWaitsForInput() throws Exception {
        Process tool =
                shell.apart("mqsc", "-e", space).redirectErrorStream(true).start();
        try (BufferedReader output = tool.inputReader(UTF_8)) {
            PrintWriter input = new PrintWriter(tool.getOutputStream(), true, UTF_8);
            input.println("DEFINE QLOCAL(A)");
            assertThat(output.lines().limit(2).toList()).endsWith("AMQ8006I: QSpace queue created.");

            try (Owner owner = new Owner(space)) {
                owner.put("A", "one");
                input.println("DISPLAY QLOCAL(A) CURDEPTH");
                input.close();

                assertThat(output.lines().toList()).anyMatch(line -> line.contains("CURDEPTH(1)"));
                assertThat(tool.waitFor()).isZero();
            }
        } finally {
            tool.destroyForcibly();
        }
    }

    @Test
    void anotherProcessAdministersARunningSpace() throws Exception {
        Path script = Files.writeString(home.resolve("q.mqsc"), "DEFINE QLOCAL(A) MAXDEPTH(1)\nDISPLAY QMGR DEADQ");
        try (var client = QueueSpaceClient.open("qspace:file:" + space);
                Queues queues = client.connect()) {
            Process tool = shell.apart("mqsc", space)
                    .redirectInput(script.toFile())
                    .redirectErrorStream(true)
                    .start();

            assertThat(new String(tool.getInputStream().readAllBytes(), UTF_8)).contains("AMQ8006I", "QMNAME(PAY)");
            assertThat(tool.waitFor()).isZero();
            queues.enqueue("A", Envelope.text("one"));
            assertThatThrownBy(() -> queues.enqueue("A", Envelope.text("two")))
                    .hasFieldOrPropertyWithValue("reasonCode", 2053);
        }
    }
}
