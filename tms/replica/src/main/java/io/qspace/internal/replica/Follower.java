package io.qspace.internal.replica;

import io.qspace.internal.net.Endpoint;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.replica.Batch.Piece;
import io.qspace.internal.space.Snapshots;
import io.qspace.internal.space.Standby;
import io.qspace.internal.store.Environment;
import io.qspace.internal.store.ReplicaFiles;
import io.qspace.internal.store.Storage;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.server.protocol.TermIndex;

/** Folds the committed entries of the shared log into this member's copy of the space. For the member's thread. */
final class Follower implements Snapshots, Closeable {
    private final SnapshotShelf shelf;
    private final Standby standby;
    private ByteArrayOutputStream pieces = new ByteArrayOutputStream();
    private TermIndex folded;
    private boolean inGroup;

    /** The last entry after which no record was half read. Changed under the space's lock. */
    private volatile TermIndex whole;

    private volatile Announcement announcement = new Announcement(0, "");

    private record Announcement(long term, String clientAddress) {}

    /** Starts from the latest snapshot. */
    Follower(SnapshotShelf shelf, Environment environment, SpaceView view) throws IOException {
        this.shelf = shelf;
        folded = shelf.unpack();
        whole = folded;
        Storage storage = ReplicaFiles.open(environment);
        view.show(storage.state().definitions());
        standby = new Standby(storage, this);
    }

    SpaceIdentity identity() {
        return standby.identity();
    }

    TermIndex folded() {
        return folded;
    }

    /** Returns where the leader of this term listens for clients, if it has said. Any thread may call this. */
    Optional<Endpoint> clientAddressIn(long term) {
        Announcement last = announcement;
        return last.term() == term && !last.clientAddress().isEmpty()
                ? Optional.of(Endpoint.parse(last.clientAddress()))
                : Optional.empty();
    }

    /** Applies the entry after {@link #folded}. */
    void fold(LogEntryProto entry) {
        if (entry.getTerm() != folded.getTerm()) {
            // Its leader died in the middle of a record.
            pieces = new ByteArrayOutputStream();
            inGroup = false;
        }
        List<byte[]> records = entry.hasStateMachineLogEntry() ? recordsIn(entry) : List.of();
        TermIndex place = TermIndex.valueOf(entry);
        TermIndex cut = inGroup ? whole : place;
        standby.apply(records, () -> whole = cut);
        shelf.noteEntry(entry.getSerializedSize());
        folded = place;
    }

    /** Stops, and gives the copy to a leader's engine. */
    Storage handOver() {
        return standby.handOver();
    }

    void takeSnapshot() throws IOException {
        standby.checkpoint();
    }

    @Override
    public long bytesSinceLast() {
        return shelf.bytesSinceLast();
    }

    @Override
    public Cut cut() {
        TermIndex place = whole;
        return new Cut(0, segments -> shelf.keep(place, segments));
    }

    @Override
    public void close() throws IOException {
        standby.close();
    }

    private List<byte[]> recordsIn(LogEntryProto entry) {
        Batch batch = Batch.decode(entry.getStateMachineLogEntry().getLogData().toByteArray());
        if (batch.term() != entry.getTerm()) {
            return List.of();
        }
        announcement = new Announcement(batch.term(), batch.clientAddress());
        inGroup = batch.unfinished();
        List<byte[]> records = new ArrayList<>();
        for (Piece piece : batch.pieces()) {
            if (!piece.continued && pieces.size() == 0) {
                records.add(piece.bytes);
                continue;
            }
            pieces.writeBytes(piece.bytes);
            if (!piece.continued) {
                records.add(pieces.toByteArray());
                pieces = new ByteArrayOutputStream();
            }
        }
        return records;
    }
}
