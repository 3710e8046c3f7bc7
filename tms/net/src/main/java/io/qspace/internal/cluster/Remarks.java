package io.qspace.internal.cluster;

import static java.lang.System.Logger.Level.WARNING;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Logs warnings, and none more than once in ten minutes, since most causes come up at every round. Thread-safe. */
final class Remarks {
    private static final System.Logger LOG = System.getLogger(Remarks.class.getPackageName());
    private static final long QUIET_NANOS = TimeUnit.MINUTES.toNanos(10);

    private final String space;
    private final Map<String, Long> madeAt = new HashMap<>();

    Remarks(String space) {
        this.space = space;
    }

    void make(String remark) {
        if (isNew(remark)) {
            LOG.log(WARNING, "Space " + space + ": " + remark);
        }
    }

    private synchronized boolean isNew(String remark) {
        long now = System.nanoTime();
        madeAt.values().removeIf(time -> now - time > QUIET_NANOS);
        return madeAt.putIfAbsent(remark, now) == null;
    }
}
