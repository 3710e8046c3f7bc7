package io.qspace.internal.store;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.disk.Disk;
import io.qspace.internal.log.CheckpointFile;
import io.qspace.internal.log.Damage;
import io.qspace.internal.log.LogRecovery;
import io.qspace.internal.log.Position;
import io.qspace.internal.log.Segments;
import io.qspace.internal.record.Fields;
import io.qspace.internal.record.RecordCodec;
import io.qspace.internal.state.Bodies;
import io.qspace.internal.state.CheckpointFormat;
import io.qspace.internal.state.CheckpointFormat.Header;
import io.qspace.internal.state.SpaceState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A state read from a checkpoint, which its log can then bring up to date. Only reads. */
record Loaded(Header header, SpaceState state) {
    static Loaded checkpointOf(Disk disk) throws IOException {
        SpaceState state = new SpaceState();
        List<Header> headers = new ArrayList<>();
        CheckpointFile.read(disk, block -> {
            if (headers.isEmpty()) {
                CheckpointFormat.headerIn(block).ifPresent(headers::add);
            }
            CheckpointFormat.load(block, state);
        });
        if (headers.isEmpty()) {
            throw Damage.at(CheckpointFile.describe(disk), 0, "it has no header block");
        }
        return new Loaded(headers.get(0), state);
    }

    static void requireSpaceOn(Disk disk) throws IOException {
        ReplicaFiles.refuseMember(disk);
        if (!CheckpointFile.exists(disk) && !Segments.holdRecords(disk)) {
            throw new QSpaceException(
                    Reason.UNKNOWN_SPACE, "There is no space or backup in " + disk.describe("") + "; check the path");
        }
    }

    /** Returns a recovery that applies what it replays to this state. */
    LogRecovery recovery(Segments segments) {
        return new LogRecovery(segments, header.replayFrom(), (position, record) -> apply(position, record, segments));
    }

    /** Replays the whole log of a stopped space, and checks that no segment with a live body is missing. */
    LogRecovery replayAll(Segments segments) throws IOException {
        LogRecovery recovery = recovery(segments);
        recovery.replayAll();
        state.bodies().sweep();
        for (int segment : state.bodies().liveBytesBySegment().keySet()) {
            if (!segments.numbers().contains(segment)) {
                throw Damage.missing(segments.describe(segment));
            }
        }
        return recovery;
    }

    private void apply(Position position, byte[] record, Segments segments) {
        try {
            Fields fields = Fields.of(record);
            long body = RecordCodec.bodyNumber(fields);
            if (body != 0) {
                state.bodies().place(new Bodies.Stored(body, position.location(), record.length));
            } else {
                state.apply(RecordCodec.decode(fields));
            }
        } catch (IllegalArgumentException | IllegalStateException | QSpaceException e) {
            throw Damage.at(segments.describe(position.segment()), position.offset(), String.valueOf(e.getMessage()));
        }
    }
}
