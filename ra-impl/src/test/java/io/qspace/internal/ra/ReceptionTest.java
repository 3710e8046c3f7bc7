package io.qspace.internal.ra;

import static io.qspace.internal.ra.AdapterFixture.connect;
import static io.qspace.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.qspace.api.Envelope;
import io.qspace.api.Queues;
import io.qspace.api.Reason;
import io.qspace.ra.QSpaceResourceAdapter;
import jakarta.resource.ResourceException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReceptionTest {
    private final Server server = new Server();

    @TempDir
    Path directory;

    @AfterEach
    void undeploy() {
        server.close();
    }

    @Test
    void anEmbeddedSpaceIsServedOnceItsPortIsFreeAndUntilTheAdapterStops() throws Exception {
        String embedded = "qspace:file:" + directory;
        String remote;
        Adapter adapter;
        try (ServerSocket rival = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            remote = "qspace://127.0.0.1:" + rival.getLocalPort() + "?autoCreate=true";
            adapter = start(embedded, String.valueOf(rival.getLocalPort()));
        }

        try (Queues client = await().atMost(Server.WAIT).ignoreExceptions().until(() -> connect(remote), any -> true);
                Queues inside = connect(embedded)) {
            client.enqueue("Q", Envelope.text("a"));
            assertThat(inside.dequeue("Q").orElseThrow().text()).isEqualTo("a");
        }

        adapter.stop();
        assertRefused(Reason.UNAVAILABLE, () -> connect(remote));
    }

    @Test
    void aMistakeFailsTheDeployment() {
        assertThatThrownBy(() -> start("qspace:file:" + directory, "everywhere"))
                .hasMessageContaining("give PORT or HOST:PORT");
        assertThatThrownBy(() -> start("qspace://127.0.0.1:1", "1414")).hasMessageContaining("an embedded space");
    }

    private Adapter start(String url, String listen) throws ResourceException {
        var adapter = new QSpaceResourceAdapter();
        adapter.setUrl(url);
        adapter.setListen(listen);
        return server.start(adapter);
    }
}
