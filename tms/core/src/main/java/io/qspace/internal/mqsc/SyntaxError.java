package io.qspace.internal.mqsc;

/** A command that is wrong whatever the space holds. It was not run. */
final class SyntaxError extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int MAX_CITED = 60;

    /** The offset in the command's joined text. */
    final int at;

    SyntaxError(int at, String cause) {
        super(cause, null, false, false);
        this.at = at;
    }

    /** Shortens what the user wrote, to fit into a sentence. */
    static String cite(String text) {
        return text.length() > MAX_CITED ? text.substring(0, MAX_CITED) + "..." : text;
    }
}
