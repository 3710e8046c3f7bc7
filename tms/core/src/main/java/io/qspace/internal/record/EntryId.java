package io.qspace.internal.record;

/**
 * Identifies a message's place on a queue, wherever it is moved.
 *
 * @param body the number of the stored message
 * @param copy tells apart the entries that share one body; 0 for the first
 */
public record EntryId(long body, int copy) {}
