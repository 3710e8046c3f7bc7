package io.qspace.internal.replica;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.disk.LocalDisk;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.ratis.proto.RaftProtos.CommitInfoProto;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.proto.RaftProtos.RoleInfoProto;
import org.apache.ratis.protocol.ClientId;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftClientReply;
import org.apache.ratis.protocol.RaftClientRequest;
import org.apache.ratis.protocol.RaftGroup;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.protocol.SetConfigurationRequest;
import org.apache.ratis.protocol.TransferLeadershipRequest;
import org.apache.ratis.server.RaftConfiguration;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.thirdparty.com.google.protobuf.UnsafeByteOperations;

/** This member's Ratis server, in the few words that the rest needs. Thread-safe. */
final class Consensus implements Closeable {
    static final String DIRECTORY = "raft";

    private static final long HANDOVER_MILLIS = 2000;
    private static final long HANDOVER_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final RaftGroupId group;
    private final CatchUp catchUp;
    private final CommitWatch watch;
    private final RaftServer server;
    private final RaftServer.Division division;
    private final ClientId client = ClientId.randomId();
    private final AtomicLong calls = new AtomicLong();

    /** Starts the server. The peers count only until the log says who the members are. */
    Consensus(PeerNetwork network, RaftGroupId group, List<Peer> peers, SnapshotShelf shelf, Runnable onChangeOfRole)
            throws IOException {
        this.group = group;
        Path storage = network.settings().directory().resolve(DIRECTORY);
        LocalDisk.createDirectory(storage);
        LogTail.mend(storage, group);
        catchUp = new CatchUp(network, group, shelf);
        watch = new CommitWatch(shelf, catchUp, onChangeOfRole);
        server = RatisSettings.server(network, storage)
                .setGroup(RaftGroup.valueOf(
                        group, peers.stream().map(Peer::toRatis).toList()))
                .setStateMachine(watch)
                .build();
        try {
            division = server.getDivision(group);
            watch.beforeLogCloses(this::stopCacheEviction);
            server.start();
        } catch (IOException | RuntimeException e) {
            server.close();
            throw e;
        }
    }

    /** Throws if the server has stopped. */
    void requireRunning() throws IOException {
        if (watch.logFailure().isPresent()) {
            throw new IOException(
                    "The shared log cannot be written", watch.logFailure().get());
        }
        if (division.getInfo().isAlive()) {
            return;
        }
        if (watch.wasDismissed()) {
            throw new QSpaceException(
                    Reason.UNAVAILABLE,
                    "%s is no longer a member of its space; to add it again, empty its directory and start it"
                            .formatted(server.getId()));
        }
        throw new IOException("Ratis has closed; set org.apache.ratis.level in logging.properties to see why");
    }

    long term() {
        return division.getInfo().getCurrentTerm();
    }

    /** Tells whether this member is the leader of a term, as far as it knows. */
    boolean leads(long term) {
        return term() == term && division.getInfo().isLeaderReady() && term() == term;
    }

    Optional<String> leader() {
        return Optional.ofNullable(division.getInfo().getLeaderId()).map(RaftPeerId::toString);
    }

    List<Peer> members() {
        return division.getRaftConf().getAllPeers().stream()
                .map(Peer::of)
                .sorted(Comparator.comparing(Peer::id))
                .toList();
    }

    /** Tells whether {@link #members} is committed, and no change to it is half made. */
    boolean isSettled() {
        RaftConfiguration members = division.getRaftConf();
        return members.getPreviousPeers().isEmpty() && members.getLogEntryIndex() <= committed();
    }

    long committed() {
        return watch.getLastAppliedTermIndex().getIndex();
    }

    /** Returns how far each member has committed, as far as this one has heard. */
    Map<String, Long> committedByMember() {
        return division.getCommitInfos().stream()
                .collect(Collectors.toMap(
                        info -> info.getServer().getId().toStringUtf8(), CommitInfoProto::getCommitIndex, Math::max));
    }

    /** Returns how long ago each follower last answered this leader, or the leader last called this follower. */
    Map<String, Duration> silenceByMember() {
        RoleInfoProto role = division.getInfo().getRoleInfoProto();
        return Stream.concat(
                        role.getLeaderInfo().getFollowerInfoList().stream(),
                        Stream.of(role.getFollowerInfo().getLeaderInfo()))
                .collect(Collectors.toMap(
                        rpc -> rpc.getId().getId().toStringUtf8(),
                        rpc -> Duration.ofMillis(rpc.getLastRpcElapsedTimeMs()),
                        (first, second) -> first));
    }

    /** Returns a committed entry, unless a snapshot has replaced it. */
    Optional<LogEntryProto> entry(long index) throws IOException {
        return Optional.ofNullable(division.getRaftLog().get(index));
    }

    /** Drops the log's files as far as they lie before an entry that a snapshot covers. */
    @SuppressWarnings("FutureReturnValueIgnored") // A failure fails the log, which is reported.
    void purge(long index) {
        division.getRaftLog().purge(index);
    }

    /**
     * Returns a batch's index once a majority has synced it as an entry of this term. If this throws, the batch may or
     * may not be committed.
     */
    long commit(byte[] batch, long term) throws IOException {
        Message message = Message.valueOf(UnsafeByteOperations.unsafeWrap(batch));
        while (leads(term)) {
            RaftClientReply reply = server.submitClientRequest(RaftClientRequest.newBuilder()
                    .setClientId(client)
                    .setServerId(server.getId())
                    .setGroupId(group)
                    .setCallId(calls.incrementAndGet())
                    .setType(RaftClientRequest.writeRequestType())
                    .setMessage(message)
                    .build());
            if (reply.getLeaderSteppingDownException() != null) {
                // It was not appended, and the handover may yet fail.
                LockSupport.parkNanos(HANDOVER_POLL_NANOS);
                continue;
            }
            long index = Colleague.succeeded(reply).getLogIndex();
            if (term() == term) {
                return index;
            }
        }
        throw new IOException("This member no longer leads");
    }

    /** Returns once another member leads. */
    void handOver(String member) throws IOException {
        Colleague.succeeded(server.transferLeadership(new TransferLeadershipRequest(
                client, server.getId(), group, calls.incrementAndGet(), RaftPeerId.valueOf(member), HANDOVER_MILLIS)));
    }

    void remove(String member) throws IOException {
        Colleague.succeeded(server.setConfiguration(new SetConfigurationRequest(
                client,
                server.getId(),
                group,
                calls.incrementAndGet(),
                Colleague.without(division.getRaftConf().getAllPeers(), member))));
    }

    @Override
    public void close() throws IOException {
        catchUp.stop();
        server.close();
    }

    private void stopCacheEviction() {
        CacheEviction.stop(division.getRaftLog());
    }
}
