package io.qspace.internal.delivery;

import java.time.Duration;

/**
 * A delivery loop's waits.
 *
 * @param linger how long a spare worker waits for a message before it gives its thread back
 * @param grace how long deliveries in flight get to finish when the loop stops
 * @param probe between probes in an outage
 * @param lastAttemptProbe the longest wait between probes that use up a message's last delivery
 */
record Pace(Duration linger, Duration grace, Backoff reconnect, Backoff probe, Duration lastAttemptProbe) {
    static final Pace STANDARD = new Pace(
            Duration.ofSeconds(10),
            Duration.ofSeconds(30),
            Backoff.RECONNECT,
            new Backoff(Duration.ofMillis(250), Duration.ofSeconds(10)),
            Duration.ofMinutes(5));
}
