package io.qspace.internal.replica;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ReplicaCommand;
import io.qspace.internal.port.ReplicaCommand.Members;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.tls.KeyRepository;
import io.qspace.testing.Background;
import io.qspace.testing.Partitions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.ratis.server.RaftServer;
import org.assertj.core.util.introspection.FieldSupport;
import org.awaitility.core.ConditionFactory;

/** The members of one space, all in this JVM, with real files and real Ratis on loopback. */
final class Group implements AutoCloseable {
    static final String A = "member-a";
    static final String B = "member-b";
    static final String C = "member-c";
    static final String D = "member-d";
    static final String E = "member-e";
    static final int SEGMENT_BYTES = 256 * 1024;

    final Partitions network = new Partitions();

    private final Path root;
    private final Map<String, Endpoint> bound = new HashMap<>();
    private final Map<String, Endpoint> clients = new TreeMap<>();
    private final Map<String, Peer> peers = new TreeMap<>();
    private final Map<String, Member> running = new TreeMap<>();

    Group(Path root, String... members) {
        this.root = root;
        Stream.of(members).forEach(this::name);
    }

    static ConditionFactory eventually() {
        return await().atMost(Duration.ofMinutes(1))
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20));
    }

    /** Adds a member to the peers of those that start from now on. */
    void name(String member) {
        bound.put(member, Partitions.freeAddress());
        clients.put(member, Partitions.freeAddress());
        peers.put(member, new Peer(member, network.relayTo(member, bound.get(member))));
    }

    Path directoryOf(String member) {
        return root.resolve(member);
    }

    Endpoint clientAddressOf(String member) {
        return clients.get(member);
    }

    String url() {
        return clients.values().stream().map(Endpoint::toString).collect(joining(",", "qspace://", ""));
    }

    String connectionName() {
        return clients.values().stream().map(Endpoint::toConnectionName).collect(joining(","));
    }

    Group startAll() {
        peers.keySet().forEach(this::start);
        return this;
    }

    Member start(String member) {
        return start(member, Optional.empty());
    }

    Member start(String member, Optional<KeyRepository> keys) {
        running.put(member, new Member(settings(member, directoryOf(member), keys)));
        return member(member);
    }

    MemberSettings settings(String member, Path directory, Optional<KeyRepository> keys) {
        return new MemberSettings(
                directory,
                member,
                List.copyOf(peers.values()),
                Optional.of(bound.get(member)),
                Optional.of(clients.get(member)),
                keys,
                SEGMENT_BYTES);
    }

    Member member(String member) {
        return running.get(member);
    }

    void stop(String member) {
        running.remove(member).close();
    }

    /** Waits for a member that takes a session and whose lead a majority confirms. */
    SpaceSession session() {
        return eventually().until(this::trySession, Optional::isPresent).orElseThrow();
    }

    Members members() {
        try (SpaceSession session = session()) {
            return session.administer(new ReplicaCommand.DescribeMembers());
        }
    }

    String leader() {
        return members().seenBy();
    }

    String follower() {
        String leader = leader();
        return running.keySet().stream()
                .filter(member -> !member.equals(leader))
                .findFirst()
                .orElseThrow();
    }

    /** Returns a session with a member, once that has caught up and been given the lead. */
    SpaceSession lead(String member) {
        eventually().ignoreExceptionsInstanceOf(QSpaceException.class).until(() -> {
            try (SpaceSession session = session()) {
                session.administer(new ReplicaCommand.HandOver(Optional.of(member)));
            }
            return leader().equals(member);
        });
        return session();
    }

    /** Cuts the leader off until another has taken its place. */
    void depose(String leader) {
        network.isolate(leader);
        eventually().until(this::leader, next -> !next.equals(leader));
        network.heal();
    }

    RaftServer.Division ratisOf(String member) {
        return FieldSupport.extraction()
                .fieldValue("roles.consensus.division", RaftServer.Division.class, member(member));
    }

    @Override
    public void close() throws IOException {
        network.heal();
        running.values().stream()
                .map(member -> Background.run(() -> {
                    member.close();
                    return member;
                }))
                .toList()
                .forEach(Background::result);
        network.close();
    }

    private Optional<SpaceSession> trySession() {
        for (Member member : running.values()) {
            try {
                SpaceSession session = member.open(Caller.ofThisProcess(), true);
                session.administer(new Command.ListInDoubt());
                return Optional.of(session);
            } catch (QSpaceException e) {
                assertThat(e.reason()).isEqualTo(Reason.UNAVAILABLE);
            }
        }
        return Optional.empty();
    }
}
