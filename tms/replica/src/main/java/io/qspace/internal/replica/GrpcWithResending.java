package io.qspace.internal.replica;

import java.util.concurrent.TimeUnit;
import org.apache.ratis.conf.Parameters;
import org.apache.ratis.grpc.GrpcFactory;
import org.apache.ratis.grpc.server.GrpcLogAppender;
import org.apache.ratis.proto.RaftProtos.AppendEntriesRequestProto;
import org.apache.ratis.rpc.RpcFactory;
import org.apache.ratis.rpc.RpcType;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.leader.FollowerInfo;
import org.apache.ratis.server.leader.LeaderState;
import org.apache.ratis.server.leader.LogAppender;
import org.apache.ratis.server.raftlog.RaftLogIOException;
import org.jspecify.annotations.Nullable;

/**
 * Ratis's gRPC transport, with a leader that goes back to its last entry when it has lost track of a follower. The
 * follower then acknowledges that, or says where its log ends. Ratis 3.3 loses track in two ways.
 *
 * <p>It learns what a follower has only from the answer to an entry, and not to a heartbeat, so it leaves a lost answer
 * for the next entry to make good. Here the next waits until this one is committed, which would then be never.
 *
 * <p>An appender that it restarts after a failure begins at index zero. It then tells the follower for ever to fetch a
 * snapshot, which that may have no use for.
 */
final class GrpcWithResending implements RpcType {
    /** Ratis makes an instance from this. */
    @Override
    public String name() {
        return GrpcWithResending.class.getName();
    }

    @Override
    public RpcFactory newFactory(Parameters parameters) {
        return new GrpcFactory(parameters) {
            @Override
            public LogAppender newLogAppender(RaftServer.Division server, LeaderState state, FollowerInfo follower) {
                return new Appender(server, state, follower);
            }
        };
    }

    private static final class Appender extends GrpcLogAppender {
        private static final long NONE = -1;

        /** An answer that is being handled looks lost for a moment, and moves the next index without the lock. */
        private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

        private long suspect = NONE;
        private long suspectedNanos;

        Appender(RaftServer.Division server, LeaderState state, FollowerInfo follower) {
            super(server, state, follower);
        }

        /** Called by the appender's thread, at least once for each heartbeat. */
        @Override
        public @Nullable AppendEntriesRequestProto newAppendEntriesRequest(long callId, boolean heartbeat)
                throws RaftLogIOException {
            long last = getRaftLog().getNextIndex() - 1;
            long next = getFollower().getNextIndex();
            if (!isUnacknowledged(last) && next >= getRaftLog().getStartIndex()) {
                suspect = NONE;
            } else if (suspect != next) {
                suspect = next;
                suspectedNanos = System.nanoTime();
            } else if (System.nanoTime() - suspectedNanos > PATIENCE_NANOS) {
                suspect = NONE;
                getFollower().setNextIndex(last);
            }
            return super.newAppendEntriesRequest(callId, heartbeat);
        }

        private boolean isUnacknowledged(long last) {
            return getFollower().getNextIndex() > last
                    && !hasPendingDataRequests()
                    && getFollower().getMatchIndex() < last
                    && getRaftLog().getLastCommittedIndex() < last;
        }
    }
}
