package io.qspace.internal.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.internal.client.Link;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeliveryLoopTest {
    private static final Duration WAIT = Duration.ofSeconds(60);

    private final List<String> seen = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Reply> answer = new CompletableFuture<>();
    private Rig rig;

    @TempDir
    Path directory;

    @BeforeEach
    void open() {
        rig = new Rig(directory);
        rig.define("IN", 3);
        rig.define("OUT", 3);
    }

    @AfterEach
    void close() {
        answer.complete(Reply.success());
        rig.close();
    }

    @Test
    void singleWorkerDeliversInOrderAndBeginsNothingWhileIdle() {
        rig.serve("IN", 1, this::record);
        rig.send("IN", "m", 3);

        awaitDrained();
        assertThat(seen).containsExactly("m0", "m1", "m2");
        assertThat(rig.begun).hasValue(3);
    }

    @Test
    void crewGrowsToItsLimitAndShrinksToOneThread() {
        rig.send("IN", "m", 20);
        rig.serve("IN", 4, this::block);

        await(() -> seen.size() == 4);
        assertThat(rig.threads).hasSize(4);
        answer.complete(Reply.success());
        awaitDrained();
        await(() -> rig.threads.size() == 1);

        rig.send("IN", "later", 1);
        awaitDrained();
        assertThat(seen).hasSize(21).doesNotHaveDuplicates();
    }

    @Test
    void slowDeliveryDoesNotHoldUpTheNext() {
        rig.serve("IN", 2, request -> request.text().startsWith("slow") ? block(request) : record(request));
        rig.send("IN", "slow", 1);
        await(() -> seen.size() == 1);
        rig.send("IN", "quick", 5);

        await(() -> rig.queues.depth("IN") == 1);
        assertThat(seen).hasSize(6);
    }

    @Test
    void deliveryGoesOnWhenTheHostHasNoMoreThreads() {
        rig.threadLimit = 1;
        rig.send("IN", "m", 5);
        rig.serve("IN", 4, this::record);

        awaitDrained();
        assertThat(seen).hasSize(5);
    }

    @Test
    void replyToAMissingQueueIsParkedAndTheRequestIsDone() {
        rig.serve("IN", 1, request -> Reply.success("done"));
        rig.queues.enqueue("IN", Envelope.text("a").replyTo("NOWHERE"));

        Delivery parked = take(QueueDefinition.SPACE_ERROR_QUEUE);
        assertThat(parked.text()).isEqualTo("done");
        assertThat(parked.failure().orElseThrow().kind()).isEqualTo(Failure.Kind.UNDELIVERABLE);
        awaitDrained();
    }

    @Test
    void nullReplyIsAFailure() {
        rig.serve("IN", 1, request -> null);
        rig.send("IN", "m", 1);

        Failure failure = take(QueueDefinition.SPACE_ERROR_QUEUE).failure().orElseThrow();
        assertThat(failure.cause()).contains("returned null");
        assertThat(failure.deliveryCount()).isEqualTo(3);
    }

    @Test
    void errorsAndInterruptsFromTheApplicationDoNotEndTheLoop() {
        rig.serve("IN", 1, request -> {
            Thread.currentThread().interrupt();
            if (request.deliveryCount() == 1) {
                throw new StackOverflowError();
            }
            return record(request);
        });
        rig.send("IN", "m", 2);

        awaitDrained();
        assertThat(seen).containsExactly("m0", "m1");
    }

    @Test
    void messagesWaitUncountedWhileTheEndpointIsUnavailable() {
        rig.endpointsAvailable = false;
        rig.queues.enqueue("IN", Envelope.text("a").replyTo("OUT"));
        rig.serve("IN", 1, request -> Reply.success("delivery " + request.deliveryCount()));
        await(() -> rig.refusals.get() > 5);

        rig.endpointsAvailable = true;

        assertThat(take("OUT").text()).isEqualTo("delivery 1");
    }

    @Test
    void loopReconnectsWhenItsSessionEnds() {
        rig.serve("IN", 1, this::record);
        await(() -> rig.links.size() == 2);
        rig.links.forEach(Link::close);

        rig.send("IN", "m", 1);

        awaitDrained();
        assertThat(seen).containsExactly("m0");
    }

    @Test
    void planThatTheSpaceRefusesFailsTheStart() {
        assertThatThrownBy(() -> rig.serve("SYSTEM.MINE", 1, this::record))
                .isInstanceOf(QSpaceException.class)
                .hasMessageContaining("SYSTEM.MINE");
        assertThat(rig.threads).isEmpty();
    }

    @Test
    void stopLetsTheDeliveryInFlightCommitAndTakesNoMore() {
        rig.send("IN", "m", 2);
        DeliveryLoop loop = rig.serve("IN", 1, this::block);
        await(() -> seen.size() == 1);

        loop.requestStop();
        answer.complete(Reply.success());
        loop.stop();

        Delivery left = take("IN");
        assertThat(left.text()).isEqualTo("m1");
        assertThat(left.deliveryCount()).isEqualTo(1);
        assertThat(rig.queues.depth("IN")).isZero();
        assertThat(rig.links).noneMatch(link -> link.session().isUsable());
    }

    @Test
    void stopEndsALoopThatIsReconnecting() {
        rig.endpointsAvailable = false;
        rig.send("IN", "m", 1);
        DeliveryLoop loop = rig.serve("IN", 1, this::record);
        await(() -> rig.refusals.get() > 1);

        loop.stop();

        await(rig.threads::isEmpty);
        assertThat(take("IN").deliveryCount()).isEqualTo(1);
    }

    @Test
    void stopRollsBackADeliveryThatOutlastsTheGrace() {
        rig.grace = Duration.ofMillis(10);
        rig.queues.enqueue("IN", Envelope.text("stuck").replyTo("OUT"));
        DeliveryLoop loop = rig.serve("IN", 1, this::block);
        await(() -> seen.size() == 1);

        loop.stop();

        await(rig.threads::isEmpty);
        assertThat(take("IN").text()).isEqualTo("stuck");
        assertThat(rig.queues.depth("OUT")).isZero();
    }

    @Test
    void outageKeepsTheBacklogOutOfTheErrorQueue() {
        rig.define("IN", 10);
        rig.send("IN", "m", 200);
        AtomicInteger calls = new AtomicInteger();
        // With no pause, this many failures would use up the deliveries of some forty messages.
        rig.serve("IN", 8, request -> {
            if (calls.incrementAndGet() <= 400) {
                throw new IllegalStateException("database down");
            }
            return record(request);
        });

        awaitDrained();
        assertThat(rig.parked()).isLessThanOrEqualTo(Outage.THRESHOLD);
        assertThat(seen).hasSize(200 - (int) rig.parked()).doesNotHaveDuplicates();
    }

    @Test
    void flappingDatabaseKeepsTheBacklogOutOfTheErrorQueue() {
        rig.define("IN", 10);
        rig.send("IN", "m", 200);
        AtomicInteger calls = new AtomicInteger();
        // Ten outages of sixty calls each, with two good calls in between.
        rig.serve("IN", 1, request -> {
            int call = calls.getAndIncrement();
            if (call < 620 && call % 62 < 60) {
                throw new IllegalStateException("database down");
            }
            return record(request);
        });

        awaitDrained();
        // Four before the first pause, and then at most the one message that runs into each outage.
        assertThat(rig.parked()).isLessThanOrEqualTo(Outage.THRESHOLD - 1 + 9);
        assertThat(seen).hasSize(200 - (int) rig.parked()).doesNotHaveDuplicates();
    }

    @Test
    void lonePoisonMessageIsParkedRightAfterAnOutage() {
        rig.define("IN", 10);
        rig.send("IN", "m", 20);
        AtomicInteger calls = new AtomicInteger();
        DeliveryLoop loop = rig.serve("IN", 1, request -> {
            if (calls.incrementAndGet() <= 50) {
                throw new IllegalStateException("database down");
            }
            return refusingPoison().call(request);
        });
        awaitDrained();
        long parkedByTheOutage = rig.parked();

        rig.send("IN", "poison", 1);
        await(() -> rig.parked() == parkedByTheOutage + 1);
        rig.send("IN", "good", 1);

        await(() -> seen.contains("good0") && !loop.outage.isOn());
    }

    @Test
    void messagesInFlightAtACrashAreDeliveredOneAtATime(@TempDir Path afterCrash) throws IOException {
        rig.send("IN", "m", 2);
        rig.send("OUT", "n", 1);
        rig.serve("IN", 2, this::block);
        rig.serve("OUT", 1, this::block);
        await(() -> seen.size() == 3);
        try (Stream<Path> files = Files.list(directory)) {
            for (Path file : files.filter(path -> !path.endsWith("lock")).toList()) {
                Files.copy(file, afterCrash.resolve(file.getFileName()));
            }
        }
        answer.complete(Reply.success());
        rig.close();

        rig = new Rig(afterCrash);
        Semaphore turns = new Semaphore(0);
        Service inTurn = request -> {
            turns.acquireUninterruptibly();
            return Reply.success();
        };
        rig.serve("IN", 2, inTurn);
        rig.serve("OUT", 1, inTurn);
        try {
            for (int done = 0; done < 3; done++) {
                int expected = done + 1;
                await(() -> rig.begun.get() >= expected && rig.threadsAtTheGate() >= 3 - expected);
                assertThat(rig.begun).hasValue(expected);
                turns.release();
            }
        } finally {
            turns.release(3);
        }
    }

    @Test
    void fewPoisonMessagesAreParkedWithNoPause() {
        rig.send("IN", "poison", Outage.THRESHOLD - 1);
        DeliveryLoop loop = rig.serve("IN", 4, refusingPoison());

        await(() -> rig.parked() == Outage.THRESHOLD - 1);
        assertThat(loop.outage.isOn()).isFalse();
    }

    @Test
    void poisonWithNoErrorQueueIsKeptAndReportedWhileOthersFlow() {
        rig.queues.define(QueueDefinition.named("IN").maxDeliveries(1).errorQueue("MISSING"));
        rig.send("IN", "poison", 1);
        rig.send("IN", "good", 2);
        var log = new ByteArrayOutputStream();
        var handler = new StreamHandler(log, new SimpleFormatter());
        Logger logger = Logger.getLogger("io.qspace");
        logger.addHandler(handler);
        try {
            rig.serve("IN", 1, refusingPoison());
            awaitDrained();
        } finally {
            logger.removeHandler(handler);
            handler.close();
        }

        Delivery parked = take(QueueDefinition.SPACE_ERROR_QUEUE);
        assertThat(parked.text()).isEqualTo("poison0");
        assertThat(seen).containsExactly("good0", "good1");
        assertThat(log.toString(UTF_8))
                .contains(parked.id() + " was moved from queue IN to " + QueueDefinition.SPACE_ERROR_QUEUE);
    }

    @Test
    void runOfPoisonDoesNotHoldUpTheGoodMessagesBehindIt() {
        rig.send("IN", "poison", 30);
        rig.send("IN", "good", 100);
        rig.serve("IN", 1, refusingPoison());

        await(() -> seen.size() == 100);
        assertThat(seen).allMatch(text -> text.startsWith("good")).doesNotHaveDuplicates();
    }

    @Test
    void queueOfNothingButPoisonIsParkedInTheEnd() {
        rig.lastAttemptProbe = Duration.ofMillis(10);
        rig.send("IN", "poison", 12);
        rig.serve("IN", 1, refusingPoison());

        await(() -> rig.parked() == 12);
        assertThat(rig.begun).hasValue(12 * 3);
    }

    private Service refusingPoison() {
        return request -> {
            if (request.text().startsWith("poison")) {
                throw new IllegalArgumentException("poison");
            }
            return record(request);
        };
    }

    private Reply record(Delivery request) {
        seen.add(request.text());
        return Reply.success();
    }

    private Reply block(Delivery request) {
        seen.add(request.text());
        try {
            return answer.get();
        } catch (InterruptedException | ExecutionException e) {
            return Reply.success("too late");
        }
    }

    private Delivery take(String queue) {
        return rig.queues.dequeue(queue, WAIT).orElseThrow();
    }

    private void awaitDrained() {
        await(() -> rig.queues.depth("IN") == 0);
    }

    static void await(Callable<Boolean> condition) {
        Awaitility.await().atMost(WAIT).pollInterval(Duration.ofMillis(5)).until(condition);
    }
}
