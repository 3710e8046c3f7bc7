package io.qspace.internal.replica;

import java.lang.reflect.Field;
import org.apache.ratis.server.raftlog.RaftLog;
import org.apache.ratis.util.AwaitToRun;

/**
 * The thread that trims the cache of Ratis's log, which has to end before the log closes. Ratis 3.3 waits for it while
 * holding the log's lock, and so for ever if the thread is after that lock. Nothing public leads to it.
 */
final class CacheEviction {
    private CacheEviction() {}

    /** Returns once the thread has ended. */
    static void stop(RaftLog log) {
        try {
            Field thread = log.getClass().getDeclaredField("cacheEviction");
            thread.setAccessible(true);
            ((AwaitToRun) thread.get(log)).close();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("This is not the Ratis release that QSpace was built with", e);
        }
    }
}
