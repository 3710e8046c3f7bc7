package io.qspace.internal.state;

/**
 * Where an entry stands in its queue: higher ranks first, then lower labels. Records never mention labels, and they are
 * given out far apart, so an entry can be put before another, and its neighbours relabelled if no gap is left.
 */
public record Place(int rank, long label) implements Comparable<Place> {
    /** Before every entry. */
    public static final Place START = new Place(Integer.MAX_VALUE, Long.MIN_VALUE);

    static final long LABEL_GAP = 1 << 12;

    @Override
    public int compareTo(Place other) {
        return compare(rank, label, other.rank, other.label);
    }

    static int compare(int rank, long label, int otherRank, long otherLabel) {
        return rank != otherRank ? Integer.compare(otherRank, rank) : Long.compare(label, otherLabel);
    }
}
