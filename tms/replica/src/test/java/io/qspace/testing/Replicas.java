package io.qspace.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.QSpaceException;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.ReplicaCommand;
import io.qspace.internal.port.ReplicaCommand.MemberRole;
import io.qspace.internal.port.ReplicaCommand.Members;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A replicated space of three {@code qspace serve} processes on loopback. */
public final class Replicas implements AutoCloseable {
    public static final List<String> MEMBERS = List.of("member-a", "member-b", "member-c");

    /** For tests, which start many JVMs on few cores. */
    public static final List<String> SMALL = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx64m");

    /** A follower that is this close to the leader is no longer catching up. */
    private static final int CLOSE_ENTRIES = 50;

    private final Path root;
    private final List<String> java = new ArrayList<>();
    private final Map<String, Endpoint> bound = new HashMap<>();
    private final Map<String, Endpoint> clients = new TreeMap<>();
    private final Map<String, Process> processes = new HashMap<>();
    private final List<String> peers = new ArrayList<>();

    /** Starts the members, which reach each other through a network if one is given. */
    public Replicas(Path root, String jar, List<String> jvmOptions, Optional<Partitions> network) throws IOException {
        this.root = Files.createDirectories(root);
        java.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        java.addAll(jvmOptions);
        java.addAll(List.of("-XX:+ExitOnOutOfMemoryError", "-jar", jar));
        for (String member : MEMBERS) {
            Endpoint own = Partitions.freeAddress();
            bound.put(member, own);
            clients.put(member, Partitions.freeAddress());
            peers.add(member + "="
                    + network.map(cuts -> cuts.relayTo(member, own)).orElse(own));
        }
        for (String member : MEMBERS) {
            start(member);
        }
    }

    /** Returns a URL of all three, to which more options can be added. */
    public String url() {
        return clients.values().stream()
                .map(Endpoint::toString)
                .collect(Collectors.joining(",", "qspace://", "?autoCreate=true"));
    }

    public int portOf(String member) {
        return clients.get(member).port();
    }

    public Path directoryOf(String member) {
        return root.resolve(member);
    }

    public void start(String member) throws IOException {
        List<String> command = new ArrayList<>(java);
        command.addAll(List.of("serve", directoryOf(member).toString(), "--replica", member));
        command.addAll(List.of("--port", String.valueOf(portOf(member))));
        command.addAll(List.of(
                "--peers",
                String.join(",", peers),
                "--replica-bind",
                bound.get(member).toString()));
        processes.put(
                member,
                new ProcessBuilder(command)
                        .redirectErrorStream(true)
                        .redirectOutput(
                                ProcessBuilder.Redirect.appendTo(logOf(member).toFile()))
                        .start());
    }

    /** Sends SIGKILL, and waits until the process is gone. */
    public void kill(String member) {
        processes.remove(member).destroyForcibly().onExit().join();
    }

    /** Sends SIGTERM, and waits until the process is gone. */
    public void terminate(String member) {
        Process process = processes.remove(member);
        process.destroy();
        process.onExit().join();
    }

    /** Sends a signal such as {@code STOP}. */
    public void signal(String member, String signal) throws IOException, InterruptedException {
        String kill = "kill -%s %d".formatted(signal, processes.get(member).pid());
        assertThat(new ProcessBuilder("sh", "-c", kill).start().waitFor()).isZero();
    }

    public String log(String member) throws IOException {
        return new String(Files.readAllBytes(logOf(member)), UTF_8);
    }

    public <R> R administer(Command<R> command) {
        return withLeader(session -> session.administer(command));
    }

    /** Enqueues a message under a key, so that it is there once however often that is tried. */
    public void send(String queue, String key, String text) {
        withLeader(session -> session.put(queue, Envelope.text(text).onlyOnce(key), Scope.AUTO_COMMIT));
    }

    /** Returns the bodies of the messages that are available, and leaves them in place. */
    public List<String> texts(String queue) {
        return withLeader(session -> {
            try (QueueReader reader = session.openReader(queue, Match.any())) {
                return Stream.generate(reader::browse)
                        .takeWhile(Optional::isPresent)
                        .map(message -> message.orElseThrow().text())
                        .toList();
            }
        });
    }

    /** Waits until all three are up to date, and returns the leader. */
    public String awaitWhole() {
        return await().atMost(Duration.ofMinutes(2))
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .until(() -> administer(new ReplicaCommand.DescribeMembers()), Replicas::isWhole)
                .seenBy();
    }

    @Override
    public void close() {
        List.copyOf(processes.keySet()).forEach(this::kill);
    }

    /** Repeats work until one leader has seen it through. A busy machine can cost a leader its place at any time. */
    private <R> R withLeader(Function<SpaceSession, R> work) {
        return await().atMost(Duration.ofMinutes(2))
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .failFast(this::requireAlive)
                .ignoreExceptionsInstanceOf(QSpaceException.class)
                .until(
                        () -> {
                            try (Space space = Space.open(SpaceUrl.parse(url()));
                                    SpaceSession session = space.openSession()) {
                                return work.apply(session);
                            }
                        },
                        Objects::nonNull);
    }

    private static boolean isWhole(Members members) {
        return members.members().stream()
                        .filter(member -> member.role() != MemberRole.SILENT)
                        .filter(member -> member.lag().orElse(Long.MAX_VALUE) < CLOSE_ENTRIES)
                        .count()
                == MEMBERS.size();
    }

    private void requireAlive() throws IOException {
        for (Map.Entry<String, Process> member : processes.entrySet()) {
            if (!member.getValue().isAlive()) {
                throw new AssertionError(member.getKey() + " has ended:\n" + log(member.getKey()));
            }
        }
    }

    private Path logOf(String member) {
        return root.resolve(member + ".log");
    }
}
