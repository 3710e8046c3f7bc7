package io.qspace.se;

import static io.qspace.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Queues;
import io.qspace.api.Reason;
import io.qspace.testing.Background;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The native API as a program uses it: a real directory, a real clock and real threads. */
class QueuesTest {
    private static final Duration LONG = Duration.ofMinutes(1);

    @TempDir
    Path directory;

    private QueueSpaceClient space;
    private Queues queues;

    @BeforeEach
    void open() {
        space = QueueSpaceClient.open("qspace:file:" + directory);
        queues = space.connect();
        queues.define(QueueDefinition.named("Q"));
    }

    @AfterEach
    void close() {
        queues.close();
        space.close();
    }

    private void restart() {
        close();
        open();
    }

    private List<String> drain(String queue) {
        return Stream.generate(() -> queues.dequeue(queue))
                .takeWhile(Optional::isPresent)
                .map(delivery -> delivery.orElseThrow().text())
                .toList();
    }

    @Test
    void everyFieldSurvivesARestart() {
        Map<String, Object> properties = Map.of(
                "s",
                "é😀",
                "z",
                true,
                "b",
                (byte) -1,
                "h",
                (short) -2,
                "i",
                -3,
                "j",
                Long.MIN_VALUE,
                "f",
                -1.5f,
                "d",
                2.5);
        Instant past = Instant.ofEpochMilli(1000);
        Instant future = Instant.parse("2999-01-01T00:00:00Z");
        var receipt = queues.enqueue(
                "Q",
                Envelope.text("héllo 😀")
                        .priority(70)
                        .correlationId("c")
                        .replyTo("R")
                        .failTo("F")
                        .contentType("application/json")
                        .type("order")
                        .groupId("g")
                        .groupSequence(2)
                        .lastInGroup()
                        .availableAt(past)
                        .expiresAt(future)
                        .properties(properties));

        restart();

        Delivery delivery = queues.dequeue("Q").orElseThrow();
        assertThat(delivery.text()).isEqualTo("héllo 😀");
        assertThat(delivery.id()).isEqualTo(receipt.id());
        assertThat(delivery.enqueuedAt()).isEqualTo(receipt.enqueuedAt());
        assertThat(delivery.sender()).isEqualTo(System.getProperty("user.name"));
        assertThat(delivery.deliveryCount()).isOne();
        Envelope envelope = delivery.envelope();
        assertThat(envelope.priority()).isEqualTo(70);
        assertThat(envelope.correlationId()).contains("c");
        assertThat(envelope.replyTo()).contains("R");
        assertThat(envelope.failTo()).contains("F");
        assertThat(envelope.contentType()).contains("application/json");
        assertThat(envelope.type()).contains("order");
        assertThat(envelope.groupId()).contains("g");
        assertThat(envelope.groupSequence()).isEqualTo(2);
        assertThat(envelope.isLastInGroup()).isTrue();
        assertThat(envelope.availableAt()).contains(past);
        assertThat(envelope.expiresAt()).contains(future);
        assertThat(envelope.properties()).isEqualTo(properties);
    }

    @Test
    void noBodyEmptyTextAndEmptyBytesStayApart() {
        Stream.of(Envelope.empty(), Envelope.text(""), Envelope.bytes(new byte[0]))
                .forEach(envelope -> queues.enqueue("Q", envelope));

        assertThat(Stream.generate(() -> queues.dequeue("Q").orElseThrow().envelope())
                        .limit(3)
                        .map(envelope -> envelope.hasBody() + "/" + envelope.isText()))
                .containsExactly("false/false", "true/true", "true/false");
    }

    @Test
    void aBodyLargerThanASegmentComesBackWhole() {
        queues.define(QueueDefinition.named("BIG").maxBodyBytes(100 << 20));
        byte[] body = new byte[40 << 20];
        new Random(1).nextBytes(body);
        queues.enqueue("BIG", Envelope.bytes(body));
        queues.enqueue("BIG", Envelope.text("after"));

        restart();

        assertThat(queues.dequeue("BIG").orElseThrow().envelope().body().mismatch(ByteBuffer.wrap(body)))
                .isEqualTo(-1);
        assertThat(drain("BIG")).containsExactly("after");
    }

