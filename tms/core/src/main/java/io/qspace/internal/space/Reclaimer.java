package io.qspace.internal.space;

import static java.lang.System.Logger.Level.ERROR;
import static java.lang.System.Logger.Level.WARNING;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.log.Log;
import io.qspace.internal.log.Position;
import io.qspace.internal.log.Segments;
import io.qspace.internal.state.Bodies;
import io.qspace.internal.state.Checkpoint;
import io.qspace.internal.state.SpaceState;
import io.qspace.internal.store.Storage;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * Keeps disk use and restart time in proportion to live data. Its monitor keeps it to one thread at a time.
 *
 * <p>A segment can go once a durable checkpoint lies past it and has no body in it. The few bodies that keep a mostly
 * dead segment alive are copied forward first. All this waits until it pays for itself, unless the disk is full.
 */
final class Reclaimer {
    private static final System.Logger LOG = System.getLogger(Reclaimer.class.getName());

    private final Storage storage;
    private final SpaceState state;
    private final Guard guard;
    private final Room room;
    private final Journal journal;
    private final BodyStore store;
    private final Snapshots snapshots;
    private final Log log;
    private final Segments segments;
    private final long segmentBytes;
    private final ReadWriteLock deletion = new ReentrantReadWriteLock();
    private final Set<Integer> damaged = new HashSet<>();
    private Position checkpointed;
    private boolean failing;

    /** The numbers that decide what to do, taken in one instant. */
    private record Survey(Position end, Map<Integer, Long> liveBytes, long checkpointBytes) {
        long live(int segment) {
            return liveBytes.getOrDefault(segment, 0L);
        }
    }

    private record Capture(Checkpoint checkpoint, Position replayFrom, Survey survey, Snapshots.Keeper keeper) {}

    Reclaimer(Storage storage, Guard guard, Room room, Journal journal, BodyStore store, Snapshots snapshots) {
        this.storage = storage;
        this.state = storage.state();
        this.guard = guard;
        this.room = room;
        this.journal = journal;
        this.store = store;
        this.snapshots = snapshots;
        this.log = storage.log();
        this.segments = storage.segments();
        this.segmentBytes = storage.environment().segmentBytes();
        this.checkpointed = storage.checkpointed();
    }

    /** Commits can go on while reclaiming fails, so that is tried again and is no reason to stop. Returns when it is due. */
    synchronized long reclaimOrWarn() {
        try {
            reclaim();
            failing = false;
        } catch (IOException e) {
            if (!failing) {
                String name = storage.identity().name();
                LOG.log(WARNING, "Space " + name + " cannot reclaim disk space, and will keep trying", e);
            }
            failing = true;
        }
        return Times.NEVER;
    }

    synchronized void reclaim() throws IOException {
        if (!guard.isWorking()) {
            return;
        }
        boolean full = !room.replenish();
        if (full) {
            guard.run(this::leaveSegmentIfMostlyDead);
        }
        copyForward(survey(), full);
        Survey survey = survey();
        long deadBytes = finishedSegments(survey).stream()
                .filter(segment -> survey.live(segment) == 0)
                .mapToLong(segments::capacityOf)
                .sum();
        long worthwhileBytes = Math.max(segmentBytes, survey.checkpointBytes());
        long longestReplayBytes = Math.max(2 * segmentBytes, survey.checkpointBytes());
        if (deadBytes >= (full ? 1 : worthwhileBytes) || bytesSinceCheckpoint(survey) >= longestReplayBytes) {
            checkpoint();
            room.replenish();
        }
    }

    /**
     * Waits for a pass under way, and then may write a last checkpoint, unless that is large and replaying the log would
     * be quicker. It shows where the log ended even if the last sector, and the seal in it, comes back as zeros.
     */
    synchronized void close(boolean cleanly) throws IOException {
        Survey survey = survey();
        if (cleanly && survey.checkpointBytes() <= Math.max(segmentBytes, bytesSinceCheckpoint(survey))) {
            checkpoint();
            room.restoreCheckpointReserve();
        }
    }

