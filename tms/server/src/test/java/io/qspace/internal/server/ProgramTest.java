package io.qspace.internal.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.Queues;
import io.qspace.internal.client.Link;
import io.qspace.internal.client.VisibilityHold;
import io.qspace.internal.disk.DirectoryLock;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.se.QueueSpaceClient;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The operator's commands, on real directories. */
class ProgramTest {
    private static final BranchId XID = new BranchId(7, new byte[] {10}, new byte[] {11});

    @TempDir
    Path temp;

    private Path directory;

    private record Result(int exitCode, String output) {}

    @BeforeEach
    void chooseDirectory() {
        directory = temp.resolve("my space");
    }

    private static Result run(Object... arguments) {
        StringWriter output = new StringWriter();
        int exitCode = Program.commandLine()
                .setOut(new PrintWriter(output))
                .setErr(new PrintWriter(output))
                .execute(Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        return new Result(exitCode, output.toString());
    }

    /** Runs the program as another process, as one must to meet a running space. */
    private Result runApart(Object... arguments) throws Exception {
        Process process =
                new Shell(temp).apart(arguments).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), ISO_8859_1);
        return new Result(process.waitFor(), output);
    }

    private static String outputOf(Result result, int exitCode) {
        assertThat(result.exitCode()).as(result.output()).isEqualTo(exitCode);
        return result.output();
    }

    private static QueueSpaceClient open(Path directory) {
        return QueueSpaceClient.open("qspace:file:" + directory + "?autoCreate=true");
    }

    private void enqueue(String... texts) {
        try (var space = open(directory);
                Queues queues = space.connect()) {
            Stream.of(texts).forEach(text -> queues.enqueue("Q", Envelope.text(text)));
        }
    }

    private static List<String> drain(Path directory, String queue) {
        try (var space = open(directory);
                Queues queues = space.connect()) {
            return Stream.generate(() -> queues.dequeue(queue))
                    .takeWhile(Optional::isPresent)
                    .map(delivery -> delivery.orElseThrow().text())
                    .toList();
        }
    }

    private void prepareMove() throws XAException {
        try (Space space = Space.open(SpaceUrl.parse("qspace:file:" + directory + "?autoCreate=true"));
                Link link = new Link(space.openSession("app\u001b[2J"), Duration.ofMinutes(1), VisibilityHold.NONE)) {
            link.xaResource().start(XID, XAResource.TMNOFLAGS);
            assertThat(link.session().openReader("Q", Match.any()).get(link.scope(), Duration.ZERO))
                    .isPresent();
            link.put("OUT", Envelope.text("moved"));
            link.xaResource().end(XID, XAResource.TMSUCCESS);
            link.xaResource().prepare(XID);
        }
    }

    private Map<String, String> fingerprint() throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> listing = Files.list(directory)) {
            for (Path file : listing.toList()) {
                files.put(
                        file.toString(),
                        Files.getLastModifiedTime(file) + " " + Arrays.hashCode(Files.readAllBytes(file)));
            }
        }
        return files;
    }

    @Test
    void createsASpaceOnce() {
        assertThat(outputOf(run("create", directory, "--name", "PAY%1"), 0)).contains("Created space PAY%1");
        assertThat(outputOf(run("create", directory), 1)).contains("holds a space already");
        assertThat(outputOf(run("create", temp.resolve("b"), "--name", "a&b"), 1))
                .contains("option 'name'");
    }

    @Test
    void aMistypedPathCreatesNothing() {
        for (String command : List.of("tx", "audit", "verify", "resume")) {
            assertThat(outputOf(run(command, directory), 1)).contains(directory.toString());
        }
        assertThat(outputOf(run("backup", directory, temp.resolve("copy")), 1)).contains("no space");
        assertThat(outputOf(run("salvage", directory, temp.resolve("copy")), 1)).contains("not a directory");
        assertThat(outputOf(run("restore", temp, temp.resolve("copy")), 1)).contains("no space or backup");
        assertThat(temp).isEmptyDirectory();
    }

    @Test
    void aFileIsNoPlaceForACopy() throws IOException {
        enqueue("a");
        Path file = Files.writeString(temp.resolve("file"), "mine");

        for (String command : List.of("backup", "restore", "salvage")) {
            assertThat(outputOf(run(command, directory, file), 1)).contains(file + " is a file; name a new");
        }
        assertThat(file).hasContent("mine");
    }

    @Test
    void verifyWritesNothingAfterWaitingForAnotherTool() throws Exception {
        enqueue("a");
        DirectoryLock otherTool = DirectoryLock.acquireAsTool(directory.toRealPath());
        Map<String, String> before = fingerprint();
        FutureTask<Result> verify = new FutureTask<>(() -> run("verify", directory));
        Thread waiter = new Thread(verify);
        waiter.start();
        await().atMost(Duration.ofSeconds(50)).until(() -> waiter.getState() == Thread.State.TIMED_WAITING);

        otherTool.close();

        assertThat(outputOf(verify.get(), 0)).contains("1 message");
        assertThat(fingerprint()).isEqualTo(before);
    }

    @Test
    void aWrongCommandLineIsToldFromAFailure() {
        enqueue("a");

        assertThat(outputOf(run(), 2)).contains("Usage");
        assertThat(outputOf(run("tx", directory, "abort", XID), 2)).contains("'abort' is no action");
        assertThat(outputOf(run("tx", directory, "commit"), 2)).contains("needs the XID");
        assertThat(outputOf(run("tx", directory, "commit", "99999999999:0a:"), 2))
                .contains("is no XID");
        assertThat(outputOf(run("tx", directory, "commit", XID), 1)).contains("is not prepared");
        assertThat(outputOf(run("tx", directory, "forget", XID), 1)).contains("knows no branch");
        assertThat(outputOf(run("verify", "--help"), 0)).contains("Example", "Exit codes");
    }

    @Test
    void damageIsFoundWithoutWritingAndTheRestIsSalvaged() throws IOException {
        enqueue("first", "the damaged one", "last");
        assertThat(outputOf(run("verify", directory), 0)).contains("No damage", "3 messages");
        Path segment = directory.resolve("0000000001.log");
        byte[] bytes = Files.readAllBytes(segment);
        bytes[new String(bytes, ISO_8859_1).indexOf("damaged")] ^= 1;
        Files.write(segment, bytes);
        Map<String, String> before = fingerprint();

        String verified = outputOf(run("verify", directory), 1);
        String salvaged = outputOf(run("salvage", directory, temp.resolve("new")), 0);

        assertThat(verified).containsPattern("0000000001.log is damaged at offset \\d+");
        assertThat(salvaged)
                .containsPattern("Message ID:\\w+ of queue Q is lost")
                .contains("Salvaged 2 messages");
        assertThat(fingerprint()).isEqualTo(before);
        assertThat(drain(temp.resolve("new"), "Q")).containsExactly("first", "last");
        assertThat(outputOf(run("salvage", directory, temp.resolve("new")), 1)).contains("is not empty");
    }

    @Test
    void aRunningSpaceIsVerifiedBackedUpAndSettledThroughItsOwner() throws Exception {
        enqueue("request", "waiting");
        prepareMove();
        Path backup = temp.resolve("backup");
        Path restored = temp.resolve("restored");

        try (var running = open(directory);
                Queues queues = running.connect()) {
            assertThat(outputOf(runApart("verify", directory), 0)).contains("2 messages");
            assertThat(outputOf(runApart("salvage", directory, restored), 1)).contains("is in use");
            assertThat(outputOf(runApart("backup", directory, backup), 0)).contains("2 messages");
            assertThat(outputOf(runApart("tx", directory, "commit", XID), 0)).contains("Committed");
            assertThat(queues.dequeue("OUT").orElseThrow().text()).isEqualTo("moved");
        }

        assertThat(outputOf(run("verify", backup), 0)).contains("2 messages");
        assertThat(outputOf(run("restore", backup, restored), 0)).contains("paused");
        assertThat(drain(restored, "Q")).isEmpty();
        assertThat(outputOf(run("tx", restored), 0)).contains("PREPARED", "waits for an operator");
        outputOf(run("tx", restored, "rollback", XID), 0);
        outputOf(run("resume", restored), 0);
        assertThat(drain(restored, "Q")).containsExactly("request", "waiting");
    }

    @Test
    void everyDecisionOnABranchIsAudited() throws XAException {
        enqueue("request");
        prepareMove();

        assertThat(outputOf(run("tx", directory), 0))
                .containsPattern("7:0a:0b  PREPARED for 0:0\\d:\\d\\d")
                .contains("owner app?[2J", "[OUT +1, Q -1]", "1 branch");
        outputOf(run("tx", directory, "commit", "7:0A:0b"), 0);
        assertThat(outputOf(run("tx", "qspace:file:" + directory, "list"), 0)).contains("FORCED_COMMIT");
        outputOf(run("tx", directory, "forget", XID), 0);

        assertThat(outputOf(run("tx", directory), 0)).contains("0 branches");
        assertThat(drain(directory, "OUT")).containsExactly("moved");
        String operator = System.getProperty("user.name");
        assertThat(outputOf(run("audit", directory), 0))
                .containsSubsequence(
                        operator + "  Created queue Q",
                        operator + "  Forced branch 7:0a:0b to commit: [OUT +1, Q -1]",
                        operator + "  Forgot branch 7:0a:0b");
    }
}
