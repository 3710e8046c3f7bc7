package io.qspace.internal.server;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.net.Attach;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.internal.server.serve.Server;
import io.qspace.internal.server.web.WebServer;
import io.qspace.internal.server.web.WebSettings;
import java.lang.management.ManagementFactory;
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
        description = {
            "Owns a space until SIGTERM, and runs the services of a configuration.",
            "With only --http, it attaches to a space that has an owner already."
        },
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

    @Mixin
    private HttpOptions http = new HttpOptions();

    @Option(names = "--attach", description = "Serves only --http, and never owns the space, even if it is stopped.")
    private boolean attach;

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
        // A space registers its MBean only where this has been done.
        ManagementFactory.getPlatformMBeanServer();
        Optional<Endpoint> wanted = listening.endpoint(console);
        Optional<WebSettings> web = http.settings(directory, console);
        boolean mustOwn = wanted.isPresent() || replica.areGiven() || config != null || !classpath.isEmpty();
        if (attach && mustOwn) {
            throw console.misuse("--attach serves only HTTP; only the owner takes clients or runs services");
        }
        if (attach) {
            attach(web.orElseThrow(() -> console.misuse("--attach is for the console; add --http PORT")));
        } else if (replica.areGiven()) {
            serveMember(wanted, web);
        } else {
            try {
                own(wanted, web);
            } catch (QSpaceException e) {
                if (e.reason() != Reason.SPACE_IN_USE || mustOwn || web.isEmpty()) {
                    throw e;
                }
                attach(web.get());
            }
        }
        return Program.DONE;
    }

    private void own(Optional<Endpoint> wanted, Optional<WebSettings> web) throws InterruptedException {
        SpaceUrl url = PasswordInput.signOn(SpaceArgument.urlOf(directory), console.surroundings());
        Server server = config == null ? Server.start(url, classpath) : Server.start(url, config, classpath);
        String where = wanted.map(server::listen)
                .map(actual -> " at qspace://" + actual)
                .orElse("");
        Optional<WebServer> site = web.map(settings -> start(settings, server.sessions(), server::close));
        runUntilSignal("Serving space " + server.spaceName() + " in " + directory + where, site, server::close);
    }

    private void attach(WebSettings web) throws InterruptedException {
        WebServer site = WebServer.start(web, Attach.toOwnerOf(SpaceArgument.urlOf(directory)));
        runUntilSignal("Attached to whichever process owns " + directory, Optional.of(site), () -> {});
    }

    private void serveMember(Optional<Endpoint> wanted, Optional<WebSettings> web) {
        if (config != null) {
            throw console.misuse("A member runs no services; serve them from another process, as a further space");
        }
        if (!classpath.isEmpty()) {
            throw console.misuse("A member finds classes only on its JVM's class path; leave out --classpath");
        }
        replica.serve(
                directory,
                wanted,
                member -> web.map(settings -> start(settings, member, member::close))
                        .ifPresent(this::announce));
    }

    private void runUntilSignal(String greeting, Optional<WebServer> site, Runnable release)
            throws InterruptedException {
        CountDownLatch stopped = new CountDownLatch(1);
        Runnable stop = () -> {
            site.ifPresent(WebServer::close);
            release.run();
            console.println("Stopped");
            stopped.countDown();
        };
        Runtime.getRuntime().addShutdownHook(new Thread(stop, "qspace-stop"));
        console.println(greeting);
        site.ifPresent(this::announce);
        stopped.await();
    }

    private void announce(WebServer site) {
        console.println("Console at " + site.url());
    }

    /** Lets go of the space if its console cannot start. */
    private static WebServer start(WebSettings settings, Sessions sessions, Runnable release) {
        try {
            return WebServer.start(settings, sessions);
        } catch (RuntimeException e) {
            release.run();
            throw e;
        }
    }
}
