package io.qspace.internal.net;

import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceUrl;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;

class TcpPortTest extends PortContract {
    private final List<TcpListener> listeners = new ArrayList<>();

    @Override
    Space open(SpaceUrl url) {
        TcpListener listener = TcpListener.start(new Endpoint(Endpoint.LOOPBACK, 0), FileSpaceProvider.guestsOf(owner));
        listeners.add(listener);
        String options = url.text().substring(url.text().indexOf('?'));
        Space remote = Space.open(SpaceUrl.parse("qspace://" + listener.endpoint() + options));
        // Nothing connects until it is asked to.
        remote.identity();
        return remote;
    }

    @AfterEach
    void stopListening() {
        listeners.forEach(TcpListener::close);
    }
}
