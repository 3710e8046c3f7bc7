package io.qspace.internal.net;

import static io.qspace.internal.net.Fixtures.drain;
import static io.qspace.internal.net.Fixtures.url;
import static io.qspace.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.Reason;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One directory has one engine, however it is asked for. */
class OwnershipTest {
    @TempDir
    Path directory;

    @Test
    void aSecondClassLoaderIsRefusedAndTheFirstKeepsItsLock() throws Exception {
        try (Space first = Space.open(url(directory));
                URLClassLoader second = OtherLoader.create()) {
            assertThat(OtherLoader.open(second, url(directory)))
                    .asString()
                    .startsWith("SPACE_IN_USE")
                    .contains("another copy of QSpace in this JVM");

            try (OtherProcess rival = OtherProcess.starting(OtherProcess.Role.OWNER, directory)) {
                assertThat(rival.firstWords())
                        .startsWith("SPACE_IN_USE")
                        .contains("process " + ProcessHandle.current().pid());
            }
            first.openSession().close();
        }
    }

    @Test
    void pathsThroughSymbolicLinksShareOneEngine(@TempDir Path links) throws IOException {
        Path link = Files.createSymbolicLink(links.resolve("link"), directory);
        try (Space direct = Space.open(url(directory, "autoCreate=true"));
                Space linked = Space.open(url(link));
                Space remote = RemoteSpace.reach(url(link));
                SpaceSession sender = direct.openSession();
                SpaceSession receiver = linked.openSession()) {
            sender.put("Q", Envelope.text("in memory").nonPersistent(), Scope.AUTO_COMMIT);

            assertThat(drain(receiver)).containsExactly("in memory");
            assertThat(remote.identity()).isEqualTo(direct.identity());
        }
    }

    @Test
    void aSpaceThatMustExistIsNeverCreated() {
        assertRefused(Reason.UNKNOWN_SPACE, () -> Space.open(url(directory, "mustExist=true")));
        assertThat(directory).isEmptyDirectory();

        Space.open(url(directory)).close();

        Space.open(url(directory, "mustExist=true")).close();
    }

    @Test
    void aSpaceKeepsItsNameAndAWrongOneLeavesItClosed() {
        Space.open(url(directory, "name=BANK")).close();

        assertRefused(Reason.INVALID_URL, () -> Space.open(url(directory, "name=SHOP")))
                .hasMessageContaining("BANK");

        assertThat(directory.resolve(SocketFile.NAME)).doesNotExist();
        try (Space space = Space.open(url(directory))) {
            assertThat(space.identity().name()).isEqualTo("BANK");
        }
    }

    @Test
    void aFailedOpenLeavesTheDirectoryFree() throws IOException {
        Fixtures.put(directory, "kept");
        Path checkpoint = directory.resolve("checkpoint");
        byte[] whole = Files.readAllBytes(checkpoint);
        Files.write(checkpoint, new byte[whole.length]);
        assertRefused(Reason.DAMAGED, () -> Space.open(url(directory)));

        Files.write(checkpoint, whole);

        try (OtherProcess owner = OtherProcess.running(OtherProcess.Role.OWNER, directory)) {
            assertThat(drain(directory)).containsExactly("kept");
            owner.finish();
        }
    }
}
