package io.qspace.internal.space;

import io.qspace.api.QSpaceException;
import io.qspace.internal.state.QueueState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A message that is ready to be placed: as several drafts if it was segmented, or for several queues if it is published.
 *
 * @param refusal why its address cannot take it, if that is known already; there is then no queue
 */
record Consignment(
        String address,
        List<Draft> drafts,
        List<QueueState> queues,
        @Nullable QSpaceException refusal) {
    /** Returns the draft whose id the sender is told. */
    Draft first() {
        return drafts.get(0);
    }

    boolean isPublication() {
        return first().message().topic() != null;
    }

    int storedBytes() {
        long bytes = 0;
        for (Draft draft : drafts) {
            bytes += draft.record().length;
        }
        return (int) Math.min(bytes, Integer.MAX_VALUE);
    }
}
