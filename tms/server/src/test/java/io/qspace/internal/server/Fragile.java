package io.qspace.internal.server;

import io.qspace.api.Delivery;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.api.ServiceName;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** A service whose JVM one request kills. It is slow, so that others are in flight then. */
@ServiceName("FRAGILE")
public final class Fragile implements Service {
    static final String FATAL = "fatal";
    static final int DIED = 42;

    @Override
    public Reply call(Delivery request) {
        if (request.text().equals(FATAL)) {
            Runtime.getRuntime().halt(DIED);
        }
        LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
        return Reply.success(request.text());
    }
}
