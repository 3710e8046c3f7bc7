package io.qspace.internal.ra;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.Queues;
import io.qspace.testing.FaultyProxy;
import io.qspace.testing.FaultyProxy.Direction;
import io.qspace.testing.LoopbackServer;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The network drops everything, and closes nothing. */
class SilentLinkTest extends ListenerFixture {
    @RegisterExtension
    final LoopbackServer remote = new LoopbackServer();

    @Override
    String urlOf(Path space) {
        return remote.serve(space) + "?heartbeat=0.5";
    }

    @Test
    void anActivationDialsAgainAndReceives() throws Exception {
        listen("Destination=IN");
        outside.enqueue("IN", Envelope.text("before"));
        assertThat(nextText()).isEqualTo("before");
        Server.await(() -> outside.depth("IN") == 0);
        FaultyProxy proxy = remote.proxy();

        proxy.stall(Direction.values());
        // Several attempts, since one might be a second worker's first.
        int links = proxy.openLinks();
        Server.await(() -> proxy.openLinks() > links + 1);
        proxy.heal();

        try (Queues fresh = connect(url)) {
            fresh.enqueue("IN", Envelope.text("after"));
        }
        assertThat(nextText()).isEqualTo("after");
    }
}
