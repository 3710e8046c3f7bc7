package io.qspace.internal.server.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.mqsc.Report;
import io.qspace.internal.mqsc.ScriptText;
import io.qspace.internal.net.Attach;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.net.TcpListener;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.awaitility.core.ConditionFactory;

/** A space that this JVM owns, and the servers that a test puts before it. */
final class Site implements AutoCloseable {
    static final Endpoint ANY_PORT = new Endpoint(Endpoint.LOOPBACK, 0);

    final Path directory;
    SpaceSession session;

    private final SpaceUrl url;
    private final List<Runnable> servers = new ArrayList<>();
    private Space space;

    /** How a server gets at the space. */
    enum Way {
        OWNING,
        ATTACHED
    }

    Site(Path parent, String name) {
        directory = parent.resolve(name);
        url = SpaceUrl.parse("qspace:file:" + directory);
        start();
        mqsc("ALTER AUTHINFO(SYSTEM.DEFAULT.AUTHINFO.IDPWOS) AUTHTYPE(IDPWOS) FAILDLAY(0)");
    }

    static ConditionFactory soon() {
        return await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .atMost(Duration.ofMinutes(1));
    }

    static WebSettings settings(String... hostNames) {
        return new WebSettings("DIR", ANY_PORT, List.of(hostNames), Optional.empty());
    }

    void start() {
        space = Space.open(url);
        session = space.openSession();
    }

    void stop() {
        session.close();
        space.close();
    }

    Sessions sessions(Way way) {
        return way == Way.OWNING ? FileSpaceProvider.guestsOf(space) : Attach.toOwnerOf(url);
    }

    Client serve(Way way, String... hostNames) {
        WebServer server = WebServer.start(settings(hostNames), sessions(way));
        servers.add(server::close);
        return new Client(server.url());
    }

    /** Takes channels, and returns the CONNAME for them. */
    String listen() {
        TcpListener listener = TcpListener.start(ANY_PORT, sessions(Way.OWNING));
        servers.add(listener::close);
        return listener.endpoint().toConnectionName();
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    String mqsc(String script, Object... arguments) {
        Report report = Report.of(ScriptText.of(script.formatted(arguments)), session);
        assertThat(report.exitCode()).as(report.text()).isZero();
        return report.text();
    }

    void put(String queue, Envelope message) {
        session.put(queue, message, Scope.AUTO_COMMIT);
    }

    void put(String queue, String... texts) {
        Stream.of(texts).forEach(text -> put(queue, Envelope.text(text)));
    }

    /** Fails one delivery from a queue. */
    void fail(String queue, String cause) {
        try (QueueReader reader = session.openReader(queue, Match.any())) {
            session.begin();
            assertThat(reader.get(Scope.LOCAL, Duration.ZERO)).isPresent();
            reader.fail(cause);
            session.rollback();
        }
    }

    /** Leaves a branch in doubt that would put one message on a queue. */
    void prepare(BranchId branch, String queue, String text) throws XAException {
        session.xaStart(branch, XAResource.TMNOFLAGS, Duration.ofMinutes(5));
        session.put(queue, Envelope.text(text), Scope.BRANCH);
        session.xaEnd(branch, XAResource.TMSUCCESS);
        session.xaPrepare(branch);
    }

    List<String> texts(String queue) {
        return browse(queue).stream().map(Delivery::text).toList();
    }

    /** Returns each entry as who did what. */
    List<String> audit() {
        return browse(Command.AUDIT_QUEUE).stream()
                .map(entry -> entry.sender() + ": " + entry.text())
                .toList();
    }

    @Override
    public void close() {
        servers.forEach(Runnable::run);
        stop();
    }

    private List<Delivery> browse(String queue) {
        try (QueueReader reader = session.openBrowser(queue, Match.any())) {
            return Stream.generate(reader::browse)
                    .takeWhile(Optional::isPresent)
                    .map(Optional::orElseThrow)
                    .toList();
        }
    }
}
