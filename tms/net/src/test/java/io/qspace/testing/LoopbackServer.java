package io.qspace.testing;

import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.net.TcpListener;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceUrl;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Serves a directory's space for the length of a test, behind a proxy whose address outlasts restarts. */
public final class LoopbackServer implements AfterEachCallback {
    private Path directory;
    private Space space;
    private TcpListener listener;
    private FaultyProxy proxy;

    /** Starts or restarts the server, and returns its URL. */
    public String serve(Path served) {
        directory = served;
        stop();
        start();
        return "qspace://" + proxy.endpoint();
    }

    public FaultyProxy proxy() {
        return proxy;
    }

    public void start() {
        space = Space.open(SpaceUrl.parse("qspace:file:" + directory));
        listener = TcpListener.start(new Endpoint(Endpoint.LOOPBACK, 0), FileSpaceProvider.guestsOf(space));
        proxy = proxy != null ? proxy : FaultyProxy.to(listener.endpoint().port());
        proxy.redirect(listener.endpoint().port());
        proxy.heal();
    }

    public void stop() {
        if (space != null) {
            proxy.refuse();
            listener.close();
            space.close();
        }
    }

    @Override
    public void afterEach(ExtensionContext context) {
        stop();
        proxy.close();
    }
}
