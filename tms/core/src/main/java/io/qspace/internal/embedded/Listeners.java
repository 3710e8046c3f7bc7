package io.qspace.internal.embedded;

import static java.lang.System.Logger.Level.WARNING;

import io.qspace.internal.port.Sessions;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** Starts the listener on the class path, if there is one. A space works without it, so no failure gets out. */
final class Listeners {
    private static final System.Logger LOG = System.getLogger(Listeners.class.getName());

    private Listeners() {}

    static Closeable start(Path directory, Sessions sessions) {
        try {
            Optional<SpaceListener> listener = ServiceLoader.load(SpaceListener.class, Listeners.class.getClassLoader())
                    .findFirst();
            if (listener.isPresent()) {
                return listener.get().listen(directory, sessions);
            }
        } catch (IOException | RuntimeException | LinkageError | ServiceConfigurationError e) {
            LOG.log(
                    WARNING,
                    "The space in %s is open, but tools cannot reach it until it is restarted: %s"
                            .formatted(directory, e));
        }
        return () -> {};
    }
}
