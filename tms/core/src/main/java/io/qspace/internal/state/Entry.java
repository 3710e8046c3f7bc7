package io.qspace.internal.state;

import io.qspace.internal.record.Attempts;
import io.qspace.internal.record.EntryId;

/**
 * A copy of what the state knows of one queue entry, for use outside the lock.
 *
 * @param slot valid only while the entry is held
 * @param note the number of the stored failure that it reports, or 0
 */
public record Entry(
        int slot, EntryId id, QueueState queue, Place place, Attempts attempts, long note, boolean persistent) {}
