package io.qspace.internal.thread;

import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One background thread, which exists only while it is given work. Thread-safe. */
public final class OnCall implements Executor, AutoCloseable {
    private static final int IDLE_SECONDS = 1;

    private final ThreadPoolExecutor pool;
    private volatile @Nullable Thread thread;

    public OnCall(String name) {
        pool = new ThreadPoolExecutor(1, 1, IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
            Thread created = Daemons.create(name, task);
            thread = created;
            return created;
        });
        pool.allowCoreThreadTimeOut(true);
    }

    @Override
    public void execute(Runnable task) {
        pool.execute(task);
    }

    /** Refuses further work, and waits for the thread to finish what it has. */
    @Override
    public void close() {
        pool.shutdown();
        Thread last = thread;
        if (last != null) {
            Daemons.join(last);
        }
    }
}
