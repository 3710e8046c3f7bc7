package io.qspace.itests.benchmark;

import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Runs one job on several threads, and times it from when all are ready until the last is done. */
final class Crew {
    /** A thread's job. It prepares, calls {@code ready}, works, and calls {@code done} before it tidies up. */
    interface Job {
        void run(Crew crew) throws Exception;
    }

    private final CyclicBarrier barrier;
    private final AtomicLong finish = new AtomicLong();
    private volatile long start;

    private Crew(int threads) {
        barrier = new CyclicBarrier(threads, () -> start = System.nanoTime());
    }

    static double seconds(int threads, Job job) throws Exception {
        Crew crew = new Crew(threads);
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            Callable<Void> member = () -> {
                job.run(crew);
                return null;
            };
            for (Future<Void> result : pool.invokeAll(Collections.nCopies(threads, member))) {
                result.get();
            }
        } finally {
            pool.shutdownNow();
        }
        return (crew.finish.get() - crew.start) / 1e9;
    }

    void ready() throws Exception {
        barrier.await(1, TimeUnit.MINUTES);
    }

    void done() {
        finish.accumulateAndGet(System.nanoTime(), (latest, now) -> latest == 0 || now - latest > 0 ? now : latest);
    }
}
