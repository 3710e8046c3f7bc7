package io.qspace.internal.memory;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.SpaceProvider;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.internal.space.Engine;

/** Turns the URL of a {@link MemorySpace} into a hold on it. Its creator decides how long it lasts, and no hold does. */
public final class MemorySpaceProvider implements SpaceProvider {
    @Override
    public boolean handles(SpaceUrl url) {
        return url.location().startsWith(MemorySpace.PREFIX);
    }

    @Override
    public Space open(SpaceUrl url) {
        Engine engine = MemorySpace.at(url);
        FileSpaceProvider.requireName(url, engine.identity());
        return new Space() {
            private volatile boolean closed;

            @Override
            public SpaceIdentity identity() {
                return engine.identity();
            }

            @Override
            public SpaceSession openSession() {
                return openSession(url.caller());
            }

            @Override
            public SpaceSession openSession(Caller caller) {
                if (closed) {
                    throw new QSpaceException(Reason.CLOSED, "The client of " + url + " was closed; open another");
                }
                return engine.openSession(caller, url.autoCreate(), () -> {});
            }

            @Override
            public void close() {
                closed = true;
            }
        };
    }
}
