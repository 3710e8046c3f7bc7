package io.qspace.internal.record;

import io.qspace.api.QueueDefinition;
import io.qspace.internal.port.BranchId;
import java.util.List;

/** A fact that changes a space's state. Records name things by number and never by their place in a file. */
public sealed interface LogRecord {
    /** Numbers below the limit may be in use for messages, units and queues, even if no record mentions them. */
    record NumbersReserved(long limit) implements LogRecord {}

    /** Creates a queue, or replaces the definition of the one with this id. */
    record QueueDefined(long queue, QueueDefinition definition) implements LogRecord {}

    /** An entry was handed to application code. The end of that delivery cancels this; a crash does not. */
    record Attempted(EntryId entry, boolean alone) implements LogRecord {}

    /** A branch has promised to make these changes if told to. What it takes stays hidden meanwhile. */
    record Prepared(long unit, long time, BranchId branch, String owner, List<Change> changes) implements LogRecord {}

    /**
     * A unit is over. If it was prepared and is now committed, its promised changes are made first; then, whatever the
     * outcome, these. Unit 0 is the space's own housekeeping.
     *
     * @param forced an operator decided, so the branch is remembered until {@link Forgotten}
     */
    record Finished(long unit, long time, boolean committed, boolean forced, List<Change> changes)
            implements LogRecord {}

    /** The coordinator has taken note of a forced outcome. */
    record Forgotten(long unit) implements LogRecord {}
}
