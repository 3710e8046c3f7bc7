package io.qspace.jms;

import io.qspace.testing.LoopbackServer;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The same with only the URL changed. */
class RemoteXaTest extends XaTest {
    @RegisterExtension
    final LoopbackServer remote = new LoopbackServer();

    @Override
    String urlOf(Path space) {
        return remote.serve(space);
    }
}
