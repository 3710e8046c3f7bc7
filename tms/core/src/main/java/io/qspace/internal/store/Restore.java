package io.qspace.internal.store;

import io.qspace.internal.disk.Disk;
import io.qspace.internal.log.RecordReader;
import io.qspace.internal.log.Segments;
import io.qspace.internal.port.Command.SpaceStatus;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.record.LogRecord.DeliverySet;
import io.qspace.internal.state.SpaceState;
import java.io.IOException;

/**
 * Makes a space from a backup. The world has moved on since: its messages may have been processed and its prepared
 * branches settled. So delivery starts paused, and those branches are kept from their coordinator, which by now would
 * take them for orphans and roll them back.
 */
public final class Restore {
    private Restore() {}

    /** Reads a backup, or any stopped space, and writes a new incarnation of it. */
    public static SpaceStatus restore(Disk backup, Environment target, String operator) throws IOException {
        Loaded.requireSpaceOn(backup);
        SpaceCopy.requireEmpty(target.disk());
        Loaded loaded = Loaded.checkpointOf(backup);
        SpaceIdentity earlier = loaded.header().identity();
        SpaceState state = loaded.state();
        Segments segments = target.withDisk(backup).segmentsOf(earlier.id());
        loaded.replayAll(segments);

        Successor successor = new Successor(state, earlier, state.numberLimit(), target);
        state.apply(new DeliverySet(true));
        try (RecordReader reader = segments.reader()) {
            successor.write(reader, operator, "Restored from " + backup.describe("") + ", with delivery paused");
        }
        return new SpaceStatus(successor.identity(), true, state.messages());
    }
}
