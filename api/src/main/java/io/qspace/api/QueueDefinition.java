package io.qspace.api;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The name and the common settings of a queue. Immutable: each method that takes an argument returns a changed copy.
 *
 * <pre>{@code
 * queues.define(QueueDefinition.named("TRANSFER").maxDeliveries(3).errorQueue("TRANSFER.ERRORS"));
 * }</pre>
 */
public final class QueueDefinition {
    /** The space's own error queue. It always exists, has no limits, and retries without end. */
    public static final String SPACE_ERROR_QUEUE = "SYSTEM.ERROR.QUEUE";

    private static final int MEBIBYTE = 1 << 20;

    /** What decides the order in which available messages are read. Later versions may add more. */
    public enum Order {
        /** Higher priority first. */
        PRIORITY,
        /** Earlier availability time first, which is the time of the enqueue unless the sender set one. */
        TIME,
        /** Earlier expiry first, and messages that never expire last. */
        EXPIRATION,
        /** In commit order. */
        FIFO,
        /** Latest commit first. */
        LIFO
    }

    private final String name;
    private final Settings settings;

    private QueueDefinition(String name, Settings settings) {
        this.name = name;
        this.settings = settings;
    }

    /**
     * Returns a queue with the default settings. A name is case-sensitive and has 1 to 127 letters, digits and {@code .
     * _ - / %}. Names that start with {@code SYSTEM.} belong to the space.
     */
    public static QueueDefinition named(String name) {
        return new QueueDefinition(Checks.queueName(name), new Settings());
    }

    /** Returns the queue's name. */
    public String name() {
        return name;
    }

    /**
     * Sets the order, most significant first; {@link Order#PRIORITY} by default. Ties are settled by the last, which is
     * {@link Order#FIFO} unless {@link Order#LIFO} is given. A queue that holds messages can only change between plain
     * priority and plain FIFO order, which then applies to those that arrive later.
     */
    public QueueDefinition order(Order first, Order... then) {
        List<Order> keys = new ArrayList<>();
        for (int i = 0; i <= then.length; i++) {
            Order key = Checks.present(i == 0 ? first : then[i - 1], "The order");
            if (keys.contains(key) || keys.contains(Order.FIFO) || keys.contains(Order.LIFO)) {
                throw Checks.invalid(
                        "The order has %s after %s; give each key once, and FIFO or LIFO last".formatted(key, keys));
            }
            keys.add(key);
        }
        if (!keys.contains(Order.FIFO) && !keys.contains(Order.LIFO)) {
            keys.add(Order.FIFO);
        }
        return with(copy -> copy.order = List.copyOf(keys));
    }

    /** Returns the order, which ends with {@link Order#FIFO} or {@link Order#LIFO}. */
    public List<Order> order() {
        return settings.order;
    }

    /** Sets how many deliveries may fail before a message goes to the error queue; 10 by default, 0 for no limit. */
    public QueueDefinition maxDeliveries(int count) {
        return with(copy -> copy.maxDeliveries = (int) Checks.between(count, 0, 999_999_999, "maxDeliveries"));
    }

    /** Returns how many deliveries may fail, or 0 for no limit. */
    public int maxDeliveries() {
        return settings.maxDeliveries;
    }

    /**
     * Sets the waits before the first, second and later retries; the last one repeats. Give one for a fixed delay. By
     * default the first retry is immediate, and the waits then double from 100 ms to 12.8 s.
     */
    public QueueDefinition retryDelays(Duration first, Duration... later) {
        Duration[] delays = new Duration[1 + (int) Checks.between(later.length, 0, 99, "The number of later delays")];
        for (int i = 0; i < delays.length; i++) {
            delays[i] = Checks.millis(i == 0 ? first : later[i - 1], "A retry delay");
        }
        return with(copy -> copy.retryDelays = List.of(delays));
    }

    /** Returns the waits before each retry; the last one repeats. */
    public List<Duration> retryDelays() {
        return settings.retryDelays;
    }

    /** Names the queue for messages that run out of retries. While it is missing or full, the space's is used. */
    public QueueDefinition errorQueue(String queue) {
        if (Checks.queueName(queue).equals(name)) {
            throw Checks.invalid("Queue " + name + " cannot be its own error queue; name another");
        }
        return with(copy -> copy.errorQueue = queue);
    }

    /** Returns the queue's own error queue. */
    public Optional<String> errorQueue() {
        return Optional.ofNullable(settings.errorQueue);
    }

    /** Limits the number of messages, counting uncommitted ones; 0, the default, for no limit. */
    public QueueDefinition maxDepth(long messages) {
        return with(copy -> copy.maxDepth = Checks.between(messages, 0, 999_999_998, "maxDepth"));
    }

    /** Returns the most messages that the queue holds, or 0 for no limit. */
    public long maxDepth() {
        return settings.maxDepth;
    }

    /** Limits the size of a body; 4 MiB by default, and at most 100 MiB. */
    public QueueDefinition maxBodyBytes(int bytes) {
        return with(copy -> copy.maxBodyBytes = (int) Checks.between(bytes, 0, 100 * MEBIBYTE, "maxBodyBytes"));
    }

    /** Returns the size of the largest body that the queue accepts. */
    public int maxBodyBytes() {
        return settings.maxBodyBytes;
    }

    /** Sets how long after its enqueue a key given to {@link Envelope#onlyOnce} is remembered; 24 hours by default. */
    public QueueDefinition idempotencyWindow(Duration window) {
        return with(copy -> copy.idempotencyWindow = Checks.millis(window, "The idempotency window"));
    }

    /** Returns how long an idempotency key is remembered. */
    public Duration idempotencyWindow() {
        return settings.idempotencyWindow;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof QueueDefinition that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return ("queue %s (order %s, maxDeliveries %d, retryDelays %s, errorQueue %s, maxDepth %d, maxBodyBytes %d,"
                        + " idempotencyWindow %s)")
                .formatted(
                        name,
                        order(),
                        maxDeliveries(),
                        retryDelays(),
                        errorQueue().orElse(SPACE_ERROR_QUEUE),
                        maxDepth(),
                        maxBodyBytes(),
                        idempotencyWindow());
    }

    private List<Object> values() {
        return List.of(
                name,
                order(),
                maxDeliveries(),
                retryDelays(),
                errorQueue(),
                maxDepth(),
                maxBodyBytes(),
                idempotencyWindow());
    }

    private QueueDefinition with(Consumer<Settings> change) {
        Settings copy = settings.copy();
        change.accept(copy);
        return new QueueDefinition(name, copy);
    }

    /** Changed only before the definition's final field publishes it. */
    private static final class Settings implements Cloneable {
        private static final List<Duration> GROWING_DELAYS =
                List.of(0, 100, 200, 400, 800, 1600, 3200, 6400, 12_800).stream()
                        .map(Duration::ofMillis)
                        .toList();

        List<Order> order = List.of(Order.PRIORITY, Order.FIFO);
        int maxDeliveries = 10;
        List<Duration> retryDelays = GROWING_DELAYS;

        @Nullable
        String errorQueue;

        long maxDepth;
        int maxBodyBytes = 4 * MEBIBYTE;
        Duration idempotencyWindow = Duration.ofHours(24);

        Settings copy() {
            try {
                return (Settings) clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }
}
