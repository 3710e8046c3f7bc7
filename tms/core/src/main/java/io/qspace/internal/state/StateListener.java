package io.qspace.internal.state;

import io.qspace.internal.model.Definition;
import org.jspecify.annotations.Nullable;

/** Hears of changes that someone may be waiting for. Called in the middle of a change, so it only signals. */
public interface StateListener {
    /** For recovery, when no one waits yet. */
    StateListener NONE = new StateListener() {};

    /** An entry is due, and no one holds it. */
    default void ready(QueueState queue, int slot) {}

    /** Something that kept a group from consumers has ended. */
    default void groupFreed(QueueState queue, int group) {}

    /** An entry will become available or expire at this time. */
    default void dueAt(long time) {}

    default void bodyFreed(long number) {}

    default void depthChanged(QueueState queue, boolean rose) {}

    /** A delivery was undone, and its entry is put back or parked. */
    default void failed(QueueState queue, boolean parked) {}

    /** An object is new, or its attributes have changed from these. */
    default void defined(long id, @Nullable Definition before) {}

    default void deleted(QueueState queue) {}
}
