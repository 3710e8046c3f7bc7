package io.qspace.internal.net;

import static io.qspace.internal.net.Fixtures.drain;
import static io.qspace.internal.net.Fixtures.eventually;
import static io.qspace.internal.net.Fixtures.put;
import static io.qspace.internal.net.Fixtures.url;
import static io.qspace.internal.net.OtherProcess.Role.BUSY_TOOL;
import static io.qspace.internal.net.OtherProcess.Role.OWNER;
import static io.qspace.internal.net.OtherProcess.Role.TOOL;
import static io.qspace.testing.Refusals.assertRefused;
import static io.qspace.testing.Refusals.assertXaError;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.Reason;
import io.qspace.internal.disk.DirectoryLock;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.testing.Background;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import javax.transaction.xa.XAException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tools and owners in processes of their own. */
class AttachTest {
    @TempDir
    Path directory;

    @Test
    void aToolReachesAnOwnerWhoseDirectoryHas200Characters() throws IOException {
        Path deep = directory.resolve("d".repeat(199 - directory.toString().length()));
        assertThat(deep.toString()).hasSize(200);
        try (OtherProcess owner = OtherProcess.running(OWNER, deep)) {
            put(deep, "through the socket");

            assertRefused(Reason.SPACE_IN_USE, () -> Space.open(url(deep)))
                    .hasMessageContainingAll(deep.toRealPath().toString(), "process " + owner.pid());
            owner.finish();
        }

        assertThat(drain(deep)).containsExactly("through the socket");
    }

    @Test
    void rootDoesNotOpenAnotherUsersStoppedSpace() throws IOException {
        put(directory, "theirs");
        String user = System.getProperty("user.name");
        if (user.equals("root")) {
            Files.setAttribute(directory.resolve("checkpoint"), "unix:uid", 4321);
        }
        System.setProperty("user.name", "root");
        try {
            assertRefused(Reason.INVALID_ARGUMENT, () -> Attach.open(url(directory)))
                    .hasMessageContaining("run this as that user");
        } finally {
            System.setProperty("user.name", user);
        }
    }

    @Test
    void whenTheOwnerIsKilledItsClientsAreToldAndItsSuccessorCleansUp() throws Exception {
        try (OtherProcess owner = OtherProcess.running(OWNER, directory);
                Space space = Attach.open(url(directory, "autoCreate=true"));
                SpaceSession session = space.openSession()) {
            Path socket = new SocketFile(directory).read();
            session.put("Q", Envelope.text("committed"), Scope.AUTO_COMMIT);
            OtherProcess.prepare(session);
            session.begin();
            session.put("Q", Envelope.text("open"), Scope.LOCAL);
            QueueReader reader = session.openReader("Q", Match.correlationId("never"));
            Background<?> read = Background.blocked(() -> reader.get(Scope.AUTO_COMMIT, QueueReader.FOREVER));

            owner.kill();

            assertRefused(Reason.UNAVAILABLE, read::result);
            assertRefused(Reason.ROLLED_BACK, session::commit);
            assertXaError(XAException.XAER_RMFAIL, () -> session.xaCommit(OtherProcess.PREPARED, false));
            assertThat(session.isUsable()).isFalse();
            assertRefused(Reason.UNAVAILABLE, space::openSession);
            assertThat(socket).exists();
            assertThat(drain(directory)).containsExactly("committed");

            try (OtherProcess successor = OtherProcess.running(OWNER, directory);
                    SpaceSession again = space.openSession()) {
                assertThat(socket.getParent()).doesNotExist();
                again.xaCommit(OtherProcess.PREPARED, false);
                assertThat(drain(again)).containsExactly("prepared");
                successor.finish();
            }
        }
    }

    @Test
    void whenAClientIsKilledItsOpenWorkIsUndoneAndItsPreparedWorkKept() throws Exception {
        put(directory, "taken");
        try (Space space = Space.open(url(directory));
                SpaceSession session = space.openSession();
                OtherProcess tool = OtherProcess.running(BUSY_TOOL, directory)) {
            assertThat(drain(session)).isEmpty();

            tool.kill();

            assertThat(eventually().until(() -> drain(session), texts -> !texts.isEmpty()))
                    .containsExactly("taken");
            session.xaCommit(OtherProcess.PREPARED, false);
            assertThat(drain(session)).containsExactly("prepared");
        }
    }

