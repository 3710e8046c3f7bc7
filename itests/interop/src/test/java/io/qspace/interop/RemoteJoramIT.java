package io.qspace.interop;

import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.net.TcpListener;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** The same suite over TCP. */
class RemoteJoramIT extends JoramIT {
    private static TcpListener listener;

    @BeforeAll
    static void serve() {
        listener = TcpListener.start(new Endpoint(Endpoint.LOOPBACK, 0), FileSpaceProvider.guestsOf(keptOpen));
        JoramAdmin.url = "qspace://" + listener.endpoint();
    }

    @AfterAll
    static void stopServing() {
        listener.close();
    }
}
