package io.qspace.internal.state;

/**
 * What is remembered of a queue's oldest message, so that finding it needs no index of its own. Bodies are numbered in
 * the order of their enqueue, and a search takes up where the last one ended.
 */
public final class Seniority {
    /** No entry that has been offered has a lower body, unless its sender's delay is still running. */
    long floor = Long.MAX_VALUE;

    private long knownBody;
    private long knownSince;

    /** Returns since when a message has been due, if that was noted last, and else 0. */
    public long dueSince(long body) {
        return body == knownBody ? knownSince : 0;
    }

    public void note(long body, long dueSince) {
        knownBody = body;
        knownSince = dueSince;
    }

    void include(long body) {
        floor = Math.min(floor, body);
    }
}
