package io.qspace.internal.record;

/**
 * An entry's deliveries so far.
 *
 * @param failed those that count toward its retries
 * @param excused those undone by a full disk, or by a crash that cannot be blamed on it
 * @param suspect the last one ended in a crash, so the next is made alone
 */
public record Attempts(int failed, int excused, boolean suspect) {
    /** Returns the number of the next delivery. */
    public int next() {
        return (int) Math.min(Integer.MAX_VALUE, 1L + failed + excused);
    }

    public Attempts afterFailure() {
        return new Attempts(plusOne(failed), excused, false);
    }

    /** For a delivery that failed through no fault of the message. */
    public Attempts afterExcuse() {
        return new Attempts(failed, plusOne(excused), false);
    }

    public Attempts afterCrash(boolean alone) {
        return alone ? new Attempts(plusOne(failed), excused, true) : new Attempts(failed, plusOne(excused), true);
    }

    private static int plusOne(int count) {
        return count == Integer.MAX_VALUE ? count : count + 1;
    }
}
