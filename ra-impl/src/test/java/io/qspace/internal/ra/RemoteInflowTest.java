package io.qspace.internal.ra;

import io.qspace.testing.LoopbackServer;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The same with only the URL changed. */
class RemoteInflowTest extends InflowTest {
    @RegisterExtension
    final LoopbackServer remote = new LoopbackServer();

    @Override
    String urlOf(Path space) {
        return remote.serve(space);
    }
}
