package io.qspace.internal.net;

import static io.qspace.internal.net.Fixtures.drain;
import static io.qspace.internal.net.Fixtures.eventually;
import static io.qspace.internal.net.Fixtures.put;
import static io.qspace.internal.net.Fixtures.url;
import static io.qspace.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.qspace.api.Match;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.testing.Background;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The socket's life, and who may get at it. */
class ListenerTest {
    @TempDir
    Path directory;

    @TempDir
    Path elsewhere;

    @AfterEach
    void useTheUsualRuntimeDirectory() {
        System.clearProperty(SocketFile.PARENT_PROPERTY);
    }

    @Test
    void onlyTheOwnersUserCanOpenTheSocket() throws IOException {
        Space owner = Space.open(url(directory));
        try (owner) {
            Path socket = new SocketFile(directory).read();

            assertThat(permissions(socket)).isEqualTo("rw-------");
            assertThat(permissions(socket.getParent())).isEqualTo("rwx------");
        }
    }

    @Test
    void theOwnerStopsUnderAWaitingToolAndLeavesNoThreadOrFile() throws IOException {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        Space owner = Space.open(url(directory));
        Path socket = new SocketFile(directory).read();
        put(directory, "kept");
        try (Space space = Attach.open(url(directory));
                SpaceSession session = space.openSession()) {
            QueueReader reader = session.openReader("Q", Match.correlationId("never"));
            Background<?> read = Background.blocked(() -> reader.claim(QueueReader.FOREVER));

            owner.close();

            assertRefused(Reason.UNAVAILABLE, read::result);
        }
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> !before.contains(thread))
                .map(Thread::getName)
                .noneMatch(name -> name.startsWith("qspace") || name.startsWith("globalEventExecutor"));
        assertThat(socket.getParent()).doesNotExist();
        assertThat(directory.resolve(SocketFile.NAME)).doesNotExist();
        assertThat(drain(directory)).containsExactly("kept");
    }

    @Test
    void theOwnerStopsWhileToolsKeepConnecting() throws InterruptedException {
        for (int round = 0; round < 10; round++) {
            Space owner = Space.open(url(directory));
            CountDownLatch connected = new CountDownLatch(5);
            List<Background<Exception>> tools = new ArrayList<>();
            for (int i = 0; i < 3; i++) {
                tools.add(Background.run(() -> connectUntilRefused(connected)));
            }
            connected.await();

            owner.close();

            assertThat(tools).map(Background::result).allSatisfy(refusal -> {
                if (refusal instanceof QSpaceException refused) {
                    assertThat(refused.reason()).isEqualTo(Reason.UNAVAILABLE);
                }
            });
        }
    }

    @Test
    void anOwnerThatServedAToolCanBeUnloaded() throws Exception {
        WeakReference<ClassLoader> loader = serveAToolFromAnotherLoader();
        Displacer.displace();

        eventually().until(() -> {
            System.gc();
            return loader.get() == null;
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"missing", "shared", "long"})
    void anUnfitRuntimeDirectoryIsAWarningAndTheSpaceOpens(String fault) throws IOException {
        Files.setPosixFilePermissions(
                Files.createDirectory(elsewhere.resolve("shared")), PosixFilePermissions.fromString("rwxrwxrwx"));
        Files.createSymbolicLink(elsewhere.resolve("long"), Files.createDirectory(elsewhere.resolve("l".repeat(80))));
        System.setProperty(SocketFile.PARENT_PROPERTY, elsewhere.resolve(fault).toString());
        List<LogRecord> logged = new ArrayList<>();
        Logger logger = Logger.getLogger("io.qspace.internal.embedded.Listeners");
        logger.setFilter(logged::add);

        try (Space owner = Space.open(url(directory));
                SpaceSession session = owner.openSession()) {
            assertThat(session.isUsable()).isTrue();
            assertThat(directory.resolve(SocketFile.NAME)).doesNotExist();
        } finally {
            logger.setFilter(null);
        }

        assertThat(logged).singleElement().satisfies(record -> {
            assertThat(record.getLevel()).isEqualTo(Level.WARNING);
            assertThat(record.getMessage()).contains(SocketFile.PARENT_PROPERTY);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"qspace-open", "qspace-link"})
    void aRuntimeDirectoryThatAnotherUserCouldHaveMadeIsNeitherUsedNorRemoved(String name) throws IOException {
        Path open = Files.createDirectory(elsewhere.resolve("qspace-open"));
        Files.setPosixFilePermissions(open, PosixFilePermissions.fromString("rwxr-xr-x"));
        Files.createSymbolicLink(elsewhere.resolve("qspace-link"), Files.createTempDirectory(elsewhere, "private"));
        Path planted = Files.createFile(elsewhere.resolve(name).resolve(SocketFile.NAME));
        Files.writeString(directory.resolve(SocketFile.NAME), planted + "\n");

        assertThatIOException().isThrownBy(new SocketFile(directory)::read).withMessageContaining(name);
        Space.open(url(directory)).close();

        assertThat(planted).exists();
    }

    @Test
    void aRuntimeDirectoryOfAnotherUserIsNotUsed() throws IOException {
        assumeTrue(Files.getAttribute(directory, "unix:uid").equals(0), "only root can give a directory away");
        Path foreign = Files.createTempDirectory(elsewhere, "qspace-");
        Files.writeString(directory.resolve(SocketFile.NAME), foreign.resolve(SocketFile.NAME) + "\n");
        assertThat(new SocketFile(directory).read()).hasParentRaw(foreign);

        Files.setAttribute(foreign, "unix:uid", 65534);

        assertThatIOException().isThrownBy(new SocketFile(directory)::read).withMessageContaining("not private");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\0\0\0", "/", "relative/qspace-1/socket"})
    void aGarbledFileIsReplaced(String text) throws IOException {
        Files.writeString(directory.resolve(SocketFile.NAME), text);
        put(directory, "while stopped");

        try (Space owner = Space.open(url(directory));
                Space remote = RemoteSpace.reach(url(directory))) {
            assertThat(remote.identity()).isEqualTo(owner.identity());
        }
    }

    private Exception connectUntilRefused(CountDownLatch connected) {
        try {
            while (true) {
                RemoteSpace.reach(url(directory)).close();
                connected.countDown();
            }
        } catch (IOException | QSpaceException e) {
            return e;
        }
    }

    private WeakReference<ClassLoader> serveAToolFromAnotherLoader() throws Exception {
        try (URLClassLoader loader = OtherLoader.create()) {
            AutoCloseable owner = (AutoCloseable) OtherLoader.open(loader, url(directory));
            try (owner) {
                put(directory, "a");
                assertThat(drain(directory)).containsExactly("a");
            }
            return new WeakReference<>(loader);
        }
    }

    private static String permissions(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }
}
