package io.qspace.internal.model;

import static io.qspace.internal.model.ObjectAttributes.DEADQ;
import static io.qspace.internal.model.ObjectAttributes.MAXNPMSG;
import static io.qspace.internal.model.ObjectAttributes.MAXUMSGS;
import static io.qspace.internal.model.ObjectAttributes.PAGES;
import static io.qspace.internal.model.ObjectAttributes.PAGE_BYTES;
import static io.qspace.internal.model.ObjectAttributes.PERFMEV;
import static io.qspace.internal.model.ObjectAttributes.TRIGINT;

/** What enqueues and dequeues need of the space's own definition, read once. */
public record SpaceSettings(
        long maxBodyBytes,
        long maxOperations,
        long maxNonPersistent,
        String deadLetterQueue,
        long triggerIntervalMillis,
        boolean raisesDepthEvents,
        long declaredBytes) {
    public static SpaceSettings of(Definition space) {
        return new SpaceSettings(
                space.get(QueueAttributes.MAXMSGL),
                space.get(MAXUMSGS),
                space.get(MAXNPMSG),
                space.get(DEADQ),
                space.get(TRIGINT),
                space.get(PERFMEV),
                space.get(PAGES) * PAGE_BYTES);
    }
}
