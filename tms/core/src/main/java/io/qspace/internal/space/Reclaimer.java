package io.qspace.internal.space;

import static java.lang.System.Logger.Level.ERROR;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.log.Log;
import io.qspace.internal.log.Position;
import io.qspace.internal.state.Bodies;
import io.qspace.internal.state.Checkpoint;
import io.qspace.internal.state.SpaceState;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * Keeps disk use and restart time in proportion to live data. For one thread at a time.
 *
 * <p>A segment can go once a durable checkpoint lies past it and has no body in it. The few bodies that keep a mostly
 * dead segment alive are copied forward first.
 */
final class Reclaimer {
    private static final System.Logger LOG = System.getLogger(Reclaimer.class.getName());

    /** Roughly what a body, entry or key adds to a checkpoint. */
    private static final int CHECKPOINT_ROW_BYTES = 32;

    private final Engine engine;
    private final Storage storage;
    private final Log log;
    private final long segmentBytes;
    private final NavigableSet<Integer> segments;
    private final Set<Integer> damaged = new HashSet<>();
    private Position checkpointed;

    /** The numbers that decide what to do, taken in one instant. */
    private record Survey(Position end, Map<Integer, Long> liveBytes, long checkpointBytes) {
        long live(int segment) {
            return liveBytes.getOrDefault(segment, 0L);
        }
    }

    private record Capture(Checkpoint checkpoint, Survey survey) {}

    Reclaimer(Engine engine, Storage storage, long segmentBytes) throws IOException {
        this.engine = engine;
        this.storage = storage;
        this.log = storage.log();
        this.segmentBytes = segmentBytes;
        this.segments = new TreeSet<>(storage.segments().list());
        this.checkpointed = storage.checkpointed();
    }

    void reclaim() throws IOException {
        if (log.wantsNextSegment()) {
            log.prepareNextSegment();
        }
        copyForward(engine.guard.call(this::survey));
        Survey survey = engine.guard.call(this::survey);
        long deadBytes = sealedSegments(survey).stream()
                .filter(segment -> survey.live(segment) == 0)
                .mapToLong(storage.segments()::capacityOf)
                .sum();
        // Each checkpoint is paid for by at least its own size in replay saved or space freed.
        if (bytesSinceCheckpoint(survey) >= 2 * Math.max(segmentBytes, survey.checkpointBytes())
                || deadBytes >= Math.max(segmentBytes, survey.checkpointBytes())) {
            checkpoint();
        }
    }

    /** Writes a last checkpoint, unless replaying the log would be quicker than that. */
    void beforeClose() throws IOException {
        Survey survey = engine.guard.call(this::survey);
        if (bytesSinceCheckpoint(survey) >= Math.max(segmentBytes / 32, survey.checkpointBytes())) {
            checkpoint();
        }
    }

    void checkpoint() throws IOException {
        Capture capture = engine.guard.call(() -> new Capture(
                new Checkpoint(engine.identity(), engine.state, engine.journal.firstUnapplied()), survey()));
        // The checkpoint may point at any body appended so far.
        engine.journal.await(capture.survey().end().sequence() - 1);
        storage.write(capture.checkpoint());
        checkpointed = capture.checkpoint().replayFrom();

        for (int segment : sealedSegments(capture.survey())) {
            if (segment < checkpointed.segment() && capture.survey().live(segment) == 0) {
                log.delete(segment);
                segments.remove(segment);
            }
        }
    }

    private void copyForward(Survey survey) throws IOException {
        // The segment just left is spared: what it holds is probably about to be consumed.
        List<Integer> sparse = sealedSegments(survey).stream()
                .filter(segment -> segment < survey.end().segment() - 1 && !damaged.contains(segment))
                .filter(segment -> survey.live(segment) > 0 && survey.live(segment) < capacityOf(segment) / 2)
                .toList();
        long wastedBytes = sparse.stream()
                .mapToLong(segment -> capacityOf(segment) - survey.live(segment))
                .sum();
        if (wastedBytes < 2 * segmentBytes) {
            return;
        }
        Set<Integer> chosen = new HashSet<>();
        long chosenBytes = 0;
        for (int i = 0; i < sparse.size() && chosenBytes < segmentBytes; i++) {
            chosen.add(sparse.get(i));
            chosenBytes += survey.live(sparse.get(i));
        }
        List<Bodies.Stored> survivors = engine.guard
                .call(engine.state.bodies()::snapshot)
                .all()
                .filter(body -> chosen.contains(Position.segmentOf(body.location())))
                .sorted(Comparator.comparingLong(Bodies.Stored::location))
                .toList();
        for (Bodies.Stored body : survivors) {
            copyForward(body);
        }
    }

    private void copyForward(Bodies.Stored body) throws IOException {
        try {
            engine.store.copyForward(body);
        } catch (QSpaceException e) {
            if (e.reason() != Reason.DAMAGED) {
                throw e;
            }
            if (damaged.add(Position.segmentOf(body.location()))) {
                LOG.log(ERROR, "A segment with a damaged message is kept as it is", e);
            }
        }
    }

    private Survey survey() {
        SpaceState state = engine.state;
        long rows = (long) state.bodies().size()
                + state.entries().size()
                + state.keys().size();
        return new Survey(log.end(), state.bodies().liveBytesBySegment(), rows * CHECKPOINT_ROW_BYTES);
    }

    private List<Integer> sealedSegments(Survey survey) {
        while (segments.last() < survey.end().segment()) {
            segments.add(segments.last() + 1);
        }
        return List.copyOf(segments.headSet(survey.end().segment()));
    }

    private long bytesSinceCheckpoint(Survey survey) {
        long bytes = survey.end().offset() - checkpointed.offset();
        for (int segment = checkpointed.segment(); segment < survey.end().segment(); segment++) {
            bytes += capacityOf(segment);
        }
        return bytes;
    }

    private long capacityOf(int segment) {
        return storage.segments().capacityOf(segment);
    }
}
