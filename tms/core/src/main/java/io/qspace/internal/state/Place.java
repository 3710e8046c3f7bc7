package io.qspace.internal.state;

/**
 * Where an entry stands in its queue. Lower comes first, but for the rank; {@link Ordering} says what each part holds.
 * Records never mention places.
 */
public record Place(long major, long minor, int rank, long label, long nudge) implements Comparable<Place> {
    /** Before every entry. */
    public static final Place START = new Place(Long.MIN_VALUE, 0, 0, 0, 0);

    /** Returns the place after which this one is the first. */
    public Place justBefore() {
        return new Place(major, minor, rank, label, nudge - 1);
    }

    @Override
    public int compareTo(Place other) {
        return compareTo(other.major, other.minor, other.rank, other.label, other.nudge);
    }

    int compareTo(long otherMajor, long otherMinor, int otherRank, long otherLabel, long otherNudge) {
        if (major != otherMajor || minor != otherMinor) {
            return major != otherMajor ? Long.compare(major, otherMajor) : Long.compare(minor, otherMinor);
        }
        if (rank != otherRank) {
            return Integer.compare(otherRank, rank);
        }
        return label != otherLabel ? Long.compare(label, otherLabel) : Long.compare(nudge, otherNudge);
    }
}
