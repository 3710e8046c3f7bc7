package io.qspace.internal.delivery;

import io.qspace.api.QSpaceException;
import java.util.ArrayList;
import java.util.List;

/** What to make of an exception. */
public final class Faults {
    private static final int MAX_CHAIN = 50;

    private Faults() {}

    /** Tells a mistake in what was asked for, which no retry will mend, from a space that is down. */
    public static boolean isBadInput(QSpaceException e) {
        return switch (e.reason()) {
            case INVALID_ARGUMENT, INVALID_NAME, INVALID_SELECTOR, INVALID_URL -> true;
            // Deployments create their queues, so an unknown one has a name that the space keeps for itself.
            case UNKNOWN_QUEUE -> true;
            default -> false;
        };
    }

    /** Tells whether a space that is open has found that a name stands for another kind of thing than was asked for. */
    public static boolean namesSomethingElse(QSpaceException e) {
        return switch (e.reason()) {
            case WRONG_OBJECT_TYPE, OBJECT_EXISTS, UNKNOWN_SPACE -> true;
            default -> false;
        };
    }

    /** Returns an exception and its causes, outermost first. Bounded, since causes may form a cycle. */
    public static List<Throwable> chain(Throwable thrown) {
        List<Throwable> chain = new ArrayList<>();
        for (Throwable next = thrown; next != null && chain.size() < MAX_CHAIN; next = next.getCause()) {
            chain.add(next);
        }
        return chain;
    }

    /** Describes the root cause, without the layers that a container wraps around it. */
    static String rootCause(Throwable thrown) {
        List<Throwable> chain = chain(thrown);
        return chain.get(chain.size() - 1).toString();
    }
}
