package io.qspace.internal.jms;

import io.qspace.internal.port.SpaceIdentity;
import jakarta.jms.InvalidClientIDException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A client id in use. An embedded space belongs to one JVM, so that is where ids are kept unique. */
record ClientId(SpaceIdentity space, String id) {
    private static final Set<ClientId> IN_USE = ConcurrentHashMap.newKeySet();

    static ClientId claim(SpaceIdentity space, @Nullable String id) throws InvalidClientIDException {
        if (id == null || id.isEmpty()) {
            throw new InvalidClientIDException("The client id is null or empty; give one");
        }
        ClientId claimed = new ClientId(space, id);
        if (!IN_USE.add(claimed)) {
            throw new InvalidClientIDException(
                    "Another connection to space %s has client id '%s'; close it or choose another id"
                            .formatted(space.name(), id));
        }
        return claimed;
    }

    void release() {
        IN_USE.remove(this);
    }
}
