package io.qspace.internal.server.serve;

import io.qspace.api.QSpaceException;
import io.qspace.coordinator.Coordinator;
import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.net.TcpListener;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceUrl;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The ownership of a space and, if one is configured, a running coordinator. */
public final class Server implements AutoCloseable {
    private final Space space;
    private final @Nullable Coordinator coordinator;
    private final UserClasses classes;
    private @Nullable TcpListener listener;

    private Server(Space space, @Nullable Coordinator coordinator, UserClasses classes) {
        this.space = space;
        this.coordinator = coordinator;
        this.classes = classes;
    }

    public static Server start(SpaceUrl url, String classpath) {
        return with(classpath, classes -> new Server(Space.open(url), null, classes));
    }

    /** A mistake in the configuration is found before the space is touched. */
    public static Server start(SpaceUrl url, Path configFile, String classpath) {
        ConfigFile config = new ConfigFile(configFile);
        Secrets secrets = new Secrets(config.untaken());
        secrets.keepOutOfTheLog();
        try {
            return with(classpath, classes -> start(url, new Deployment(url, config, classes), classes));
        } catch (QSpaceException e) {
            // Without its causes, which cannot be blanked.
            throw new QSpaceException(e.reason(), secrets.blank(String.valueOf(e.getMessage())));
        }
    }

    /** A space looks for its workload exit with the context class loader of whoever opened it. */
    private static Server with(String classpath, Function<UserClasses, Server> starter) {
        UserClasses classes = new UserClasses(classpath);
        ClassLoader original = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(classes.loader());
        try {
            return starter.apply(classes);
        } finally {
            Thread.currentThread().setContextClassLoader(original);
        }
    }

    /** Opens the space itself, since a coordinator would wait for one that is in use. */
    private static Server start(SpaceUrl url, Deployment deployment, UserClasses classes) {
        Space space = Space.open(url);
        try {
            return new Server(space, deployment.start(), classes);
        } catch (RuntimeException | Error e) {
            space.close();
            throw e;
        }
    }

    public String spaceName() {
        return space.identity().name();
    }

    public Sessions sessions() {
        return FileSpaceProvider.guestsOf(space);
    }

    /** Serves the space over TCP, and returns the address with the port that was chosen. A failure closes the server. */
    public Endpoint listen(Endpoint wanted) {
        try {
            listener = TcpListener.start(wanted, sessions());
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
                listener.shutDown();
            }
            if (coordinator != null) {
                coordinator.close();
            }
        } finally {
            // The space holds their loader only weakly.
            Reference.reachabilityFence(classes);
        }
    }
}
