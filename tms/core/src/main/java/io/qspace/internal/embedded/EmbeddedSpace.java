package io.qspace.internal.embedded;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import java.util.concurrent.atomic.AtomicBoolean;

/** One user's hold on a shared engine, with that user's URL options. */
final class EmbeddedSpace implements Space {
    private final SharedEngine shared;
    private final SpaceUrl url;
    private final boolean asTool;
    private final SpaceIdentity identity;
    private final AtomicBoolean closed = new AtomicBoolean();

    EmbeddedSpace(SharedEngine shared, SpaceUrl url, boolean asTool) {
        this.shared = shared;
        this.url = url;
        this.asTool = asTool;
        this.identity = shared.acquire(url.name(), asTool).identity();
        try {
            FileSpaceProvider.requireName(url, identity);
        } catch (QSpaceException e) {
            shared.release();
            throw e;
        }
    }

    @Override
    public SpaceIdentity identity() {
        return identity;
    }

    @Override
    public SpaceSession openSession() {
        return openSession(url.caller());
    }

    @Override
    public SpaceSession openSession(Caller caller) {
        if (closed.get()) {
            throw new QSpaceException(Reason.CLOSED, "Space " + identity.name() + " was closed; open it again");
        }
        return shared.openSession(caller, url.autoCreate(), asTool);
    }

    Sessions guests() {
        return shared.guests();
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            shared.release();
        }
    }
}
