package io.qspace.internal.port;

/**
 * How far a channel has got with one peer. Each end commits it with the messages of a batch.
 *
 * @param peer the other end, as it was then
 * @param sequence the number of the last message; they count from 1 and never wrap
 * @param batch chosen at random for the last batch, so that two histories of one length still differ; 0 before the first
 */
public record ChannelPosition(String channel, SpaceIdentity peer, long sequence, long batch) {}
