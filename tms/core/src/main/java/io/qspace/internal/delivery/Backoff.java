package io.qspace.internal.delivery;

import java.time.Duration;

/** Waits that double from the first to the longest. */
public record Backoff(Duration first, Duration longest) {
    /** For a space or an endpoint that is out of reach. */
    public static final Backoff RECONNECT = new Backoff(Duration.ofMillis(100), Duration.ofSeconds(5));

    /** Returns the wait that follows this many earlier ones. */
    public Duration after(long waits) {
        Duration doubled = first.multipliedBy(1L << Math.min(waits, 30));
        return doubled.compareTo(longest) < 0 ? doubled : longest;
    }
}
