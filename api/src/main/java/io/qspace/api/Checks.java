package io.qspace.api;

import java.time.Duration;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Argument checks shared by the values of this package. */
final class Checks {
    private static final int MAX_NAME_LENGTH = 127;
    private static final String NAME_PUNCTUATION = "._-/%";
    private static final Pattern QUALIFIED = Pattern.compile("(?s)queue://[^/]{0,127}/(.*)");
    private static final String TOPIC = "topic://";

    private Checks() {}

    static <T> T present(@Nullable T value, String what) {
        if (value == null) {
            throw invalid(what + " is null; give a value");
        }
        return value;
    }

    static String queueName(@Nullable String name) {
        if (name == null || name.isEmpty()) {
            throw new QSpaceException(Reason.INVALID_NAME, "The queue name is missing; give one");
        }
        if (name.length() > MAX_NAME_LENGTH) {
            throw new QSpaceException(
                    Reason.INVALID_NAME,
                    "Queue name '%s...' has %d characters; use at most %d"
                            .formatted(printable(name.substring(0, 40)), name.length(), MAX_NAME_LENGTH));
        }
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (!Character.isLetterOrDigit(c) && NAME_PUNCTUATION.indexOf(c) < 0) {
                throw new QSpaceException(
                        Reason.INVALID_NAME,
                        "Queue name '%s' has U+%04X at position %d; use letters, digits and %s"
                                .formatted(printable(name), (int) c, i + 1, NAME_PUNCTUATION));
            }
        }
        return name;
    }

    /** A queue's name, alone or with its space's, or a topic. */
    static String address(@Nullable String address) {
        if (address != null && address.startsWith(TOPIC)) {
            return TOPIC + nonEmptyText(address.substring(TOPIC.length()), "The topic");
        }
        Matcher qualified = QUALIFIED.matcher(address == null ? "" : address);
        if (!qualified.matches()) {
            return queueName(address);
        }
        queueName(qualified.group(1));
        return text(address, "The address");
    }

    /** Text is stored as UTF-8, which would silently turn half a surrogate pair into a question mark. */
    static String text(@Nullable String value, String what) {
        String text = present(value, what);
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                if (!Character.isSupplementaryCodePoint(text.codePointAt(i))) {
                    throw invalid("%s has half a surrogate pair at index %d; mend it or send bytes".formatted(what, i));
                }
                i++;
            }
        }
        return text;
    }

    static String nonEmptyText(@Nullable String value, String what) {
        String text = text(value, what);
        if (text.isEmpty()) {
            throw invalid(what + " is empty; give a value");
        }
        return text;
    }

    static long between(long value, long lowest, long highest, String what) {
        if (value < lowest || value > highest) {
            throw invalid("%s is %d; use %d to %d".formatted(what, value, lowest, highest));
        }
        return value;
    }

    /** Rounds down to what is stored, a count of milliseconds. */
    static Duration millis(Duration duration, String what) {
        if (present(duration, what).isNegative()) {
            throw invalid("%s is %s; it cannot be negative".formatted(what, duration));
        }
        Duration longest = Duration.ofMillis(Long.MAX_VALUE);
        return duration.compareTo(longest) > 0 ? longest : Duration.ofMillis(duration.toMillis());
    }

    /** Rounds to what is stored, a positive count of milliseconds since the epoch. */
    static Instant millis(Instant instant, String what) {
        Instant earliest = Instant.ofEpochMilli(1);
        Instant latest = Instant.ofEpochMilli(Long.MAX_VALUE);
        if (present(instant, what).isBefore(earliest)) {
            return earliest;
        }
        return instant.isAfter(latest) ? latest : Instant.ofEpochMilli(instant.toEpochMilli());
    }

    static QSpaceException invalid(String message) {
        return new QSpaceException(Reason.INVALID_ARGUMENT, message);
    }

    private static String printable(String text) {
        return text.replaceAll("\\p{C}", "?");
    }
}
