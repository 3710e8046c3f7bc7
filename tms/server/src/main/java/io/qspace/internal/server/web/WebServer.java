package io.qspace.internal.server.web;

import static java.lang.System.Logger.Level.DEBUG;
import static java.lang.System.Logger.Level.WARNING;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.port.Measure;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.thread.Daemons;
import io.qspace.internal.tls.KeyRepository;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;

/** Serves the console, the meters and the probes of one space. It holds nothing of the space, so it can outlive it. */
public final class WebServer implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(WebServer.class.getName());

    private static final int MOST_REQUESTS_AT_ONCE = 128;

    /** The JDK's server otherwise lets a client that stalls keep a thread for ever. Times are in seconds. */
    private static final Map<String, String> LIMITS = Map.of(
            "sun.net.httpserver.maxReqTime", "60",
            "sun.net.httpserver.maxRspTime", "600",
            "jdk.httpserver.maxConnections", "1024",
            "sun.net.httpserver.nodelay", "true");

    private final HttpServer http;
    private final String url;
    private final History history = new History();
    private final SignIns signIns = new SignIns(InstantSource.system());
    private final Reception reception;
    private final ExecutorService requests = new ThreadPoolExecutor(
            0,
            MOST_REQUESTS_AT_ONCE,
            1,
            TimeUnit.MINUTES,
            new SynchronousQueue<>(),
            task -> Daemons.create("qspace-http", task));
    private final ScheduledExecutorService sampler =
            Executors.newSingleThreadScheduledExecutor(task -> Daemons.create("qspace-sampler", task));

    @SuppressWarnings("FutureReturnValueIgnored") // A sample handles its own failure.
    private WebServer(WebSettings settings, Sessions sessions) throws IOException, GeneralSecurityException {
        Endpoint wanted = settings.endpoint();
        InetAddress address = InetAddress.getByName(wanted.host());
        boolean exposed = !address.isLoopbackAddress() || !settings.hostNames().isEmpty();
        reception = new Reception(sessions, signIns, exposed);
        if (exposed && reception.lacksUsers()) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "Cannot serve HTTP to other machines, because no user has a password; add one with qspace user");
        }
        if (!address.isLoopbackAddress() && settings.keys().isEmpty()) {
            LOG.log(WARNING, "Passwords and messages will cross the network in the clear; add --http-keys");
        }
        http = bind(new InetSocketAddress(address, wanted.port()), settings.keys());
        url = (settings.keys().isPresent() ? "https://" : "http://")
                + new Endpoint(wanted.host(), http.getAddress().getPort()) + "/";
        Origins origins = new Origins(settings, address.isLoopbackAddress());
        http.createContext("/", new Routes(origins, reception, history, settings.location()));
        http.setExecutor(requests);
        http.start();
        sampler.scheduleWithFixedDelay(this::sample, 0, History.STEP.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Listens at once. Port 0 is any free one. */
    public static WebServer start(WebSettings settings, Sessions sessions) {
        LIMITS.forEach(System.getProperties()::putIfAbsent);
        try {
            return new WebServer(settings, sessions);
        } catch (IOException | GeneralSecurityException e) {
            throw new QSpaceException(
                    Reason.UNAVAILABLE,
                    "Cannot serve HTTP on %s: %s; free the port or choose another address"
                            .formatted(settings.endpoint(), e.getMessage()),
                    e);
        }
    }

    /** Returns the console's address, with the port that was chosen. */
    public String url() {
        return url;
    }

    @Override
    public void close() {
        sampler.shutdown();
        http.stop(0);
        requests.shutdown();
    }

    private void sample() {
        signIns.forgetEnded();
        try {
            reception.ask(session -> session.administer(new Measure())).ifPresent(history::record);
        } catch (RuntimeException e) {
            LOG.log(e instanceof QSpaceException ? DEBUG : WARNING, "The charts miss a step", e);
        }
    }

    private static HttpServer bind(InetSocketAddress address, Optional<KeyRepository> keys)
            throws IOException, GeneralSecurityException {
        if (keys.isEmpty()) {
            return HttpServer.create(address, 0);
        }
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(new KeyManager[] {keys.get().keyManager()}, null, null);
        HttpsServer server = HttpsServer.create(address, 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        return server;
    }
}
