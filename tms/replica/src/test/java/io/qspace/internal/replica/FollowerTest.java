package io.qspace.internal.replica;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.internal.disk.LocalDisk;
import io.qspace.internal.record.LogRecord;
import io.qspace.internal.record.RecordCodec;
import io.qspace.internal.replica.Batch.Piece;
import io.qspace.internal.state.SpaceState;
import io.qspace.internal.store.Environment;
import io.qspace.internal.store.ReplicaFiles;
import io.qspace.internal.store.Storage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.proto.RaftProtos.StateMachineLogEntryProto;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The entries that only a change of leader at an awkward moment leaves in the log. */
class FollowerTest {
    private static final byte[] PAUSE = RecordCodec.encode(new LogRecord.DeliverySet(true));
    private static final byte[] RESERVE = RecordCodec.encode(new LogRecord.NumbersReserved(77));

    private Follower follower;
    private SnapshotShelf shelf;
    private long index = 1;

    @BeforeEach
    void follow(@TempDir Path directory) throws IOException {
        shelf = new SnapshotShelf(directory);
        Storage single = Storage.open(Environment.on(new LocalDisk(directory)), "space");
        Path made = shelf.workshop("test");
        SnapshotShelf.linkSegments(ReplicaFiles.writeFirstCheckpoint(single, new LocalDisk(made)), directory, made);
        single.log().close();
        shelf.add(TermIndex.valueOf(1, index), made);
        follower = new Follower(
                shelf, Environment.on(new LocalDisk(directory.resolve(ReplicaFiles.COPY))), new SpaceView());
    }

    @AfterEach
    void stop() throws IOException {
        follower.close();
    }

    @Test
    void aBatchOfAnEngineThatWasDeposedIsVoidEvenIfItsMemberLeadsAgain() {
        fold(3, new Batch(1, false, "", List.of(new Piece(PAUSE, false))));
        fold(3, new Batch(3, false, "", List.of(new Piece(RESERVE, false))));

        assertOnlyReserved();
    }

    @Test
    void aRecordThatItsLeaderLeftHalfSentIsDroppedAndNoSnapshotFallsInsideIt() throws IOException {
        fold(1, new Batch(1, false, "", List.of()));
        fold(1, new Batch(1, true, "", List.of(new Piece(Arrays.copyOf(PAUSE, 1), true))));
        follower.takeSnapshot();
        assertThat(shelf.latest()).contains(TermIndex.valueOf(1, 2));

        fold(2, new Batch(2, false, "", List.of(new Piece(RESERVE, false))));
        follower.takeSnapshot();
        assertThat(shelf.latest()).contains(TermIndex.valueOf(2, 4));
        assertOnlyReserved();
    }

    private void assertOnlyReserved() {
        SpaceState state = follower.handOver().state();
        assertThat(state.isDeliveryPaused()).isFalse();
        assertThat(state.numberLimit()).isEqualTo(77);
    }

    private void fold(long term, Batch batch) {
        follower.fold(LogEntryProto.newBuilder()
                .setTerm(term)
                .setIndex(++index)
                .setStateMachineLogEntry(
                        StateMachineLogEntryProto.newBuilder().setLogData(ByteString.copyFrom(batch.encode())))
                .build());
    }
}
