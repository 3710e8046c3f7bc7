package io.qspace.itests.benchmark;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.QueueDefinition;
import io.qspace.api.QueueSpace;
import io.qspace.api.Queues;
import io.qspace.se.QueueSpaceClient;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** QSpace alone, through its native API: what depth, idleness and housekeeping cost. */
final class Scale {
    static final int SHALLOW = 10_000;

    /** What has become of the messages that make a queue deep. */
    enum Backlog {
        READY,
        DELAYED,
        EXPIRED,
        HELD
    }

    private static final int BATCH = 100;
    private static final int WARM_UP_BATCHES = 10_000;
    private static final int TRANSACTION = 50_000;
    private static final Envelope SMALL = Envelope.bytes(new byte[16]);

    private final Path directory;
    private final long opened = System.nanoTime();

    /** Never closed, since the JVM is to be killed. */
    private final QueueSpace space;

    private final Queues queues;

    Scale(Path directory) {
        this.directory = directory;
        this.space = QueueSpaceClient.open("qspace:file:" + directory + "?autoCreate=true");
        this.queues = space.connect();
    }

    double[] obey(String command, int[] numbers) throws Exception {
        return switch (command) {
            case "reopen" -> {
                take(queues);
                yield new double[] {
                    (System.nanoTime() - opened) / 1e9, Contestant.retainedMebibytes(), queues.depth("Q") + 1
                };
            }
            case "idle" -> idleCost(numbers[0], numbers[1], numbers[2]);
            case "stalls" -> stalls(numbers[0], numbers[1]);
            case "shallow" -> {
                fill(SMALL, SHALLOW);
                yield new double[] {microsPerMessage(WARM_UP_BATCHES)};
            }
            case "cost" -> new double[] {microsPerMessage(numbers[0]), queues.depth("Q")};
            default -> deepen(Backlog.valueOf(command), numbers[0]);
        };
    }

    static FileTime lastCheckpointIn(Path directory) throws IOException {
        return Files.getLastModifiedTime(directory.resolve("checkpoint"));
    }

    private double[] deepen(Backlog backlog, int depth) {
        int extra = depth - SHALLOW;
        switch (backlog) {
            case READY, HELD -> fill(SMALL, extra);
            case DELAYED -> fill(SMALL.availableAfter(Duration.ofDays(1)), extra);
            case EXPIRED -> expireTogether(extra);
        }
        for (int held = 0; backlog == Backlog.HELD && held < extra; held += TRANSACTION) {
            // The space knows an open connection, so it need not be kept here.
            Queues holder = space.connect();
            holder.begin();
            IntStream.range(held, Math.min(held + TRANSACTION, extra)).forEach(i -> take(holder));
        }
        return new double[0];
    }

    /** Returns as they expire, so that what follows runs while the space removes them. */
    private void expireTogether(int count) {
        Instant expiry = Instant.now().plusMillis(5_000 + count / 200);
        fill(SMALL.expiresAt(expiry), count);
        if (Instant.now().isAfter(expiry)) {
            throw new IllegalStateException("The messages began to expire before all were enqueued");
        }
        queues.dequeue("NEVER", Duration.between(Instant.now(), expiry));
    }

    /** Returns the cost of an enqueue and a dequeue. In batches, or the time of a sync would hide everything else. */
    private double microsPerMessage(int batches) {
        long start = System.nanoTime();
        for (int batch = 0; batch < batches; batch++) {
            queues.begin();
            for (int i = 0; i < BATCH; i++) {
                queues.enqueue("Q", SMALL);
                take(queues);
            }
            queues.commit();
        }
        return (System.nanoTime() - start) / 1e3 / batches / BATCH;
    }

    /** Returns the process's use of one core, in percent: with an empty space, and with idle queues and consumers. */
    private double[] idleCost(int queueCount, int consumers, int seconds) throws InterruptedException {
        double empty = idlePercent(seconds);
        IntStream.range(0, queueCount).forEach(i -> queues.define(QueueDefinition.named("Q" + i)));
        List<Thread> waiters = IntStream.range(0, consumers)
                .mapToObj(i -> new Thread(() -> space.connect().dequeue("Q" + i, Duration.ofDays(1))))
                .toList();
        waiters.forEach(Thread::start);
        double waiting = idlePercent(seconds);
        if (!waiters.stream().allMatch(Thread::isAlive)) {
            throw new IllegalStateException("A consumer stopped waiting");
        }
        return new double[] {empty, waiting};
    }

    private static double idlePercent(int seconds) throws InterruptedException {
        var system = (com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        // The compiler is still at work at first.
        Thread.sleep(2_000);
        long before = system.getProcessCpuTime();
        Thread.sleep(seconds * 1000L);
        return (system.getProcessCpuTime() - before) / 1e7 / seconds;
    }

    /** Returns p50, p99, p99.9 and the worst of a durable move's microseconds, and how many checkpoints there were. */
    private double[] stalls(int depth, int moves) throws IOException {
        Envelope large = Envelope.bytes(new byte[1024]);
        fill(large, depth);
        double[] micros = new double[moves];
        Set<Object> checkpoints = new HashSet<>();
        for (int i = 0; i < moves; i++) {
            long start = System.nanoTime();
            queues.begin();
            queues.enqueue("Q", take(queues).envelope());
            queues.commit();
            micros[i] = (System.nanoTime() - start) / 1e3;
            if (i % 100 == 0) {
                checkpoints.add(lastCheckpointIn(directory));
            }
        }
        if (checkpoints.size() < 2) {
            throw new IllegalStateException("The run was too short to include a checkpoint");
        }
        Arrays.sort(micros);
        return DoubleStream.concat(
                        Arrays.stream(Contestant.percentiles(micros, 0.5, 0.99, 0.999, 1)),
                        DoubleStream.of(checkpoints.size() - 1))
                .toArray();
    }

    private static Delivery take(Queues queues) {
        return queues.dequeue("Q").orElseThrow();
    }

    private void fill(Envelope envelope, int count) {
        for (int done = 0; done < count; done += 1000) {
            queues.begin();
            IntStream.range(done, Math.min(done + 1000, count)).forEach(i -> queues.enqueue("Q", envelope));
            queues.commit();
        }
    }
}
