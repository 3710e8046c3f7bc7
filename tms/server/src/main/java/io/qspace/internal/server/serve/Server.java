package io.qspace.internal.server.serve;

import io.qspace.api.QSpaceException;
import io.qspace.coordinator.Coordinator;
import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.net.TcpListener;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceUrl;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The ownership of a space and, if one is configured, a running coordinator. */
public final class Server implements AutoCloseable {
    private final Space space;
    private final @Nullable Coordinator coordinator;
    private @Nullable TcpListener listener;

    private Server(Space space, @Nullable Coordinator coordinator) {
        this.space = space;
        this.coordinator = coordinator;
    }

    public static Server start(SpaceUrl url) {
        return new Server(Space.open(url), null);
    }

    /** A mistake in the configuration is found before the space is touched. */
    public static Server start(SpaceUrl url, Path configFile, String classpath) {
        ConfigFile config = new ConfigFile(configFile);
        Secrets secrets = new Secrets(config.untaken());
        secrets.keepOutOfTheLog();
        ClassLoader original = Thread.currentThread().getContextClassLoader();
        try {
            UserClasses classes = new UserClasses(classpath);
            Thread.currentThread().setContextClassLoader(classes.loader());
            return start(url, new Deployment(url, config, classes));
        } catch (QSpaceException e) {
            // Without its causes, which cannot be blanked.
            throw new QSpaceException(e.reason(), secrets.blank(String.valueOf(e.getMessage())));
        } finally {
            Thread.currentThread().setContextClassLoader(original);
        }
    }

    /** Opens the space itself, since a coordinator would wait for one that is in use. */
    private static Server start(SpaceUrl url, Deployment deployment) {
        Space space = Space.open(url);
        try {
            return new Server(space, deployment.start());
        } catch (RuntimeException | Error e) {
            space.close();
            throw e;
        }
    }

    public String spaceName() {
        return space.identity().name();
    }

    /** Serves the space over TCP, and returns the address with the port that was chosen. A failure closes the server. */
    public Endpoint listen(Endpoint wanted) {
        try {
            listener = TcpListener.start(wanted, FileSpaceProvider.guestsOf(space));
            return listener.endpoint();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public void close() {
        try (space) {
            if (listener != null) {
                listener.close();
            }
            if (coordinator != null) {
                coordinator.close();
            }
        }
    }
}
