package io.qspace.internal.space;

import static java.lang.System.Logger.Level.INFO;
import static java.lang.System.Logger.Level.WARNING;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.disk.Disk;
import io.qspace.internal.log.CheckpointFile;
import io.qspace.internal.log.Headroom;
import io.qspace.internal.state.SpaceState;
import io.qspace.internal.store.Storage;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Lets a new message in only if the log can then still record the draining of the whole backlog, in room that is
 * allocated already. So a full disk refuses enqueues and nothing else.
 */
final class Room {
    private static final System.Logger LOG = System.getLogger(Room.class.getName());
    private static final int CHECKPOINT_MARGIN_BYTES = 64 * 1024;

    private final Guard guard;
    private final Worker maintenance;
    private final Guard.Task<IOException> reclaim;
    private final Disk disk;
    private final Headroom headroom;
    private final SpaceState state;
    private final long segmentBytes;
    private final long checkpointMarginBytes;
    private final AtomicBoolean refusing = new AtomicBoolean();

    /** Guarded by the reclaimer. */
    private long reservedForCheckpoint;

    Room(Guard guard, Worker maintenance, Storage storage, Guard.Task<IOException> reclaim) {
        this.guard = guard;
        this.maintenance = maintenance;
        this.reclaim = reclaim;
        this.disk = storage.environment().disk();
        this.headroom = storage.log().headroom();
        this.state = storage.state();
        this.segmentBytes = storage.environment().segmentBytes();
        this.checkpointMarginBytes =
                Math.min(CHECKPOINT_MARGIN_BYTES, storage.segments().smallestBytes());
    }

    /** Under the lock. */
    boolean admits(int recordBytes) {
        return headroom.admits(recordBytes, reserveBytes());
    }

    /** Tells whether a message was refused, and no room has been found since. */
    boolean isRefusing() {
        return refusing.get();
    }

    /** Tells whether more must soon be allocated, which a full disk would refuse. Under the lock. */
    boolean isLow() {
        return headroom.isLow(reserveBytes());
    }

    /** Has more allocated in the background before it is needed. Under the lock. */
    void noteAppend() {
        if (isLow()) {
            maintenance.wakeBy(0);
        }
    }

    /** Allocates what {@link #admits} found lacking, or refuses the message. */
    void make(int recordBytes) {
        try {
            allocate(recordBytes);
        } catch (IOException e) {
            guard.requireWorking();
            String message =
                    "There is no room in %s for a message of %d bytes (%s); consume messages or free disk space"
                            .formatted(disk.describe(""), recordBytes, e.getMessage());
            if (refusing.compareAndSet(false, true)) {
                LOG.log(WARNING, message);
            }
            throw new QSpaceException(Reason.DISK_FULL, message, e);
        }
    }

    /** Allocates ahead of need, and tells whether the disk allowed it. For the reclaimer. */
    boolean replenish() {
        long checkpointBytes = guard.call(state::checkpointBytes) * 5 / 4 + checkpointMarginBytes;
        try {
            // When room is short, checkpoints get back what they had, then segments come first, and only then more.
            CheckpointFile.reserve(disk, Math.min(checkpointBytes, reservedForCheckpoint));
            headroom.replenish(guard.call(this::reserveBytes));
            CheckpointFile.reserve(disk, checkpointBytes, segmentBytes);
            reservedForCheckpoint = checkpointBytes;
        } catch (IOException e) {
            return false;
        }
        if (refusing.compareAndSet(true, false)) {
            LOG.log(INFO, "There is room in " + disk.describe("") + " again");
        }
        return true;
    }

    /** Takes back the room that a last checkpoint was written over, since the disk may fill while the space is stopped. */
    void restoreCheckpointReserve() {
        try {
            CheckpointFile.reserve(disk, reservedForCheckpoint);
        } catch (IOException e) {
            LOG.log(WARNING, "There is no room in " + disk.describe("") + " for another checkpoint; free some", e);
        }
    }

    /** A disk that is full only of consumed messages is not full, so the caller reclaims before it gives up. */
    private void allocate(int recordBytes) throws IOException {
        try {
            headroom.makeRoom(recordBytes, guard.call(this::reserveBytes));
        } catch (IOException e) {
            reclaim.perform();
            headroom.makeRoom(recordBytes, guard.call(this::reserveBytes));
        }
    }

    /** Taking a message, even in two phases, writes a few times what it removes from a checkpoint. */
    private long reserveBytes() {
        return 2 * state.checkpointBytes();
    }
}
