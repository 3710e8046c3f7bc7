package io.qspace.internal.server;

import io.qspace.internal.net.Endpoint;
import io.qspace.internal.server.web.WebSettings;
import io.qspace.internal.tls.KeyRepository;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** Where a server offers its console, meters and probes. */
@CommandLine.Command
final class HttpOptions {
    @Option(
            names = "--http",
            paramLabel = "PORT",
            description = "Serves the web console, /metrics and /health on this port; 0 picks a free one.")
    private @Nullable Integer port;

    @Option(
            names = "--http-bind",
            paramLabel = "ADDRESS",
            description = "The address for --http. The default is loopback; any other needs a user with a password.")
    private @Nullable String bind;

    @Option(
            names = "--http-host",
            paramLabel = "NAME",
            description = "A host name by which it is reached, such as a proxy's. It may be repeated.")
    private List<String> hostNames = new ArrayList<>();

    @Option(names = "--http-keys", paramLabel = "PATH", description = "Serves HTTPS, with this key repository.")
    private @Nullable Path keys;

    @Option(names = "--http-password-file", paramLabel = "FILE", description = "Holds that repository's password.")
    private @Nullable Path passwordFile;

    Optional<WebSettings> settings(Path directory, Console console) {
        if (port == null) {
            if (!hostNames.isEmpty() || Stream.of(bind, keys, passwordFile).anyMatch(Objects::nonNull)) {
                throw console.misuse("The --http- options are for a port; add --http PORT");
            }
            return Optional.empty();
        }
        for (String name : hostNames) {
            if (!name.matches("[\\w.-]+")) {
                throw console.misuse("'" + name + "' is no host name; give --http-host one with no scheme or port");
            }
        }
        Endpoint endpoint = new Endpoint(bind == null ? Endpoint.LOOPBACK : bind, port);
        return Optional.of(
                new WebSettings(directory.toAbsolutePath().normalize().toString(), endpoint, hostNames, keys(console)));
    }

    private Optional<KeyRepository> keys(Console console) {
        if (keys == null && passwordFile != null) {
            throw console.misuse("--http-password-file is for a key repository; add --http-keys");
        }
        String password = passwordFile == null ? "" : KeyRepository.passwordIn(passwordFile);
        return Optional.ofNullable(keys).map(path -> KeyRepository.at(path, password, ""));
    }
}