    @Test
    void priorityComesFirstAndThenCommitOrder() {
        queues.define(QueueDefinition.named("FIFO").order(QueueDefinition.Order.FIFO));
        for (String queue : List.of("Q", "FIFO")) {
            queues.enqueue(queue, Envelope.text("low").priority(1));
            queues.enqueue(queue, Envelope.text("first"));
            queues.enqueue(queue, Envelope.text("high").priority(100));
            queues.enqueue(queue, Envelope.text("second"));
        }

        restart();

        assertThat(drain("Q")).containsExactly("high", "first", "second", "low");
        assertThat(drain("FIFO")).containsExactly("low", "first", "high", "second");
    }

    @Test
    void nonPersistentMessagesKeepTheirTurnUntilARestart() {
        queues.begin();
        queues.enqueue("Q", Envelope.text("a").nonPersistent());
        queues.enqueue("Q", Envelope.text("b"));
        queues.enqueue("Q", Envelope.text("c").nonPersistent());
        queues.commit();
        assertThat(queues.dequeue("Q").orElseThrow().text()).isEqualTo("a");

        restart();

        assertThat(drain("Q")).containsExactly("b");
    }

    @Test
    void dequeuesByIdCorrelationIdAndSelector() {
        queues.enqueue("Q", Envelope.text("plain"));
        MessageId id = queues.enqueue("Q", Envelope.text("by id")).id();
        queues.enqueue("Q", Envelope.text("low").correlationId("c").priority(10));
        queues.enqueue("Q", Envelope.text("high").correlationId("c").priority(40));
        queues.enqueue("Q", Envelope.text("binary").correlationId(new byte[] {1, -1}));
        queues.enqueue("Q", Envelope.text("selected").property("amount", 7));
        restart();

        assertThat(Stream.of(
                                Match.correlationId("c"),
                                Match.correlationId("c"),
                                Match.correlationId("c"),
                                Match.messageId(id),
                                Match.messageId(id),
                                Match.correlationId(new byte[] {1, -1}),
                                Match.selector("amount > 7"),
                                Match.selector("amount = 7"))
                        .map(match -> queues.dequeue("Q", match, Duration.ZERO)
                                .map(Delivery::text)
                                .orElse("none")))
                .containsExactly("high", "low", "none", "by id", "none", "binary", "none", "selected");
        assertThat(drain("Q")).containsExactly("plain");
    }

    @Test
    void anIdFindsNothingOnAnotherQueueOrFromAnotherSpace() {
        queues.define(QueueDefinition.named("OTHER"));
        MessageId id = queues.enqueue("Q", Envelope.text("a")).id();
        byte[] foreign = id.toBytes();
        foreign[0] ^= 1;

        assertThat(queues.dequeue("OTHER", Match.messageId(id), Duration.ZERO)).isEmpty();
        assertThat(queues.dequeue("Q", Match.messageId(MessageId.of(foreign)), Duration.ZERO))
                .isEmpty();
        assertThat(drain("Q")).containsExactly("a");
    }

    @Test
    void peekLeavesTheMessageAndSeesNothingThatIsHeld() {
        queues.enqueue("Q", Envelope.text("a"));
        queues.enqueue("Q", Envelope.text("b"));
        assertThat(queues.peek("Q", Match.any()).orElseThrow().text()).isEqualTo("a");

        queues.begin();
        assertThat(queues.dequeue("Q").orElseThrow().deliveryCount()).isOne();

        assertThat(queues.peek("Q", Match.any()).orElseThrow().text()).isEqualTo("b");
        assertThat(queues.depth("Q")).isEqualTo(2);
    }

