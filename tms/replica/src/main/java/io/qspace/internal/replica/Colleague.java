package io.qspace.internal.replica;

import java.io.Closeable;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.ratis.client.RaftClient;
import org.apache.ratis.proto.RaftProtos.RaftPeerRole;
import org.apache.ratis.proto.RaftProtos.RoleInfoProto;
import org.apache.ratis.protocol.GroupInfoReply;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftClientReply;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.RaftPeer;
import org.apache.ratis.protocol.RaftPeerId;
import org.apache.ratis.protocol.SetConfigurationRequest;
import org.apache.ratis.thirdparty.com.google.protobuf.UnsafeByteOperations;
import org.apache.ratis.thirdparty.io.grpc.StatusRuntimeException;
import org.apache.ratis.util.ProtoUtils;
import org.apache.ratis.util.function.CheckedSupplier;

/** A connection to another member's Ratis server. Each call is tried once. */
final class Colleague implements Closeable {
    private final RaftClient client;
    private final RaftPeerId id;
    private final RaftGroupId group;

    Colleague(PeerNetwork network, RaftGroupId group, Peer peer) {
        this.client = RatisSettings.client(network, group, peer);
        this.id = RaftPeerId.valueOf(peer.id());
        this.group = group;
    }

    /** Returns the group that a peer belongs to, if any. */
    static Optional<RaftGroupId> groupOf(PeerNetwork network, Peer peer) throws IOException {
        try (Colleague colleague = new Colleague(network, RaftGroupId.randomId(), peer)) {
            return call(() ->
                            colleague.client.getGroupManagementApi(colleague.id).list())
                    .getGroupIds()
                    .stream()
                    .findFirst();
        }
    }

    /** Connects to the leader, by asking the peers. Throws if none knows of one. */
    static Colleague leader(PeerNetwork network, RaftGroupId group) throws IOException {
        IOException failure = new IOException("the other members have no leader");
        for (Peer peer : network.settings().others()) {
            try (Colleague asked = new Colleague(network, group, peer)) {
                RoleInfoProto role = asked.describe().getRoleInfoProto();
                if (role.getRole() == RaftPeerRole.LEADER) {
                    return new Colleague(network, group, peer);
                }
                Optional<Peer> leader = leaderIn(role);
                if (leader.isPresent()) {
                    return new Colleague(network, group, leader.get());
                }
            } catch (IOException e) {
                failure.addSuppressed(e);
            }
        }
        throw failure;
    }

    static Optional<Peer> leaderIn(RoleInfoProto follower) {
        return Optional.of(follower.getFollowerInfo().getLeaderInfo().getId())
                .filter(leader -> !leader.getAddress().isEmpty())
                .map(leader -> Peer.of(ProtoUtils.toRaftPeer(leader)));
    }

    byte[] ask(byte[] question) throws IOException {
        Message message = Message.valueOf(UnsafeByteOperations.unsafeWrap(question));
        return call(() -> client.io().sendStaleRead(message, 0, id))
                .getMessage()
                .getContent()
                .toByteArray();
    }

    /** Has the leader add a member, and returns once that has caught up. */
    void add(Peer peer) throws IOException {
        change(SetConfigurationRequest.Arguments.newBuilder()
                .setMode(SetConfigurationRequest.Mode.ADD)
                .setServersInNewConf(List.of(peer.toRatis()))
                .build());
    }

    /** Has the leader confirm that there is no member of this name, by removing it if need be. */
    void remove(String member) throws IOException {
        change(without(describe().getGroup().getPeers(), member));
    }

    static SetConfigurationRequest.Arguments without(Collection<RaftPeer> members, String member) {
        return SetConfigurationRequest.Arguments.newBuilder()
                .setMode(SetConfigurationRequest.Mode.COMPARE_AND_SET)
                .setServersInCurrentConf(List.copyOf(members))
                .setServersInNewConf(members.stream()
                        .filter(each -> !each.getId().toString().equals(member))
                        .toList())
                .build();
    }

    static <R extends RaftClientReply> R succeeded(R reply) throws IOException {
        if (!reply.isSuccess()) {
            throw reply.getException() != null ? reply.getException() : new IOException("Ratis refused: " + reply);
        }
        return reply;
    }

    @Override
    public void close() throws IOException {
        client.close();
    }

    private static <R extends RaftClientReply> R call(CheckedSupplier<R, IOException> request) throws IOException {
        try {
            return succeeded(request.get());
        } catch (StatusRuntimeException e) {
            throw new IOException(e);
        }
    }

    private GroupInfoReply describe() throws IOException {
        return call(() -> client.getGroupManagementApi(id).info(group));
    }

    private void change(SetConfigurationRequest.Arguments arguments) throws IOException {
        call(() -> client.admin().setConfiguration(arguments));
    }
}
