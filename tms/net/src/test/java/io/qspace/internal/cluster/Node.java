package io.qspace.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.mqsc.Report;
import io.qspace.internal.mqsc.ScriptText;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.net.Switchboard;
import io.qspace.internal.net.TcpListener;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.ClusterCommand;
import io.qspace.internal.port.ClusterCommand.ClusterMember;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ListenerCommand;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.jspecify.annotations.Nullable;

/** A space in this JVM. It has a loopback port from its making until {@link #release}, so no call can go astray. */
final class Node {
    final String name;
    final int port;
    private final TcpListener listener;
    private Path directory;
    private volatile @Nullable Space space;
    private @Nullable SpaceSession session;
    private Closeable listing = () -> {};

    Node(String name, Path directory) {
        this.name = name;
        this.directory = directory;
        this.listener = TcpListener.start(new Endpoint(Endpoint.LOOPBACK, 0), new Entrance());
        this.port = listener.endpoint().port();
    }

    static void eventually(ThrowingRunnable assertion) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofMinutes(1))
                .untilAsserted(assertion);
    }

    SpaceUrl url() {
        return SpaceUrl.parse("qspace:file:" + directory + "?name=" + name);
    }

    synchronized Node start() {
        Space started = Space.open(url());
        listing = Switchboard.list(started.identity(), listener.endpoint());
        session = started.openSession();
        space = started;
        return this;
    }

    /** Starts on other files, as a space that was restored or recreated does. */
    Node startIn(Path other) {
        directory = other;
        return start();
    }

    /** Hides the node's own port from its space, which then knows only of its LISTENER objects. */
    Node unlisted() throws IOException {
        listing.close();
        return this;
    }

    /** Starts a LISTENER object on a free port, and returns its address as a CONNAME. */
    String startListener(String listenerName) {
        // Another process may take the port between the probe and the start.
        eventually(() -> mqsc("DEFINE LISTENER(%s) TRPTYPE(TCP) PORT(%d) REPLACE\nSTART LISTENER(%1$s)"
                .formatted(listenerName, freePort())));
        ListenerCommand.ListenerStatus status = session()
                .administer(new ListenerCommand.InquireListeners(listenerName))
                .listeners()
                .get(0);
        return "127.0.0.1(" + status.port() + ")";
    }

    String address() {
        return "'127.0.0.1(" + port + ")'";
    }

    /** Joins a cluster as its scripts do: a receiver, and a sender to each of some full repositories. */
    Node join(String cluster, Node... repositories) {
        mqsc("DEFINE CHANNEL(%s.%s) CHLTYPE(CLUSRCVR) CONNAME(%s) CLUSTER(%1$s) SHORTTMR(1) SHORTRTY(9999)"
                .formatted(cluster, name, address()));
        for (Node repository : repositories) {
            mqsc("DEFINE CHANNEL(%s.%s) CHLTYPE(CLUSSDR) CONNAME(%s) CLUSTER(%1$s) SHORTTMR(1) SHORTRTY(9999)"
                    .formatted(cluster, repository.name, repository.address()));
        }
        return this;
    }

    SpaceSession session() {
        return Objects.requireNonNull(session);
    }

    SpaceSession connect() {
        return Objects.requireNonNull(space).openSession();
    }

    String mqsc(String script) {
        Report report = tryMqsc(script);
        assertThat(report.exitCode()).as(report.text()).isZero();
        return report.text();
    }

    Report tryMqsc(String script) {
        return Report.of(ScriptText.of(script), session());
    }

    void put(String queue, int count) {
        for (int i = 0; i < count; i++) {
            put(queue, Envelope.text("message " + i));
        }
    }

    void put(String queue, Envelope envelope) {
        session().put(queue, envelope, Scope.AUTO_COMMIT);
    }

    Delivery get(String queue) {
        try (QueueReader reader = session().openReader(queue, Match.any())) {
            return reader.get(Scope.AUTO_COMMIT, Duration.ofMinutes(1)).orElseThrow();
        }
    }

    List<Delivery> browse(String queue) {
        try (QueueReader reader = session().openBrowser(queue, Match.any())) {
            return Stream.generate(reader::browse)
                    .takeWhile(Optional::isPresent)
                    .map(Optional::orElseThrow)
                    .toList();
        }
    }

    long depth(String queue) {
        return session().administer(new Command.DescribeQueue(queue)).depth();
    }

    List<ClusterMember> members(String pattern) {
        return session()
                .administer(new ClusterCommand.InquireClusterMembers(pattern))
                .members();
    }

    List<ClusterCommand.ClusterQueue> instances(String queue) {
        return session()
                .administer(new ClusterCommand.InquireClusterQueues(queue))
                .queues();
    }

    List<String> hostsOf(String queue) {
        return instances(queue).stream().map(ClusterCommand.ClusterQueue::space).toList();
    }

    void awaitHosts(String queue, String... hosts) {
        eventually(() -> assertThat(hostsOf(queue)).containsExactly(hosts));
    }

    void awaitMembers(String... names) {
        eventually(
                () -> assertThat(members("*").stream().map(ClusterMember::space).distinct())
                        .containsExactly(names));
    }

    void stop() throws IOException {
        Space stopping = space;
        if (stopping != null) {
            space = null;
            listing.close();
            listener.dropConnections();
            session().close();
            stopping.close();
        }
    }

    void release() {
        listener.close();
    }

    private static int freePort() throws IOException {
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return probe.getLocalPort();
        }
    }

    private final class Entrance implements Sessions {
        @Override
        public SpaceSession open(Caller caller, boolean autoCreate) {
            return serving().open(caller, autoCreate);
        }

        /** Waits for a start that is under way. */
        @Override
        public Sessions serving() {
            synchronized (Node.this) {
                return FileSpaceProvider.guestsOf(Optional.ofNullable(space)
                                .orElseThrow(() -> new QSpaceException(Reason.UNAVAILABLE, name + " is down")))
                        .serving();
            }
        }
    }
}
