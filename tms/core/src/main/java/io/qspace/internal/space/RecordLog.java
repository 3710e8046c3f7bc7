package io.qspace.internal.space;

import io.qspace.internal.record.LogRecord;
import java.io.IOException;

/**
 * Where records become durable: the local log, or one that replicas share. Thread-safe. A ticket is a positive number,
 * greater than those given before it.
 */
public interface RecordLog {
    /** Adds a record, without I/O, and returns its ticket. Called under the space's lock. */
    long append(LogRecord record);

    /**
     * Returns a ticket that is synced only if the space is still this engine's, or 0 if no other could have taken it over.
     * Work that writes no record waits for this.
     */
    long fence();

    /** Says that a caller counts on this ticket, though a thread may {@link #sync} it only later. Never waits. */
    default void expect(long ticket) {}

    /** Returns once this ticket and every earlier one is durable. After one failure, no later ticket ever is. */
    void sync(long ticket) throws IOException;

    /** Lets a record outlive this process, by the cheapest means: a local log takes no sync for it. */
    void flush(long ticket) throws IOException;

    /** Returns the highest durable ticket. */
    long synced();
}
