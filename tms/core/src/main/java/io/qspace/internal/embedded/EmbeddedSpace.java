package io.qspace.internal.embedded;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import java.util.concurrent.atomic.AtomicBoolean;

/** One user's hold on a shared engine, with that user's URL options. */
final class EmbeddedSpace implements Space {
    private final SharedEngine shared;
    private final SpaceUrl url;
    private final SpaceIdentity identity;
    private final AtomicBoolean closed = new AtomicBoolean();

    EmbeddedSpace(SharedEngine shared, SpaceUrl url) {
        this.shared = shared;
        this.url = url;
        this.identity = shared.acquire(url.name()).identity();
        if (!url.name().orElse(identity.name()).equals(identity.name())) {
            shared.release();
            throw new QSpaceException(
                    Reason.INVALID_URL,
                    "Cannot use URL '%s': the space there is named %s; mend the name or the directory"
                            .formatted(url, identity.name()));
        }
    }

    @Override
    public SpaceIdentity identity() {
        return identity;
    }

    @Override
    public SpaceSession openSession(String principal) {
        if (closed.get()) {
            throw new QSpaceException(Reason.CLOSED, "Space " + identity.name() + " was closed; open it again");
        }
        return shared.openSession(principal, url.autoCreate());
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            shared.release();
        }
    }
}
