package io.qspace.internal.port;

import java.time.Duration;
import java.util.UUID;

/**
 * One run of a client. It tells a server that has restarted from another that runs beside it, which their Xids may not.
 *
 * @param age how long it has run. Unlike a time, that needs no agreement between clocks
 */
public record Instance(UUID id, Duration age) {
    private static final UUID ID = UUID.randomUUID();
    private static final long BORN_NANOS = System.nanoTime();

    /** Returns this class loader's, as of now. */
    public static Instance current() {
        return new Instance(ID, Duration.ofNanos(System.nanoTime() - BORN_NANOS));
    }
}
