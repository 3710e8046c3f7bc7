package io.qspace.internal.server;

import io.qspace.internal.net.Endpoint;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.internal.server.serve.Server;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "serve",
        description = "Owns a space until SIGTERM, and runs the services of a configuration.",
        footer = "%nExample: qspace serve /var/lib/payments --config payments.properties --classpath 'lib/*'")
final class ServeCommand implements Callable<Integer> {
    @Mixin
    private Console console = new Console();

    @Parameters(index = "0", paramLabel = "DIR", description = "The space's directory. It is created if need be.")
    private Path directory = Path.of("");

    @Mixin
    private ListenOptions listening = new ListenOptions();

    @Mixin
    private ReplicaOptions replica = new ReplicaOptions();

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "A properties file that names services, data sources and further spaces.")
    private @Nullable Path config;

    @Option(
            names = "--classpath",
            paramLabel = "PATH",
            description =
                    "Where the configuration's classes and a cluster's workload exit are: jars, directories and DIR/*.")
    private String classpath = "";

    /** A signal during the start acts as a crash, which is safe, and does not wait for a database that hangs. */
    @Override
    public Integer call() throws InterruptedException {
        Optional<Endpoint> wanted = listening.endpoint(console);
        if (replica.areGiven()) {
            if (config != null) {
                throw console.misuse("A member runs no services; serve them from another process, as a further space");
            }
            if (!classpath.isEmpty()) {
                throw console.misuse("A member finds classes only on its JVM's class path; leave out --classpath");
            }
            replica.serve(directory, wanted);
            return Program.DONE;
        }
        SpaceUrl url = SpaceArgument.urlOf(directory);
        Server server = config == null ? Server.start(url, classpath) : Server.start(url, config, classpath);
        String where = wanted.map(server::listen)
                .map(actual -> " at qspace://" + actual)
                .orElse("");
        CountDownLatch stopped = new CountDownLatch(1);
        Runnable stop = () -> {
            server.close();
            console.println("Stopped");
            stopped.countDown();
        };
        Runtime.getRuntime().addShutdownHook(new Thread(stop, "qspace-stop"));
        console.println("Serving space " + server.spaceName() + " in " + directory + where);
        stopped.await();
        return Program.DONE;
    }
}
