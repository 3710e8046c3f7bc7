package io.qspace.internal.server;

import io.qspace.internal.net.Endpoint;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** Where a server takes clients and channels. */
@CommandLine.Command
final class ListenOptions {
    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "Takes clients and channels on this TCP port; 0 picks a free one.")
    private @Nullable Integer port;

    @Option(
            names = "--bind",
            paramLabel = "ADDRESS",
            description = "The address for --port. The default is loopback; any other needs a user with a password.")
    private @Nullable String bind;

    Optional<Endpoint> endpoint(Console console) {
        if (port == null && bind != null) {
            throw console.misuse("--bind is the address of a port; add --port PORT");
        }
        return Optional.ofNullable(port).map(number -> new Endpoint(bind == null ? Endpoint.LOOPBACK : bind, number));
    }
}