    @Test
    void aLocalTransactionIsInvisibleUntilItCommits() {
        queues.begin();
        queues.enqueue("Q", Envelope.text("undone"));
        queues.rollback();
        queues.begin();
        queues.enqueue("Q", Envelope.text("kept"));
        assertThat(queues.dequeue("Q")).isEmpty();
        queues.commit();

        assertThat(drain("Q")).containsExactly("kept");
    }

    @Test
    void closingRollsBackAndTheCountSurvivesARestart() {
        queues.enqueue("Q", Envelope.text("a"));
        queues.enqueue("Q", Envelope.text("b"));
        queues.begin();
        queues.dequeue("Q");
        queues.enqueue("Q", Envelope.text("undone"));

        restart();

        Delivery again = queues.dequeue("Q").orElseThrow();
        assertThat(again.text()).isEqualTo("a");
        assertThat(again.deliveryCount()).isEqualTo(2);
        assertThat(drain("Q")).containsExactly("b");
    }

    @Test
    void aWaitingDequeueIsWokenByItsOwnMessage() {
        try (Queues waiter = space.connect()) {
            var reply = Background.blocked(() -> waiter.dequeue("Q", Match.correlationId("mine"), LONG));

            queues.enqueue("Q", Envelope.text("theirs").correlationId("theirs"));
            queues.enqueue("Q", Envelope.text("mine").correlationId("mine"));

            assertThat(reply.result().orElseThrow().text()).isEqualTo("mine");
        }
    }

    @Test
    void aWaitingDequeueIsWokenWhenAMessageComesDue() {
        var receipt = queues.enqueue("Q", Envelope.text("later").availableAfter(Duration.ofMillis(300)));

        Delivery delivery = queues.dequeue("Q", LONG).orElseThrow();

        assertThat(delivery.envelope().availableAt())
                .contains(receipt.enqueuedAt().plusMillis(300));
        assertThat(Instant.now()).isAfterOrEqualTo(receipt.enqueuedAt().plusMillis(300));
    }

    @Test
    void closingEndsAWait() {
        Queues waiter = space.connect();
        var wait = Background.blocked(() -> waiter.dequeue("Q", Duration.ofSeconds(Long.MAX_VALUE)));

        waiter.close();

        assertRefused(Reason.CLOSED, wait::result);
    }

