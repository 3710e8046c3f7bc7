package io.qspace.internal.channel;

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
import io.qspace.internal.net.TcpListener;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.ChannelCommand;
import io.qspace.internal.port.ChannelStatus;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;

/** A running space with a loopback port, which it keeps through restarts. */
final class Site implements AutoCloseable {
    final String name;
    SpaceSession session;
    private final TcpListener listener;
    private Path directory;
    private volatile Space space;

    Site(Path parent, String name) {
        this.name = name;
        listener = TcpListener.start(new Endpoint(Endpoint.LOOPBACK, 0), new Sessions() {
            @Override
            public SpaceSession open(Caller caller, boolean autoCreate) {
                return serving().open(caller, autoCreate);
            }

            @Override
            public Sessions serving() {
                return FileSpaceProvider.guestsOf(running()).serving();
            }
        });
        startIn(parent.resolve(name));
    }

    static ConditionFactory soon() {
        return await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(10));
    }

    Endpoint endpoint() {
        return listener.endpoint();
    }

    Path directory() {
        return directory;
    }

    /** Returns the attributes with which a channel calls this space, and soon tries again. */
    String called() {
        return calledAt(endpoint());
    }

    static String calledAt(Endpoint endpoint) {
        return " CONNAME('%s') SHORTTMR(0) SHORTRTY(999999) ".formatted(endpoint.toConnectionName());
    }

    /** Starts a channel to another space, from a transmission queue of that space's name. */
    void linkTo(Site other) {
        String channel = name + ".TO." + other.name;
        other.mqsc("DEFINE CHANNEL(%s) CHLTYPE(RCVR)".formatted(channel));
        mqsc("""
                DEFINE QLOCAL(%s) USAGE(XMITQ)
                DEFINE CHANNEL(%s) CHLTYPE(SDR) XMITQ(%1$s) %s
                START CHANNEL(%2$s)
                """.formatted(other.name, channel, other.called()));
    }

    void startIn(Path other) {
        directory = other;
        space = Space.open(SpaceUrl.parse("qspace:file:" + other + "?name=" + name));
        session = space.openSession();
    }

    void stop() {
        Space stopping = space;
        if (stopping != null) {
            space = null;
            listener.dropConnections();
            session.close();
            stopping.close();
        }
    }

    void restart() {
        stop();
        startIn(directory);
    }

    /** Closes the space with its links still up, as they are when it listens by a LISTENER object. */
    void restartWithLinksUp() {
        Space stopping = running();
        space = null;
        session.close();
        stopping.close();
        listener.dropConnections();
        startIn(directory);
    }

    /** Copies the space's files while it is stopped, as an operator might, and starts it again. */
    Path copyTo(Path copy) throws IOException {
        stop();
        Files.createDirectories(copy);
        try (Stream<Path> files = Files.list(directory)) {
            for (Path file : files.toList()) {
                Files.copy(file, copy.resolve(file.getFileName()));
            }
        }
        startIn(directory);
        return copy;
    }

    String mqsc(String script) {
        Report report = Report.of(ScriptText.of(script), session);
        assertThat(report.exitCode()).as(report.text()).isZero();
        return report.text();
    }

    String refused(String script) {
        Report report = Report.of(ScriptText.of(script), session);
        assertThat(report.exitCode()).as(report.text()).isEqualTo(10);
        return report.text();
    }

    /** Commits the messages together. */
    void put(String queue, String... texts) {
        session.begin();
        Stream.of(texts).forEach(text -> session.put(queue, Envelope.text(text), Scope.LOCAL));
        session.commit();
    }

    Delivery take(String queue) {
        try (QueueReader reader = session.openReader(queue, Match.any())) {
            return reader.get(Scope.AUTO_COMMIT, Duration.ofMinutes(1)).orElseThrow();
        }
    }

    List<Delivery> browse(String queue) {
        try (QueueReader reader = session.openBrowser(queue, Match.any())) {
            return Stream.generate(reader::browse)
                    .takeWhile(Optional::isPresent)
                    .map(Optional::orElseThrow)
                    .toList();
        }
    }

    List<String> texts(String queue) {
        return browse(queue).stream().map(Delivery::text).toList();
    }

    void awaitTexts(String queue, String... texts) {
        soon().untilAsserted(() -> assertThat(texts(queue)).containsExactly(texts));
    }

    List<ChannelStatus> statuses(String channel) {
        return session.administer(new ChannelCommand.InquireChannels(channel)).channels();
    }

    ChannelStatus awaitStatus(String channel, Predicate<ChannelStatus> test) {
        return soon().until(() -> statuses(channel), all -> all.size() == 1 && test.test(all.get(0)))
                .get(0);
    }

    ChannelStatus awaitState(String channel, ChannelStatus.State state) {
        return awaitStatus(channel, status -> status.state() == state);
    }

    String awaitError(String channel, String part) {
        return awaitStatus(channel, status -> status.lastError().contains(part)).lastError();
    }

    @Override
    public void close() {
        stop();
        listener.close();
    }

    private Space running() {
        Space running = space;
        if (running == null) {
            throw new QSpaceException(Reason.UNAVAILABLE, "Space " + name + " is down");
        }
        return running;
    }
}
