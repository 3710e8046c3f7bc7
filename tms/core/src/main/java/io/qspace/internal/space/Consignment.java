package io.qspace.internal.space;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reports;
import io.qspace.internal.state.QueueState;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A message that is ready to be placed: as several drafts if it was segmented, or for several queues if it is published.
 *
 * @param refusal why its address cannot take it, if that is known already; there is then no queue
 * @param onward a publication's copies for other spaces, each of which has a transmission header of its own
 */
record Consignment(
        String address,
        List<Draft> drafts,
        List<QueueState> queues,
        @Nullable QSpaceException refusal,
        List<Consignment> onward) {
    Consignment(String address, List<Draft> drafts, List<QueueState> queues, @Nullable QSpaceException refusal) {
        this(address, drafts, queues, refusal, List.of());
    }

    /** Returns the draft whose id the sender is told. */
    Draft first() {
        return drafts.get(0);
    }

    boolean isPublication() {
        return first().message().topic() != null;
    }

    /** Returns all that must be placed together. */
    List<Consignment> parts() {
        return Stream.concat(Stream.of(this), onward.stream()).toList();
    }

    Consignment refusedWith(QSpaceException cause) {
        return new Consignment(address, drafts, List.of(), cause);
    }

    /** Returns the room that it needs on disk, where a report of arrival may repeat the body. */
    int bytesNeeded() {
        long bytes = 0;
        for (Draft draft : drafts) {
            bytes += draft.record().length;
        }
        boolean twice =
                first().envelope().reports().dataOn(Reports.Event.ARRIVAL).isPresent();
        return (int) Math.min(Integer.MAX_VALUE, (twice ? 2L : 1L) * (1 + onward.size()) * bytes);
    }
}
