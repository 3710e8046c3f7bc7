package io.qspace.internal.ra;

import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.net.TcpListener;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceUrl;
import org.junit.jupiter.api.AfterEach;

/** Every way to give a password, over TCP. */
class TcpSignOnTest extends SignOnTest {
    private Space space;
    private TcpListener listener;

    @Override
    String reach() {
        space = Space.open(SpaceUrl.parse(url));
        listener = TcpListener.start(new Endpoint(Endpoint.LOOPBACK, 0), FileSpaceProvider.guestsOf(space));
        return "qspace://" + listener.endpoint();
    }

    @AfterEach
    void stopServing() {
        listener.close();
        space.close();
    }
}
