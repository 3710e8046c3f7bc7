package io.qspace.internal.replica;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Logs what is tried again and again only once in a while. Thread-safe. */
final class Notices {
    private static final Duration SILENCE = Duration.ofMinutes(1);

    private final System.Logger log;
    private final Map<String, Long> saidAtNanos = new HashMap<>();
    private volatile String last = "";

    Notices(System.Logger log) {
        this.log = log;
    }

    /** Returns the words of an exception's first cause, which libraries wrap many times. */
    static String cause(Throwable thrown) {
        Throwable first = thrown;
        while (first.getCause() != null) {
            first = first.getCause();
        }
        // Netty's native transport puts the system call before the words.
        return String.valueOf(first.getMessage() != null ? first.getMessage() : first)
                .replaceFirst("^\\w+\\(\\.\\.\\) failed.*?: ", "");
    }

    synchronized void say(System.Logger.Level level, String notice) {
        last = notice;
        saidAtNanos.values().removeIf(since -> System.nanoTime() - since > SILENCE.toNanos());
        if (saidAtNanos.putIfAbsent(notice, System.nanoTime()) == null) {
            log.log(level, notice);
        }
    }

    String last() {
        return last;
    }
}
