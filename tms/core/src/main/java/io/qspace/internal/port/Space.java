package io.qspace.internal.port;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.util.ServiceLoader;

/** One user's hold on a space. The space stays open until every hold and every session is closed. Thread-safe. */
public interface Space extends AutoCloseable {
    /** Opens the space at this URL, or shares it if it is open already. */
    static Space open(SpaceUrl url) {
        for (SpaceProvider provider : ServiceLoader.load(SpaceProvider.class, Space.class.getClassLoader())) {
            if (provider.handles(url)) {
                return provider.open(url);
            }
        }
        throw new QSpaceException(
                Reason.INVALID_URL, "Nothing on the class path can open " + url + "; use qspace:file:DIR");
    }

    SpaceIdentity identity();

    /** Opens a session. If the space had stopped after a disk error, it is first reopened and recovered. */
    SpaceSession openSession(Caller caller);

    /** Opens a session for someone who offers no password. */
    default SpaceSession openSession(String user) {
        return openSession(Caller.local(user));
    }

    /** Opens a session for the user who runs this JVM. */
    default SpaceSession openSession() {
        return openSession(Caller.ofThisProcess());
    }

    /** Gives up this hold. Sessions opened through it work on until they are closed. Harmless when repeated. */
    @Override
    void close();
}
