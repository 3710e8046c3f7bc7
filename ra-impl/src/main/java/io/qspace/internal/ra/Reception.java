package io.qspace.internal.ra;

import static java.lang.System.Logger.Level.INFO;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.net.TcpListener;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceUrl;
import org.jspecify.annotations.Nullable;

/** Serves an adapter's embedded space over TCP, as its property {@code listen} asks. Its monitor guards its state. */
final class Reception {
    private final SpaceUrl url;
    private final Endpoint endpoint;

    private @Nullable Space hold;
    private @Nullable TcpListener listener;
    private boolean stopped;

    /** Checks the property, and touches nothing. */
    Reception(SpaceUrl url, String address) {
        if (!new FileSpaceProvider().handles(url)) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "The property listen serves an embedded space, and %s is not one; remove it".formatted(url));
        }
        this.url = url;
        try {
            this.endpoint = Endpoint.parse(address.matches("\\d+") ? Endpoint.LOOPBACK + ":" + address : address);
        } catch (QSpaceException e) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT, "The property listen is '" + address + "'; give PORT or HOST:PORT", e);
        }
    }

    /** Harmless when repeated, and after the stop. */
    synchronized void start() {
        if (stopped || listener != null) {
            return;
        }
        if (hold == null) {
            hold = Space.open(url);
        }
        listener = TcpListener.start(endpoint, FileSpaceProvider.guestsOf(hold));
        Adapter.LOG.log(INFO, "Serving %s at qspace://%s".formatted(url, listener.endpoint()));
    }

    synchronized void stop() {
        stopped = true;
        try (Space space = hold) {
            if (listener != null) {
                listener.shutDown();
            }
        }
    }
}
