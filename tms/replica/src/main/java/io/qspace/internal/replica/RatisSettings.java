package io.qspace.internal.replica;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.net.Endpoint;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.ratis.RaftConfigKeys;
import org.apache.ratis.client.RaftClient;
import org.apache.ratis.client.RaftClientConfigKeys;
import org.apache.ratis.conf.Parameters;
import org.apache.ratis.conf.RaftProperties;
import org.apache.ratis.grpc.GrpcConfigKeys;
import org.apache.ratis.protocol.RaftGroup;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.retry.RetryPolicies;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.RaftServerConfigKeys;
import org.apache.ratis.server.RaftServerConfigKeys.Log;
import org.apache.ratis.server.storage.RaftStorage;
import org.apache.ratis.util.ExitUtils;
import org.apache.ratis.util.SizeInBytes;
import org.apache.ratis.util.TimeDuration;

/** Everything that Ratis is told, and why. */
final class RatisSettings {
    /** The least silence after which a follower stands for election. A leader beats twice in this time. */
    static final Duration ELECTION_TIMEOUT = Duration.ofMillis(750);

    /** Held, or its level would be collected with it. */
    private static final Logger RATIS_LOG = Logger.getLogger("org.apache.ratis");

    static final int ENTRY_BYTES = 2 * Packer.BATCH_BYTES;

    private RatisSettings() {}

    /** Returns a server that is yet to be given its group and started. */
    static RaftServer.Builder server(PeerNetwork network, Path storage) {
        MemberSettings settings = network.settings();
        // Ratis ends the JVM when it cannot listen.
        ExitUtils.disableSystemExit();
        RaftProperties properties = properties();
        RaftConfigKeys.Rpc.setType(properties, new GrpcWithResending());
        RaftServerConfigKeys.setStorageDir(properties, List.of(storage.toFile()));
        GrpcConfigKeys.Server.setHost(properties, settings.listening().host());
        GrpcConfigKeys.Server.setPort(properties, settings.listening().port());
        durability(properties);
        elections(properties);
        memory(properties, settings.segmentBytes());
        return RaftServer.newBuilder()
                .setServerId(RaftPeerId.valueOf(settings.id()))
                .setOption(RaftStorage.StartupOption.RECOVER)
                .setProperties(properties)
                .setParameters(parameters(network));
    }

    static RaftClient client(PeerNetwork network, RaftGroupId group, Peer peer) {
        return RaftClient.newBuilder()
                .setRaftGroup(RaftGroup.valueOf(group, peer.toRatis()))
                .setLeaderId(RaftPeerId.valueOf(peer.id()))
                .setRetryPolicy(RetryPolicies.noRetry())
                .setProperties(properties())
                .setParameters(parameters(network))
                .build();
    }

    private static RaftProperties properties() {
        if (RATIS_LOG.getLevel() == null) {
            // It warns at each attempt to reach a member that is down. The member reports the failures that matter.
            RATIS_LOG.setLevel(Level.OFF);
        }
        RaftProperties properties = new RaftProperties();
        RaftClientConfigKeys.Rpc.setRequestTimeout(properties, millis(10_000));
        return properties;
    }

    private static Parameters parameters(PeerNetwork network) {
        Parameters parameters = new Parameters();
        network.tls().ifPresent(tls -> tls.addTo(parameters));
        return parameters;
    }

    private static void durability(RaftProperties properties) {
        // With these off, an entry counts for a member only after its fdatasync has returned.
        Log.setUnsafeFlushEnabled(properties, false);
        Log.setAsyncFlushEnabled(properties, false);
        // It is slower, but without it a follower acknowledges an entry that is sent again before the first is synced.
        Log.setAppendEntriesComposeEnabled(properties, true);
        // It would record each advance of the commit index with a second entry and sync.
        Log.setLogMetadataEnabled(properties, false);
        // Ratis would neither sync a snapshot that it installs nor let go of its chunks for 24 seconds.
        Log.Appender.setInstallSnapshotEnabled(properties, false);
        Log.Appender.setWaitTimeMin(properties, TimeDuration.ZERO);
        Log.Appender.setRetryPolicy(properties, "1ms,5, 200ms," + Integer.MAX_VALUE / 2);
    }

    private static void elections(RaftProperties properties) {
        // A follower notices silence after one to two of these.
        RaftServerConfigKeys.Rpc.setTimeoutMin(properties, millis(ELECTION_TIMEOUT.toMillis()));
        RaftServerConfigKeys.Rpc.setTimeoutMax(properties, millis(1250));
        RaftServerConfigKeys.Rpc.setFirstElectionTimeoutMin(properties, millis(200));
        RaftServerConfigKeys.Rpc.setFirstElectionTimeoutMax(properties, millis(500));
        RaftServerConfigKeys.LeaderElection.setLeaderStepDownWaitTime(properties, millis(2000));
        // The founder's first companion is half of all members.
        RaftServerConfigKeys.LeaderElection.setMemberMajorityAdd(properties, true);
        RaftServerConfigKeys.setStagingTimeout(properties, millis(15_000));
        // A member that was paused for however long follows again.
        RaftServerConfigKeys.setCloseThreshold(properties, TimeDuration.valueOf(3650, TimeUnit.DAYS));
    }

    private static void memory(RaftProperties properties, int segmentBytes) {
        int logSegmentBytes = Math.min(4 << 20, segmentBytes);
        Log.setSegmentSizeMax(properties, SizeInBytes.valueOf(logSegmentBytes));
        Log.setPreallocatedSize(properties, SizeInBytes.valueOf(logSegmentBytes));
        Log.setSegmentCacheNumMax(properties, 2);
        Log.setQueueByteLimit(properties, SizeInBytes.valueOf(4 * ENTRY_BYTES));
        Log.Appender.setBufferByteLimit(properties, SizeInBytes.valueOf(ENTRY_BYTES));
        Log.setWriteBufferSize(properties, SizeInBytes.valueOf(ENTRY_BYTES + 8));
        Log.setPurgeGap(properties, 1);
        GrpcConfigKeys.Server.setLeaderOutstandingAppendsMax(properties, 4);
        // No batch is ever sent twice.
        RaftServerConfigKeys.RetryCache.setExpiryTime(properties, millis(1000));
    }

    static void requireFree(Endpoint address) {
        try (ServerSocket probe = new ServerSocket()) {
            probe.bind(new InetSocketAddress(address.host(), address.port()));
        } catch (IOException e) {
            throw new QSpaceException(
                    Reason.UNAVAILABLE,
                    "Cannot listen for the other members on %s: %s; free the port, or mend --peers or --replica-bind"
                            .formatted(address, e.getMessage()),
                    e);
        }
    }

    private static TimeDuration millis(long millis) {
        return TimeDuration.valueOf(millis, TimeUnit.MILLISECONDS);
    }
}
