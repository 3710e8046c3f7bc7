package io.qspace.internal.ra;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a deployer's properties. All are text, so that the complaint about a bad one is ours and names it. */
final class Values {
    private Values() {}

    /** A blank value counts as none, since descriptors have no other way to say so. */
    static Optional<String> given(@Nullable String value) {
        return Optional.ofNullable(value).map(String::strip).filter(text -> !text.isEmpty());
    }

    static int number(String property, String value, int lowest, int highest) {
        String digits = value.strip();
        long number = digits.matches("[0-9]{1,18}") ? Long.parseLong(digits) : -1;
        if (number < lowest || number > highest) {
            throw invalid(property, value, "give a whole number from %d to %d".formatted(lowest, highest));
        }
        return (int) number;
    }

    /** Refuses a value that does not fit the pattern, whatever its case. */
    static void expect(String property, @Nullable String value, String pattern, String expected) {
        given(value).filter(text -> !text.matches("(?i)" + pattern)).ifPresent(text -> {
            throw invalid(property, text, "give " + expected);
        });
    }

    static QSpaceException invalid(String property, String value, String advice) {
        return new QSpaceException(
                Reason.INVALID_ARGUMENT, "Property %s is '%s'; %s".formatted(property, value, advice));
    }
}