    @Test
    void anInterruptEndsOnlyAWaitAndLeavesTheFilesOpen() {
        Thread.currentThread().interrupt();
        try {
            queues.enqueue("Q", Envelope.bytes(new byte[3 << 20]));
            restart();
            assertThat(queues.dequeue("Q")).isPresent();
            assertRefused(Reason.INTERRUPTED, () -> queues.dequeue("Q", LONG));
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        queues.enqueue("Q", Envelope.text("still working"));
        assertThat(drain("Q")).containsExactly("still working");
    }

    @Test
    void competingConsumersGetEachMessageOnceAndInItsSendersOrder() {
        int each = 400;
        var producers = IntStream.range(0, 4)
                .mapToObj(sender -> Background.run(() -> {
                    try (Queues own = space.connect()) {
                        IntStream.range(0, each)
                                .forEach(i -> own.enqueue(
                                        "Q", Envelope.text(sender + ":" + i).property("even", i % 2 == 0)));
                    }
                    return sender;
                }))
                .toList();
        var consumers = Stream.of(Match.any(), Match.any(), Match.selector("even"), Match.selector("NOT even"))
                .map(match -> Background.run(() -> consume(match, producers)))
                .toList();

        List<String> all = new ArrayList<>();
        for (var consumer : consumers) {
            List<String> seen = consumer.result();
            assertThat(seen.stream()
                            .filter(text -> text.startsWith("0:"))
                            .map(text -> Integer.valueOf(text.substring(2))))
                    .isSorted();
            all.addAll(seen);
        }
        assertThat(all).hasSize(4 * each).doesNotHaveDuplicates();
    }

    private List<String> consume(Match match, List<Background<Integer>> producers) {
        List<String> seen = new ArrayList<>();
        try (Queues own = space.connect()) {
            while (!producers.stream().allMatch(Background::isDone) || own.depth("Q") > 0) {
                own.dequeue("Q", match, Duration.ofMillis(20)).ifPresent(delivery -> seen.add(delivery.text()));
            }
        }
        return seen;
    }

    @Test
    void idsAreNotReusedEvenIfTheirMessagesLeftNoTrace() {
        MessageId lost = queues.enqueue("Q", Envelope.empty().nonPersistent()).id();

        restart();

        assertThat(queues.enqueue("Q", Envelope.empty().nonPersistent()).id().toString())
                .isGreaterThan(lost.toString());
    }

    @Test
    void aRefusedCallLeavesItsTransactionFitToCommit() {
        queues.define(QueueDefinition.named("SMALL").maxDepth(1).maxBodyBytes(3));
        queues.begin();
        queues.enqueue("SMALL", Envelope.text("abc"));

        assertRefused(Reason.QUEUE_FULL, () -> queues.enqueue("SMALL", Envelope.text("a")));
        assertRefused(Reason.MESSAGE_TOO_LARGE, () -> queues.enqueue("SMALL", Envelope.text("abcd")))
                .hasMessageContainingAll("SMALL", "4 bytes", "maxBodyBytes");
        assertRefused(Reason.MESSAGE_TOO_LARGE, () -> queues.enqueue("Q", Envelope.bytes(new byte[(4 << 20) + 1])));
        assertRefused(
                Reason.MESSAGE_TOO_LARGE,
                () -> queues.enqueue("Q", Envelope.empty().property("p", "x".repeat(1 << 20))));
        assertRefused(Reason.UNKNOWN_QUEUE, () -> queues.enqueue("q", Envelope.empty()))
                .hasMessageContainingAll("no queue q", "autoCreate");
        assertRefused(Reason.UNKNOWN_QUEUE, () -> queues.dequeue("NOPE"));
        assertRefused(Reason.INVALID_SELECTOR, () -> queues.dequeue("Q", Match.selector("a ="), Duration.ZERO));
        assertRefused(Reason.INVALID_ARGUMENT, () -> queues.dequeue("Q", Duration.ofSeconds(-1)));
        assertRefused(Reason.INVALID_ARGUMENT, () -> queues.enqueue("Q", null));
        assertRefused(Reason.INVALID_NAME, () -> queues.enqueue(null, Envelope.empty()));
        assertRefused(Reason.INVALID_NAME, () -> queues.define(QueueDefinition.named("SYSTEM.MINE")));
        assertRefused(Reason.TRANSACTION_STATE, queues::begin);
        queues.commit();

        assertRefused(Reason.TRANSACTION_STATE, queues::commit);
        assertThat(drain("SMALL")).containsExactly("abc");
        assertThat(queues.depth("Q")).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "two words", "tab\t", "nul\0", "a*", "a'b"})
    void aBadNameIsRefusedEvenWhereQueuesAreCreatedOnUse(String name) {
        try (var creating = QueueSpaceClient.open("qspace:file:" + directory + "?autoCreate=true");
                Queues own = creating.connect()) {
            assertRefused(Reason.INVALID_NAME, () -> own.enqueue(name, Envelope.empty()));
            assertRefused(Reason.INVALID_NAME, () -> own.dequeue(name));
        }
    }

    @Test
    void autoCreateMakesTheQueuesThatAMessageNames() {
        try (var creating = QueueSpaceClient.open("qspace:file:" + directory + "?autoCreate=true");
                Queues own = creating.connect()) {
            own.enqueue("x".repeat(127), Envelope.text("a").replyTo("R").failTo("F"));
            assertRefused(Reason.INVALID_NAME, () -> own.enqueue("x".repeat(128), Envelope.empty()));
        }

        assertThat(Stream.of("x".repeat(127), "R", "F").map(queues::depth)).containsExactly(1L, 0L, 0L);
        assertRefused(Reason.UNKNOWN_QUEUE, () -> queues.depth("NOT.FOR.THIS.URL"));
    }
}
