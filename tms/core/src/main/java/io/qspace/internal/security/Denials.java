package io.qspace.internal.security;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;

/** Words a refusal. */
final class Denials {
    private static final int LONGEST_CITATION = 127;

    private Denials() {}

    static QSpaceException of(String message) {
        return new QSpaceException(Reason.NOT_AUTHORIZED, message);
    }

    /** Makes a caller's text fit for one line of a log. */
    static String cite(String text) {
        String start = text.length() > LONGEST_CITATION ? text.substring(0, LONGEST_CITATION) + "..." : text;
        return start.replaceAll("\\p{C}", "?");
    }
}
