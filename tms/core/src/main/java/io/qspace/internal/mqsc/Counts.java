package io.qspace.internal.mqsc;

/**
 * What came of a script.
 *
 * @param lost it was not run to its end, since the space failed
 */
public record Counts(int read, int syntaxErrors, int failed, boolean lost) {
    public static final int ALL_DONE = 0;
    public static final int SOME_FAILED = 10;
    public static final int NOT_RUN = 20;

    static final Counts NONE = new Counts(0, 0, 0, false);

    /** Returns runmqsc's. */
    public int exitCode() {
        if (lost) {
            return NOT_RUN;
        }
        return syntaxErrors + failed > 0 ? SOME_FAILED : ALL_DONE;
    }

    Counts plus(Result.Status status) {
        return switch (status) {
            case DONE -> new Counts(read + 1, syntaxErrors, failed, lost);
            case SYNTAX_ERROR -> new Counts(read + 1, syntaxErrors + 1, failed, lost);
            case FAILED -> new Counts(read + 1, syntaxErrors, failed + 1, lost);
            case LOST -> new Counts(read + 1, syntaxErrors, failed + 1, true);
        };
    }
}
