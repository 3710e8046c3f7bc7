package io.qspace.internal.replica;

import static io.qspace.internal.replica.Group.A;
import static io.qspace.internal.replica.Group.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.util.AwaitToRun;
import org.assertj.core.util.introspection.FieldSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClosingLogTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    @Test
    void theLogClosesEvenIfItsCacheIsToBeTrimmedJustThen(@TempDir Path root) throws Exception {
        try (Group group = new Group(root, A).startAll()) {
            group.lead(A).close();
            RaftServer.Division division = group.ratisOf(A);
            Object log = division.getRaftLog();
            var lock = field(log, "lock", ReentrantReadWriteLock.class);
            var trimmer = (Thread)
                    field(log, "cacheEviction.daemon", AtomicReference.class).get();
            Thread closer = new Thread(() -> closeAsIfRemoved(division));

            // The lock is fair, so the closer gets it first.
            lock.readLock().lock();
            try {
                closer.start();
                eventually().until(() -> lock.hasQueuedThread(closer));
                overfillCacheOf(log);
                eventually().until(() -> lock.hasQueuedThread(trimmer) || !trimmer.isAlive());
            } finally {
                lock.readLock().unlock();
            }
            closer.join(PATIENCE.toMillis());

            assertThat(closer.isAlive()).as("still closing").isFalse();
        }
    }

    /** Ratis does this by itself, so the member has no say in it. */
    private static void closeAsIfRemoved(RaftServer.Division division) {
        division.close();
        division.getStateMachine()
                .event()
                .notifyServerShutdown(division.getInfo().getRoleInfoProto(), false);
    }

    private static void overfillCacheOf(Object log) throws ReflectiveOperationException {
        Object cache = field(log, "cache", Object.class);
        var limit = cache.getClass().getDeclaredField("maxCachedSegments");
        limit.setAccessible(true);
        limit.setInt(cache, -1);
        field(log, "cacheEviction", AwaitToRun.class).signal();
    }

    private static <T> T field(Object target, String path, Class<T> type) {
        return FieldSupport.extraction().fieldValue(path, type, target);
    }
}
