package io.qspace.se;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.Queues;
import io.qspace.internal.client.Link;
import io.qspace.internal.client.VisibilityHold;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.testing.ChildJvm;
import io.qspace.testing.SimulatedSpace;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Heap and disk follow the design's budgets, on real files. */
class ScaleTest {
    private static final String URL = "qspace:file:space?autoCreate=true";

    @TempDir
    Path directory;

    @Test
    void aBacklogLargerThanTheHeapRestartsAndDrains() throws Exception {
        assertThat(ChildJvm.run(directory, "-Xmx40m", Backlog.class.getName())).contains("drained 20000 in order");
    }

    @Test
    void aQueuedMessageCostsAboutSixtyFourBytesOfHeap() throws Exception {
        String output = ChildJvm.run(directory, "-XX:+UseSerialGC", "-Xmx256m", HeapCost.class.getName());
        System.out.println(output);

        assertThat(Double.parseDouble(output.replaceAll("(?s).*plain (\\S+).*", "$1")))
                .isBetween(32.0, 64.0);
        assertThat(Double.parseDouble(output.replaceAll("(?s).*correlated (\\S+).*", "$1")))
                .isBetween(32.0, 72.0);
    }

    @Test
    @Tag("soak")
    @Timeout(1800)
    void fiveGigabytesOfChurnPastAnOldMessageAndAPreparedBranchStayUnder512Mebibytes() throws Exception {
        String url = "qspace:file:" + directory + "?autoCreate=true";
        Envelope body = Envelope.bytes(new byte[50_000]);
        long mostBytes = 0;
        try (Space space = Space.open(SpaceUrl.parse(url));
                Link link = new Link(space.openSession(), Duration.ofMinutes(1), VisibilityHold.NONE)) {
            link.put("OLD", Envelope.text("old"));
            link.xaResource().start(SimulatedSpace.xid("a"), XAResource.TMNOFLAGS);
            link.put("OLD", Envelope.text("prepared"));
            link.xaResource().end(SimulatedSpace.xid("a"), XAResource.TMSUCCESS);
            link.xaResource().prepare(SimulatedSpace.xid("a"));
            for (int i = 0; i < 100_000; i++) {
                link.put("Q", body);
                assertThat(SimulatedSpace.get(link, "Q")).isPresent();
                if (i % 20 == 0) {
                    mostBytes = Math.max(
                            mostBytes,
                            Stream.of(directory.toFile().listFiles())
                                    .mapToLong(File::length)
                                    .sum());
                }
            }
        }

        System.out.printf("The directory peaked at %d MiB%n", mostBytes >> 20);
        assertThat(mostBytes).isLessThan(512L << 20);
        try (Space space = Space.open(SpaceUrl.parse(url));
                Link link = new Link(space.openSession(), Duration.ofMinutes(1), VisibilityHold.NONE)) {
            link.xaResource().commit(SimulatedSpace.xid("a"), false);
            assertThat(Stream.generate(() -> SimulatedSpace.get(link, "OLD")
                                    .orElseThrow()
                                    .text())
                            .limit(2))
                    .containsExactly("old", "prepared");
        }
    }

    private static void inBatches(Queues queues, int count, IntConsumer work) {
        for (int i = 0; i < count; i++) {
            if (i % 1000 == 0) {
                queues.begin();
            }
            work.accept(i);
            if (i % 1000 == 999) {
                queues.commit();
            }
        }
    }

    /** Queues 200 MB, restarts, and reads it back. */
    static final class Backlog {
        public static void main(String[] arguments) {
            try (var space = QueueSpaceClient.open(URL);
                    Queues queues = space.connect()) {
                inBatches(
                        queues,
                        20_000,
                        i -> queues.enqueue(
                                "Q", Envelope.bytes(ByteBuffer.allocate(10_000).putInt(0, i))));
            }
            try (var space = QueueSpaceClient.open(URL);
                    Queues queues = space.connect()) {
                inBatches(queues, 20_000, i -> {
                    if (queues.dequeue("Q").orElseThrow().envelope().body().getInt() != i) {
                        throw new AssertionError("Message " + i + " is out of order");
                    }
                });
                System.out.println("drained " + (20_000 - queues.depth("Q")) + " in order");
            }
        }
    }

    /** Prints the heap retained for each message, once the cache is full. */
    static final class HeapCost {
        private static final int MESSAGES = 300_000;

        public static void main(String[] arguments) {
            try (var space = QueueSpaceClient.open(URL);
                    Queues queues = space.connect()) {
                inBatches(queues, 100_000, i -> queues.enqueue("Q", Envelope.text("a")));
                long start = retainedBytes();
                inBatches(queues, MESSAGES, i -> queues.enqueue("Q", Envelope.text("a")));
                long plain = retainedBytes();
                inBatches(
                        queues,
                        MESSAGES,
                        i -> queues.enqueue("Q", Envelope.text("a").correlationId("c" + i)));
                System.out.println("plain " + (plain - start) / (double) MESSAGES);
                System.out.println("correlated " + (retainedBytes() - plain) / (double) MESSAGES);
            }
        }

        /** The least of several readings, since a checkpoint may be under way during one. */
        private static long retainedBytes() {
            long least = Long.MAX_VALUE;
            for (int i = 0; i < 8; i++) {
                ManagementFactory.getMemoryMXBean().gc();
                least = Math.min(
                        least,
                        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
            }
            return least;
        }
    }
}
