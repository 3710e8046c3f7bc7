package io.qspace.internal.server;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Reads lines on a thread of its own. So put can tell when its input has paused, and a get that feeds it from the same
 * stopped space is not blocked, holding the space, while put waits for that.
 */
final class ReadAhead implements AutoCloseable {
    static final int BYTES = 32 << 20;

    private static final int BYTES_PER_LINE = 300;

    /** A body, a failure, or with neither the end of the input. */
    private record Item(@Nullable Envelope body, @Nullable Throwable failure) {
        int weight() {
            return body == null
                    ? 0
                    : Math.min(BYTES, BYTES_PER_LINE + body.body().remaining());
        }
    }

    private final BlockingQueue<Item> items = new LinkedBlockingQueue<>();
    private final Semaphore room = new Semaphore(BYTES);
    private final Thread reader;
    private @Nullable Item arrived;

    ReadAhead(InputLines lines) {
        reader = new Thread(() -> readAll(lines), "qspace-input");
        reader.setDaemon(true);
        reader.start();
    }

    /** Tells whether {@link #next} will return at once, having waited up to this long for that to be so. */
    boolean isReadyWithin(Duration wait) throws InterruptedException {
        if (arrived == null) {
            arrived = items.poll(wait.toNanos(), TimeUnit.NANOSECONDS);
        }
        return arrived != null;
    }

    Optional<Envelope> next() throws InterruptedException {
        Item item = arrived == null ? items.take() : arrived;
        arrived = null;
        room.release(item.weight());
        if (item.failure() instanceof QSpaceException refusal) {
            throw refusal;
        } else if (item.failure() != null) {
            throw new QSpaceException(Reason.INVALID_ARGUMENT, "It cannot be read: " + item.failure(), item.failure());
        }
        return Optional.ofNullable(item.body());
    }

    @Override
    public void close() {
        reader.interrupt();
    }

    private void readAll(InputLines lines) {
        try {
            Item item;
            do {
                item = new Item(lines.next().orElse(null), null);
                room.acquire(item.weight());
                items.add(item);
            } while (item.body() != null);
        } catch (IOException | InterruptedException | RuntimeException | OutOfMemoryError e) {
            items.add(new Item(null, e));
        }
    }
}