    @Test
    void anOwnerWaitsForAToolAndAnotherToolThenFindsTheOwner() throws IOException {
        try (OtherProcess tool = OtherProcess.running(TOOL, directory)) {
            assertThat(directory.resolve(SocketFile.NAME)).doesNotExist();
            Background<Space> owner = waiting(() -> Space.open(url(directory)));

            tool.finish();

            try (Space opened = owner.result();
                    Space attached = Attach.open(url(directory))) {
                assertThat(attached).isInstanceOf(RemoteSpace.class);
                assertThat(attached.identity()).isEqualTo(opened.identity());
            }
        }
    }

    @Test
    void aToolWaitsForAnotherEvenIfThatIsKilled() throws IOException {
        try (OtherProcess tool = OtherProcess.running(TOOL, directory)) {
            Background<Space> second = waiting(() -> Attach.open(url(directory)));

            tool.kill();

            try (Space opened = second.result()) {
                assertThat(opened).isNotInstanceOf(RemoteSpace.class);
            }
        }
    }

    @Test
    void aWaitForAToolEndsWithAnErrorThatNamesItOrWithAnInterrupt() throws IOException {
        Duration brief = Duration.ofMillis(50);
        try (OtherProcess tool = OtherProcess.running(TOOL, directory)) {
            String culprit = "a tool in process " + tool.pid();

            assertRefused(Reason.SPACE_IN_USE, () -> DirectoryLock.acquire(directory.toRealPath(), brief))
                    .hasMessageContaining(culprit);
            assertRefused(Reason.SPACE_IN_USE, () -> Attach.open(url(directory), brief))
                    .hasMessageContaining(culprit);
            Background<Space> owner = waiting(() -> Space.open(url(directory)));
            owner.interrupt();
            assertRefused(Reason.INTERRUPTED, owner::result);
        }
    }

    @Test
    void anOwnerThatWaitsForAToolIsAlreadyTheOnlyOwner() throws IOException {
        Space tool = Attach.open(url(directory));
        try (OtherProcess owner = OtherProcess.starting(OWNER, directory)) {
            // Reading the lock file here would drop this process's lock, so another process does it.
            eventually().until(() -> firstLineOfLockFile().equals(Long.toString(owner.pid())));

            assertRefused(Reason.SPACE_IN_USE, () -> Space.open(url(directory)))
                    .hasMessageContaining("process " + owner.pid());
            tool.close();

            owner.awaitOpen();
        } finally {
            tool.close();
        }
    }

    @Test
    void anOwnerInTheToolsOwnClassLoaderSharesItsEngineAndListens() throws IOException {
        try (Space tool = Attach.open(url(directory));
                Space owner = Space.open(url(directory));
                Space remote = RemoteSpace.reach(url(directory))) {
            assertThat(remote.identity()).isEqualTo(owner.identity()).isEqualTo(tool.identity());
        }
    }

    @Test
    void aCopyOfARunningSpaceIsNotTakenForTheOriginal(@TempDir Path copy) throws IOException {
        put(copy, "copy");
        put(directory, "original");
        try (Space original = Space.open(url(directory))) {
            Files.copy(directory.resolve(SocketFile.NAME), copy.resolve(SocketFile.NAME));

            assertThat(drain(copy)).containsExactly("copy");
            Space.open(url(copy)).close();

            try (Space stillListening = RemoteSpace.reach(url(directory))) {
                assertThat(stillListening.identity()).isEqualTo(original.identity());
            }
        }
    }

    @Test
    void aMissingSpaceThatMustExistIsRefused() {
        Path missing = directory.resolve("missing");

        assertRefused(Reason.UNKNOWN_SPACE, () -> Attach.open(url(missing, "mustExist=true")));

        assertThat(missing).doesNotExist();
    }

    private String firstLineOfLockFile() throws IOException {
        Process head =
                new ProcessBuilder("head", "-n1", directory.resolve("lock").toString()).start();
        return new String(head.getInputStream().readAllBytes(), UTF_8).strip();
    }

    /** Starts a call, and returns once it sleeps between tries. */
    private static Background<Space> waiting(Callable<Space> open) {
        AtomicReference<Thread> thread = new AtomicReference<>(Thread.currentThread());
        Thread tester = thread.get();
        Background<Space> call = Background.run(() -> {
            thread.set(Thread.currentThread());
            return open.call();
        });
        eventually()
                .until(() -> thread.get() != tester
                        && Arrays.stream(thread.get().getStackTrace())
                                .anyMatch(frame -> frame.getMethodName().equals("sleep")));
        return call;
    }
}