    synchronized void checkpoint() throws IOException {
        Capture capture = guard.call(this::capture);
        // The checkpoint may point at any body appended so far.
        journal.awaitLocalLog(capture.survey().end());
        storage.write(capture.checkpoint(), capture.replayFrom());
        Set<Integer> needed = new HashSet<>(capture.survey().liveBytes().keySet());
        needed.add(capture.replayFrom().segment());
        capture.keeper().keep(needed);
        checkpointed = capture.replayFrom();
        if (deletion.writeLock().tryLock()) {
            try {
                deleteDeadSegments(capture.survey());
            } finally {
                deletion.writeLock().unlock();
            }
        }
    }

    synchronized Position checkpointed() {
        return checkpointed;
    }

    /** Runs an action during which no segment is deleted. Any thread may call this. */
    <T> T keepingSegments(Guard.Action<T, IOException> action) throws IOException {
        deletion.readLock().lock();
        try {
            return action.perform();
        } finally {
            deletion.readLock().unlock();
        }
    }

    private Capture capture() {
        Snapshots.Cut cut = snapshots.cut();
        journal.settle(cut.ticket());
        Position replayFrom = storage.replica() ? log.end() : journal.firstUnapplied();
        return new Capture(new Checkpoint(state), replayFrom, survey(), cut.keeper());
    }

    private void deleteDeadSegments(Survey survey) throws IOException {
        for (int segment : finishedSegments(survey)) {
            if (segment < checkpointed.segment() && survey.live(segment) == 0) {
                log.delete(segment);
            }
        }
    }

    /** The segment being written cannot be deleted, and on a full disk no enqueue will come to finish it. */
    private void leaveSegmentIfMostlyDead() {
        Survey survey = survey();
        int segment = survey.end().segment();
        boolean mostlyDead = survey.end().offset() - survey.live(segment) > segments.capacityOf(segment) / 2;
        if (mostlyDead && log.headroom().spareBytes() > 0) {
            log.leaveSegment();
        }
    }

    private void copyForward(Survey survey, boolean full) throws IOException {
        // The segment just left is spared if possible: what it holds is probably about to be consumed.
        List<Integer> sparse = finishedSegments(survey).stream()
                .filter(segment -> (full || segment < survey.end().segment() - 1) && !damaged.contains(segment))
                .filter(segment -> survey.live(segment) > 0 && survey.live(segment) < segments.capacityOf(segment) / 2)
                .sorted(Comparator.comparingLong(survey::live))
                .toList();
        long wastedBytes = sparse.stream()
                .mapToLong(segment -> segments.capacityOf(segment) - survey.live(segment))
                .sum();
        if (!full && wastedBytes < 2 * segmentBytes) {
            return;
        }
        // Copies use up the reserve before they free anything.
        long budget = Math.min(segmentBytes, log.headroom().spareBytes() / 3);
        Set<Integer> chosen = new HashSet<>();
        for (int segment : sparse) {
            budget -= survey.live(segment);
            if (budget >= 0) {
                chosen.add(segment);
            }
        }
        if (!chosen.isEmpty()) {
            for (Bodies.Stored body : bodiesIn(chosen)) {
                copyForward(body);
            }
        }
    }

    private List<Bodies.Stored> bodiesIn(Set<Integer> chosen) {
        return guard.call(state.bodies()::snapshot)
                .all()
                .filter(body -> chosen.contains(Position.segmentOf(body.location())))
                .sorted(Comparator.comparingLong(Bodies.Stored::location))
                .toList();
    }

    private void copyForward(Bodies.Stored body) throws IOException {
        try {
            store.copyForward(body);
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
        return guard.call(() -> new Survey(log.end(), state.bodies().liveBytesBySegment(), state.checkpointBytes()));
    }

    private List<Integer> finishedSegments(Survey survey) {
        return List.copyOf(segments.numbers().headSet(survey.end().segment()));
    }

    private long bytesSinceCheckpoint(Survey survey) {
        long bytes = survey.end().offset() - checkpointed.offset();
        for (int segment = checkpointed.segment(); segment < survey.end().segment(); segment++) {
            bytes += segments.capacityOf(segment);
        }
        return Math.max(bytes, guard.call(snapshots::bytesSinceLast));
    }
}
