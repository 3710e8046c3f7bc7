package io.qspace.internal.tls;

import static io.qspace.internal.model.TlsAttributes.CERTLABL;
import static io.qspace.internal.model.TlsAttributes.KEYRPWD;
import static io.qspace.internal.model.TlsAttributes.SSLKEYR;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.Definition;
import io.qspace.internal.port.Sessions;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The key repository that a space's attributes name, and the connections that rest on it. Its listeners and channels
 * share one. It knows nothing of Netty. Thread-safe.
 */
final class SpaceKeys {
    private static final Map<Sessions, SpaceKeys> OF_SPACES = Collections.synchronizedMap(new WeakHashMap<>());

    /** A connection that can be asked to justify itself again. */
    interface Secured {
        /** Closes it, and says so, if its other side is no longer trusted. */
        boolean endUnlessTrusted(Trust trust);
    }

    final Set<Secured> connections = ConcurrentHashMap.newKeySet();

    private List<String> settings = List.of();
    private Optional<KeyRepository> repository = Optional.empty();

    private SpaceKeys() {}

    static SpaceKeys of(Sessions space) {
        return OF_SPACES.computeIfAbsent(space, absent -> new SpaceKeys());
    }

    /** With no repository, a space can still dial those whom the JVM trusts. */
    Keys current(Definition space) {
        return repositoryOf(space).map(KeyRepository::current).orElseGet(Keys::ofJvm);
    }

    /** Returns how many connections have been ended. */
    long refresh(Definition space) {
        Trust trust = repositoryOf(space)
                .map(KeyRepository::reload)
                .orElseGet(Keys::ofJvm)
                .trust();
        return List.copyOf(connections).stream()
                .filter(connection -> connection.endUnlessTrusted(trust))
                .count();
    }

    private synchronized Optional<KeyRepository> repositoryOf(Definition space) {
        String path = space.get(SSLKEYR);
        String password = space.get(KEYRPWD);
        String label = space.get(CERTLABL);
        if (!settings.equals(List.of(path, password, label))) {
            repository = path.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new KeyRepository(absolute(path), () -> password, label));
            settings = List.of(path, password, label);
        }
        return repository;
    }

    /** A relative path would depend on where the space's owner happened to be started. */
    private static Path absolute(String path) {
        try {
            if (Path.of(path).isAbsolute()) {
                return Path.of(path);
            }
        } catch (InvalidPathException e) {
            // Refused below.
        }
        throw new QSpaceException(
                Reason.INVALID_ARGUMENT, "SSLKEYR is '" + path + "', which is no absolute path; give one, in quotes");
    }
}
