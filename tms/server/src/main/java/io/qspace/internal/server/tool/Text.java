package io.qspace.internal.server.tool;

/** Wording for people. */
public final class Text {
    private static final int MAX_QUOTED_LENGTH = 60;

    private Text() {}

    public static String count(long number, String one, String several) {
        return number + " " + (number == 1 ? one : several);
    }

    public static String messages(long number) {
        return count(number, "message", "messages");
    }

    /** Quotes the start of what a user wrote. */
    public static String quoted(String text) {
        return "'" + (text.length() > MAX_QUOTED_LENGTH ? text.substring(0, MAX_QUOTED_LENGTH) + "..." : text) + "'";
    }
}
