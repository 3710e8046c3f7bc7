package io.qspace.internal.state;

import io.qspace.internal.record.Attempts;
import io.qspace.internal.record.Change;
import io.qspace.internal.record.EntryId;

/**
 * A copy of what the state knows of one queue entry, for use outside the lock.
 *
 * @param slot valid only while the entry is held
 * @param group the hash of its group id, or 0
 * @param note the number of the stored failure that it reports, or 0
 * @param edited its terms overrule its body's
 */
public record Entry(
        int slot,
        EntryId id,
        QueueState queue,
        Place place,
        Change.Terms terms,
        int group,
        Attempts attempts,
        long note,
        boolean persistent,
        boolean edited,
        boolean reportsExpiry) {}
