package io.qspace.internal.replica;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.proto.RaftProtos.RoleInfoProto;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.protocol.exceptions.StateMachineException;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.storage.RaftStorage;
import org.apache.ratis.statemachine.SnapshotInfo;
import org.apache.ratis.statemachine.TransactionContext;
import org.apache.ratis.statemachine.impl.BaseStateMachine;
import org.apache.ratis.statemachine.impl.FileListSnapshotInfo;
import org.apache.ratis.thirdparty.com.google.protobuf.UnsafeByteOperations;
import org.apache.ratis.util.LifeCycle;
import org.jspecify.annotations.Nullable;

/**
 * Ratis's state machine, which only notes how far the log is committed. The member's thread reads the entries from the
 * log for itself, so nothing that it does can hold up Ratis, and a change of role needs no lock.
 */
final class CommitWatch extends BaseStateMachine {
    private static final CompletableFuture<Message> NOTED = CompletableFuture.completedFuture(Message.EMPTY);

    private final SnapshotShelf shelf;
    private final CatchUp catchUp;
    private final Runnable onChangeOfRole;
    private final CompletableFuture<Boolean> dismissed = new CompletableFuture<>();
    private volatile LifeCycle.State state = LifeCycle.State.RUNNING;
    private volatile @Nullable Throwable logFailure;
    private volatile @Nullable Path logDirectory;
    private volatile Runnable beforeLogCloses = () -> {};
    private @Nullable FileTime logDirectorySynced;

    CommitWatch(SnapshotShelf shelf, CatchUp catchUp, Runnable onChangeOfRole) {
        this.shelf = shelf;
        this.catchUp = catchUp;
        this.onChangeOfRole = onChangeOfRole;
    }

    Optional<Throwable> logFailure() {
        return Optional.ofNullable(logFailure);
    }

    /** Has an action run before the log closes, even if Ratis closes it unasked. */
    void beforeLogCloses(Runnable action) {
        beforeLogCloses = action;
    }

    /** Tells whether Ratis has closed because this member was removed, which it says just afterwards. */
    boolean wasDismissed() {
        return dismissed.completeOnTimeout(false, 5, TimeUnit.SECONDS).join();
    }

    @Override
    public void initialize(RaftServer server, RaftGroupId group, RaftStorage storage) throws IOException {
        super.initialize(server, group, storage);
        Path root = storage.getStorageDir().getRoot().toPath();
        Directories.sync(root);
        Directories.sync(requireNonNull(root.getParent()));
        logDirectory = storage.getStorageDir().getCurrentDir().toPath();
        reinitialize();
    }

    @Override
    public CompletableFuture<Message> applyTransaction(TransactionContext transaction) {
        updateLastAppliedTermIndex(TermIndex.valueOf(transaction.getLogEntry()));
        return NOTED;
    }

    /** Called before each sync of the log. Ratis syncs the contents of a new segment, but not its name. */
    @Override
    public CompletableFuture<Void> flush(long index) {
        try {
            Path directory = requireNonNull(logDirectory);
            FileTime changed = Files.getLastModifiedTime(directory);
            if (!changed.equals(logDirectorySynced)) {
                Directories.sync(directory);
                logDirectorySynced = changed;
            }
            return CompletableFuture.completedFuture(null);
        } catch (IOException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    @Override
    public @Nullable SnapshotInfo getLatestSnapshot() {
        return shelf.latest()
                .map(place -> new FileListSnapshotInfo(List.of(), place))
                .orElse(null);
    }

    /**
     * Answers at once, with null until the snapshot is here. An answer that was pending when the leader changed could
     * leave Ratis refusing entries for good.
     */
    @Override
    public CompletableFuture<@Nullable TermIndex> notifyInstallSnapshotFromLeader(
            RoleInfoProto role, TermIndex firstInLog) {
        try {
            long committed =
                    getServer().join().getDivision(getGroupId()).getRaftLog().getLastCommittedIndex();
            return CompletableFuture.completedFuture(Colleague.leaderIn(role)
                    .filter(leader -> committed < firstInLog.getIndex())
                    .flatMap(leader -> catchUp.poll(leader, committed))
                    .orElse(null));
        } catch (IOException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    @Override
    public void pause() {
        state = LifeCycle.State.PAUSED;
    }

    @Override
    public void reinitialize() {
        shelf.latest().ifPresent(this::setLastAppliedTermIndex);
        state = LifeCycle.State.RUNNING;
    }

    @Override
    public LifeCycle.State getLifeCycleState() {
        return state;
    }

    @Override
    public CompletableFuture<Message> queryStale(Message question, long minIndex) {
        try {
            byte[] answer = SnapshotTransfer.answer(shelf, question.getContent().toByteArray());
            return CompletableFuture.completedFuture(Message.valueOf(UnsafeByteOperations.unsafeWrap(answer)));
        } catch (IOException | RuntimeException e) {
            return CompletableFuture.failedFuture(new StateMachineException(e.toString()));
        }
    }

    @Override
    public void notifyLeaderReady() {
        onChangeOfRole.run();
    }

    @Override
    public void notifyNotLeader(Collection<TransactionContext> pending) {
        onChangeOfRole.run();
    }

    @Override
    public void notifyServerShutdown(RoleInfoProto role, boolean wholeServer) {
        dismissed.complete(!wholeServer);
    }

    @Override
    public void notifyLogFailed(Throwable cause, LogEntryProto entry) {
        logFailure = cause;
    }

    @Override
    public void close() {
        beforeLogCloses.run();
    }
}
