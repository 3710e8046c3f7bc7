package io.qspace.internal.space;

import io.qspace.api.Reason;
import io.qspace.internal.state.QueueState;
import io.qspace.internal.state.SpaceState;

/** Bounds the heap that non-persistent messages take, whatever their queues allow. Runs under the lock. */
final class NonPersistentLimit {
    private static final int NO_SPACE_FOR_QUEUE = 2056;

    private final SpaceState state;
    private long uncommitted;

    NonPersistentLimit(SpaceState state) {
        this.state = state;
    }

    /** Throws if a consignment's non-persistent entries would pass the limit. */
    void admit(Consignment consignment) {
        boolean persistent = consignment.first().envelope().isPersistent();
        long more = 0;
        for (QueueState queue : consignment.queues()) {
            more += persistent && !queue.isTemporary()
                    ? 0
                    : consignment.drafts().size();
        }
        long most = state.definitions().space().maxNonPersistent();
        if (more > 0 && state.entries().nonPersistent() + uncommitted + more > most) {
            throw Refusals.of(
                    Reason.QUEUE_FULL,
                    NO_SPACE_FOR_QUEUE,
                    "%s cannot take the message, since the space may hold %d that are non-persistent or on temporary queues; consume some, or raise its MAXNPMSG"
                            .formatted(consignment.address(), most));
        }
    }

    /** Counts an entry until its unit finishes. */
    void reserve(Unit unit) {
        uncommitted++;
        if (unit.nonPersistentPuts++ == 0) {
            unit.afterwards.add(() -> uncommitted -= unit.nonPersistentPuts);
        }
    }
}
