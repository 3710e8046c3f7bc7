package io.qspace.internal.embedded;

import static io.qspace.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.Reason;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedEngineTest {
    @Test
    void aStoppedEngineIsReopenedByTheNextSessionButNeverAsAnEmptySpace(@TempDir Path parent) throws IOException {
        Path volume = parent.resolve("volume");
        Path unmounted = parent.resolve("unmounted");
        try (Space space = Space.open(SpaceUrl.parse("qspace:file:" + volume + "?autoCreate=true"));
                SpaceSession first = space.openSession()) {
            first.put("Q", Envelope.text("kept"), Scope.AUTO_COMMIT);
            stopEngineUnderItsUsers(volume);
            assertThat(first.isUsable()).isFalse();

            Files.move(volume, unmounted);
            Files.createDirectory(volume);
            assertRefused(Reason.UNKNOWN_SPACE, space::openSession);
            Files.delete(volume);
            Files.move(unmounted, volume);

            try (SpaceSession second = space.openSession()) {
                assertThat(second.administer(new Command.DescribeQueue("Q")).depth())
                        .isOne();
            }
        }
    }

    private static void stopEngineUnderItsUsers(Path directory) throws IOException {
        SharedEngine shared = SharedEngine.of(directory.toRealPath());
        shared.acquire(Optional.empty(), false).close();
        shared.release();
    }
}
