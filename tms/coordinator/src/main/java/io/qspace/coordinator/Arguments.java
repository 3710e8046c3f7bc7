package io.qspace.coordinator;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Checks what a caller passes, and names what is wrong. */
final class Arguments {
    private static final int MAX_COUNT = 1000;
    private static final Duration LONGEST = Duration.ofDays(365);

    private Arguments() {}

    static <T> T given(@Nullable T value, String what) {
        if (value == null) {
            throw invalid("The %s is null; give a value".formatted(what));
        }
        return value;
    }

    static int count(int value, String what) {
        if (value < 1 || value > MAX_COUNT) {
            throw invalid("The %s is %d; give a number from 1 to %d".formatted(what, value, MAX_COUNT));
        }
        return value;
    }

    static Duration atLeast(Duration shortest, Duration value, String what) {
        if (given(value, what).compareTo(shortest) < 0 || value.compareTo(LONGEST) > 0) {
            throw invalid("The %s is %s; give from %d ms to 365 days".formatted(what, value, shortest.toMillis()));
        }
        return value;
    }

    static QSpaceException invalid(String message) {
        return new QSpaceException(Reason.INVALID_ARGUMENT, message);
    }
}
