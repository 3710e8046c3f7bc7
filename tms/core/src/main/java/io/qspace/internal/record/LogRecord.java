package io.qspace.internal.record;

import io.qspace.internal.port.BranchId;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** A fact that changes a space's state. Records name things by number and never by their place in a file. */
public sealed interface LogRecord {
    /** Numbers below the limit may be in use for messages, units and objects, even if no record mentions them. */
    record NumbersReserved(long limit) implements LogRecord {}

    /** An entry was handed to application code. The end of that delivery cancels this; a crash does not. */
    record Attempted(EntryId entry, boolean alone) implements LogRecord {}

    /**
     * A branch has promised to make these changes if told to. What it takes stays hidden meanwhile.
     *
     * @param client the run of the process that prepared it, if that was not the space's own
     */
    record Prepared(long unit, long time, BranchId branch, String owner, Optional<UUID> client, List<Change> changes)
            implements LogRecord {
        public Prepared(long unit, long time, BranchId branch, String owner, List<Change> changes) {
            this(unit, time, branch, owner, Optional.empty(), changes);
        }

        public Prepared withChanges(List<Change> others) {
            return new Prepared(unit, time, branch, owner, client, others);
        }
    }

    /**
     * A unit is over. If it was prepared and is now committed, its promised changes are made first; then, whatever the
     * outcome, these. Unit 0 is the space's own housekeeping.
     *
     * @param forced an operator decided, so the branch is remembered until {@link Forgotten}
     */
    record Finished(long unit, long time, boolean committed, boolean forced, List<Change> changes)
            implements LogRecord {
        /** Returns the record of a change that is no unit's. */
        public static Finished of(Change change) {
            return new Finished(0, 0, true, false, List.of(change));
        }
    }

    /** The coordinator has taken note of a forced outcome. */
    record Forgotten(long unit) implements LogRecord {}

    /** An administrative change together with its entry in the audit trail. */
    record Audited(LogRecord action, Change.Put entry) implements LogRecord {}

    /**
     * The space was restored or salvaged. Numbers below the limit were given out by the earlier incarnation, so branches
     * that bear them may have been settled there already.
     */
    record Reincarnated(long limit, UUID earlier) implements LogRecord {}

    /** Readers get no messages while delivery is paused. */
    record DeliverySet(boolean paused) implements LogRecord {}
}
