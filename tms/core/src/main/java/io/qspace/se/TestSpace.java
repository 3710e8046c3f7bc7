package io.qspace.se;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.memory.MemorySpace;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;

/**
 * A queue space for unit tests: the real engine, in memory, on a clock that stands still until the test moves it. It
 * touches no file and opens no socket. Thread-safe.
 *
 * <pre>{@code
 * try (var test = TestSpace.create();
 *         var space = QueueSpaceClient.open(test.url() + "?autoCreate=true");
 *         var queues = space.connect()) {
 *     queues.enqueue("REMINDERS", Envelope.text("pay").availableAfter(Duration.ofDays(30)));
 *     test.advance(Duration.ofDays(30));
 *     queues.dequeue("REMINDERS").orElseThrow();
 * }
 * }</pre>
 */
public final class TestSpace implements AutoCloseable {
    private static final Duration LONGEST_STEP = Duration.ofDays(365_000);

    private final MemorySpace space = new MemorySpace();

    private TestSpace() {}

    /** Creates an empty space named {@code TEST}, apart from all others. Its clock starts at the present time. */
    public static TestSpace create() {
        return new TestSpace();
    }

    /** Returns the URL for a {@link QueueSpaceClient} or a JMS connection factory in this JVM. It has no options. */
    public String url() {
        return space.url();
    }

    /** Returns the space's clock, in UTC, for code under test that should see the same time. */
    public Clock clock() {
        return space.clock().withZone(ZoneOffset.UTC);
    }

    /**
     * Moves the clock on, by whole milliseconds. When this returns, the delays, retries, expiries and transaction
     * time-outs that fell due have taken effect. A caller's own wait for a message runs in real time, and is not cut
     * short unless one comes.
     *
     * @throws QSpaceException if the time is negative or over 365,000 days, or the space is closed
     */
    public void advance(Duration time) {
        if (time == null || time.isNegative() || time.compareTo(LONGEST_STEP) > 0) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "The clock cannot advance by %s; give 0 to %d days".formatted(time, LONGEST_STEP.toDays()));
        }
        space.advance(time.toMillis());
    }

    /** Discards the space and its messages. Connections that are still open then fail. Harmless when repeated. */
    @Override
    public void close() {
        space.close();
    }
}
