package io.qspace.internal.space;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.disk.Disk;
import io.qspace.internal.log.CheckpointFile;
import io.qspace.internal.log.Damage;
import io.qspace.internal.log.Log;
import io.qspace.internal.log.Position;
import io.qspace.internal.log.Segments;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.record.Fields;
import io.qspace.internal.record.RecordCodec;
import io.qspace.internal.state.Bodies;
import io.qspace.internal.state.Checkpoint;
import io.qspace.internal.state.CheckpointFormat;
import io.qspace.internal.state.SpaceState;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.random.RandomGenerator;

/** A space's files, opened, and the state that they held. */
record Storage(
        Environment environment,
        SpaceIdentity identity,
        SpaceState state,
        Segments segments,
        Log log,
        Position checkpointed) {

    /** Loads the checkpoint and replays the log after it. A directory with no space gets one of this name. */
    static Storage open(Environment environment, String nameIfNew) throws IOException {
        Disk disk = environment.disk();
        if (!CheckpointFile.exists(disk)) {
            create(environment, nameIfNew);
        }
        SpaceState state = new SpaceState();
        CheckpointFormat.Header header = load(disk, state);
        Segments segments = segmentsOf(environment, header.identity());
        Log log = Log.recover(
                segments,
                header.replayFrom(),
                (position, record) -> replay(position, record, state, segments),
                () -> requireLiveSegments(state, segments));
        return new Storage(environment, header.identity(), state, segments, log, header.replayFrom());
    }

    void write(Checkpoint checkpoint) throws IOException {
        write(environment, identity, checkpoint);
    }

    /** The checkpoint comes last, so a directory has a space exactly when it has one. */
    private static void create(Environment environment, String name) throws IOException {
        if (Segments.holdRecords(environment.disk())) {
            throw Damage.missing(CheckpointFile.describe(environment.disk()));
        }
        SpaceIdentity identity =
                new SpaceIdentity(name, randomUuid(environment.random()), randomUuid(environment.random()));
        segmentsOf(environment, identity).create(Position.START.segment());
        write(environment, identity, new Checkpoint(identity, new SpaceState(), Position.START));
    }

    private static CheckpointFormat.Header load(Disk disk, SpaceState state) throws IOException {
        AtomicReference<CheckpointFormat.Header> header = new AtomicReference<>();
        CheckpointFile.read(disk, block -> {
            if (header.get() == null) {
                header.set(CheckpointFormat.loadHeader(block, state));
            } else {
                CheckpointFormat.load(block, state);
            }
        });
        CheckpointFormat.Header found = header.get();
        if (found == null) {
            throw Damage.at(CheckpointFile.describe(disk), 0, "it has no blocks");
        }
        return found;
    }

    private static void replay(Position position, byte[] record, SpaceState state, Segments segments) {
        try {
            Fields fields = Fields.of(record);
            long body = RecordCodec.bodyNumber(fields);
            if (body != 0) {
                state.bodies().place(new Bodies.Stored(body, position.location(), record.length));
            } else {
                state.apply(RecordCodec.decode(fields));
            }
        } catch (IllegalArgumentException | IllegalStateException | QSpaceException e) {
            QSpaceException damage =
                    Damage.at(segments.describe(position.segment()), position.offset(), String.valueOf(e.getMessage()));
            throw new QSpaceException(Reason.DAMAGED, String.valueOf(damage.getMessage()), e);
        }
    }

    private static void requireLiveSegments(SpaceState state, Segments segments) throws IOException {
        state.bodies().sweep();
        List<Integer> present = segments.list();
        for (int segment : state.bodies().liveBytesBySegment().keySet()) {
            if (Collections.binarySearch(present, segment) < 0) {
                throw Damage.missing(segments.describe(segment));
            }
        }
    }

    private static void write(Environment environment, SpaceIdentity identity, Checkpoint checkpoint)
            throws IOException {
        CheckpointFile.write(
                environment.disk(), identity.id(), environment.random().nextLong(), checkpoint);
    }

    private static Segments segmentsOf(Environment environment, SpaceIdentity identity) {
        return new Segments(environment.disk(), identity.id(), environment.segmentBytes(), environment.random());
    }

    private static UUID randomUuid(RandomGenerator random) {
        long version4 = (random.nextLong() & ~0xf000L) | 0x4000L;
        long variant2 = (random.nextLong() >>> 2) | Long.MIN_VALUE;
        return new UUID(version4, variant2);
    }
}
