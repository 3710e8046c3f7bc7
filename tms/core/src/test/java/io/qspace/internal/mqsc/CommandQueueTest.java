package io.qspace.internal.mqsc;

import static io.qspace.internal.model.BuiltIns.COMMAND_QUEUE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.MessageTypes;
import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.testing.SimulatedDisk;
import io.qspace.testing.SimulatedSpace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class CommandQueueTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @TempDir
    Path directory;

    private final Console console = new Console();

    @Test
    void theOwnerRunsARequestAsItsSenderAndReplies() {
        try (Space space = Space.open(url());
                SpaceSession session = space.openSession("ann")) {
            String replies = session.administer(
                            new ObjectCommand.CreateDynamicQueue("SYSTEM.MQSC.REPLY.QUEUE", "ANN.*"))
                    .definition()
                    .name();

            Delivery reply = ask(
                    session,
                    replies,
                    Envelope.text("DEFINE QLOCAL(A)\nDISPLAY QLOCAL(B)").correlationId("42"));

            assertThat(reply.text()).contains("AMQ8006I", "AMQ8147E", "2 MQSC commands read.");
            assertThat(reply.correlationId()).contains("42");
            assertThat(reply.envelope().properties()).containsEntry("ExitCode", 10);
            QueueReader audit = session.openBrowser(Command.AUDIT_QUEUE, Match.any());
            assertThat(Stream.generate(audit::browse)
                            .takeWhile(Optional::isPresent)
                            .map(Optional::orElseThrow))
                    .filteredOn(entry -> entry.text().contains("queue A"))
                    .last()
                    .extracting(Delivery::sender)
                    .isEqualTo("ann");
        }
    }

    @Test
    void itGoesOnAfterBadRequestsAndAfterItsQueueIsRedefined() {
        try (Space space = Space.open(url());
                SpaceSession session = space.openSession()) {
            session.administer(new Command.DeclareQueue("R"));
            session.put(
                    COMMAND_QUEUE,
                    Envelope.bytes(new byte[] {1, 0, 0, 0, 36, 0}).replyTo("MISSING"),
                    Scope.AUTO_COMMIT);
            session.put(COMMAND_QUEUE, Envelope.empty(), Scope.AUTO_COMMIT);

            assertThat(ask(session, "R", Envelope.text("DEFINE QLOCAL(A)").messageType(MessageTypes.REPLY))
                            .text())
                    .contains("is not run");
            assertThat(ask(
                                    session,
                                    "R",
                                    Envelope.text("DEFINE QLOCAL(" + COMMAND_QUEUE + ") NOSHARE DEFSOPT(EXCL) REPLACE"))
                            .text())
                    .contains("AMQ8006I");
            assertThat(ask(session, "R", Envelope.bytes("DEFINE QLOCAL(A)".getBytes(UTF_8)))
                            .text())
                    .contains("AMQ8006I");
            assertThat(session.administer(new Command.DescribeQueue(BuiltIns.ERROR_QUEUE))
                            .depth())
                    .isOne();
        }
    }

    @Test
    void aToolLeavesRequestsForTheOwnerWhoseThreadEndsWithTheSpace() {
        try (Space tool = new FileSpaceProvider().openAsTool(url());
                SpaceSession session = tool.openSession()) {
            session.administer(new Command.DeclareQueue("R"));
            session.put(COMMAND_QUEUE, Envelope.text("DEFINE QLOCAL(A)").replyTo("R"), Scope.AUTO_COMMIT);
            assertThat(serverThreads()).isEmpty();
        }
        try (Space owner = Space.open(url());
                SpaceSession session = owner.openSession()) {
            assertThat(session.openReader("R", Match.any()).get(Scope.AUTO_COMMIT, PATIENCE))
                    .isPresent();
            assertThat(serverThreads()).hasSize(1);
        }
        assertThat(serverThreads()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @SuppressWarnings("try") // The servers are only started and closed.
    void aCommandThatRanBeforeAPowerCutIsNotRunAgain(boolean checkpointed) throws Exception {
        SimulatedSpace space = console.space;
        console.ok("DEFINE QLOCAL(R)\nDEFINE QLOCAL(WORK)");
        space.put("WORK", "old");
        space.put(COMMAND_QUEUE, Envelope.text("CLEAR QLOCAL(WORK)").replyTo("R"));
        CompletableFuture<SimulatedDisk> afterTheCommand = new CompletableFuture<>();
        Runnable cutPower = () -> afterTheCommand.complete(powerCut(checkpointed));
        // The sender's session closes after the command, and before the reply.
        try (var unused = CommandServer.start(principal -> space.engine().openSession(principal, false, cutPower))) {
            afterTheCommand.get();
        }
        space.restartOn(afterTheCommand.get());
        assertThat(space.available("WORK")).isEmpty();
        space.put("WORK", "new");

        try (var unused = CommandServer.start(principal -> space.engine().openSession(principal, false, () -> {}));
                SpaceSession session = space.session()) {
            Delivery reply = session.openReader("R", Match.any())
                    .get(Scope.AUTO_COMMIT, PATIENCE)
                    .orElseThrow();

            assertThat(reply.text()).contains("is not run again");
            assertThat(reply.envelope().properties()).containsEntry("ExitCode", 20);
        }
        assertThat(space.available("WORK")).containsExactly("new");
    }

    @Test
    void aScriptThatIsStoppedSaysWhere() {
        try (SpaceSession session = console.space.session()) {
            Report report =
                    Report.of(ScriptText.of("DEFINE QLOCAL(A) +\n REPLACE\nDEFINE QLOCAL(B)"), session, () -> false);

            assertThat(report.text()).contains("was not run from line 3 on");
            assertThat(report.exitCode()).isEqualTo(20);
        }
        assertThat(console.names("QL(*) WHERE(MAXDEPTH EQ 5000)")).contains("A").doesNotContain("B");
    }

    @Test
    void aReplyIsBoundedAndKeepsItsCounts() {
        assertThat(console.ok("DISPLAY QUEUE(*) ALL\n".repeat(100)))
                .hasSizeBetween(Report.MAX_LENGTH - 1000, Report.MAX_LENGTH + 1000)
                .contains("is left out", "100 MQSC commands read.");
    }

    private SimulatedDisk powerCut(boolean checkpointed) {
        try {
            if (checkpointed) {
                console.space.engine().checkpoint();
            }
            return console.space.disk().afterPowerCut(new Random(1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private SpaceUrl url() {
        return SpaceUrl.parse("qspace:file:" + directory + "?name=COMMANDED");
    }

    private static List<Thread> serverThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("qspace-commands-COMMANDED"))
                .toList();
    }

    private static Delivery ask(SpaceSession session, String replies, Envelope request) {
        session.put(COMMAND_QUEUE, request.replyTo(replies), Scope.AUTO_COMMIT);
        try (QueueReader reader = session.openReader(replies, Match.any())) {
            return reader.get(Scope.AUTO_COMMIT, PATIENCE).orElseThrow();
        }
    }
}
