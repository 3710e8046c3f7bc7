package io.qspace.internal.space;

import static io.qspace.testing.Refusals.assertRefused;
import static io.qspace.testing.SimulatedSpace.xid;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Queues;
import io.qspace.api.Reason;
import io.qspace.internal.client.Link;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.MessageCommand.Range;
import io.qspace.internal.port.MessageCommand.Selection;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.testing.Background;
import io.qspace.testing.SimulatedSpace;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class GroupTest {
    private final SimulatedSpace space = new SimulatedSpace("Q");
    private final Queues first = space.connect();
    private final Queues second = space.connect();

    /** The first letter of a text is its group, and the rest its sequence. */
    private static Envelope grouped(String text) {
        return Envelope.text(text)
                .groupId(text.substring(0, 1))
                .groupSequence(Integer.parseInt(text.substring(1)))
                .property("wanted", true);
    }

    private void put(String... texts) {
        Stream.of(texts).forEach(text -> space.put("Q", grouped(text)));
    }

    private static String next(Queues queues, Match match) {
        return queues.dequeue("Q", match, ZERO).map(Delivery::text).orElse("none");
    }

    static Stream<Match> matches() {
        return Stream.of(Match.any(), Match.selector("wanted"));
    }

    @ParameterizedTest
    @MethodSource("matches")
    void aGroupBelongsToTheTransactionThatHasDequeuedFromIt(Match match) {
        put("a1", "a2", "b1", "a3");
        first.begin();

        assertThat(List.of(next(first, match), next(second, match), next(second, match), next(first, match)))
                .containsExactly("a1", "b1", "none", "a2");
        Background<?> waiting = Background.blocked(
                () -> second.dequeue("Q", match, ofSeconds(99)).orElseThrow().text());
        first.commit();
        assertThat(waiting.result()).isEqualTo("a3");
    }

    @ParameterizedTest
    @MethodSource("matches")
    void aRollbackGivesTheGroupBackInOrder(Match match) {
        put("a1", "a2");
        first.begin();
        next(first, match);
        Background<?> waiting = Background.blocked(
                () -> second.dequeue("Q", match, ofSeconds(99)).orElseThrow().text());

        first.rollback();

        assertThat(waiting.result()).isEqualTo("a1");
    }

    @Test
    void aNewMessageWakesTheTransactionThatHasItsGroup() {
        put("a1");
        first.begin();
        first.dequeue("Q");
        Background<?> other = Background.blocked(
                () -> second.dequeue("Q", ofSeconds(99)).orElseThrow().text());
        Background<?> holder = Background.blocked(
                () -> first.dequeue("Q", ofSeconds(99)).orElseThrow().text());

        put("a2", "b1");

        assertThat(List.of(holder.result(), other.result())).containsExactly("a2", "b1");
    }

    @Test
    void withoutATransactionAReaderKeepsTheGroupUntilItAsksAgain() {
        put("a1", "b1", "a2");
        QueueReader reader = space.session().openReader("Q", Match.any());

        reader.get(Scope.AUTO_COMMIT, ZERO);
        assertThat(next(second, Match.groupId("a"))).isEqualTo("none");
        reader.get(Scope.AUTO_COMMIT, ZERO);
        assertThat(next(second, Match.groupId("a"))).isEqualTo("a2");
    }

    @Test
    void aPreparedBranchKeepsItsGroupThroughARestart() throws XAException {
        put("a1", "a2");
        Link link = space.link();
        link.xaResource().start(xid("x"), XAResource.TMNOFLAGS);
        SimulatedSpace.get(link, "Q");
        link.xaResource().end(xid("x"), XAResource.TMSUCCESS);
        link.xaResource().prepare(xid("x"));
        space.losePowerAndRestart();

        assertThat(space.get("Q")).isEmpty();
        space.session().xaRollback(xid("x"));
        assertThat(space.drain("Q")).map(Delivery::text).containsExactly("a1", "a2");
    }

    @ParameterizedTest
    @MethodSource("matches")
    void competingConsumersWithDelayedRetriesNeverOverlapOrReorderAGroup(Match match) {
        space.alterQueue("Q", "BOTHRESH=0", "RETRYDLY=0,1");
        int each = 150;
        IntStream.rangeClosed(1, each).forEach(i -> put("a" + i, "b" + i, "c" + i));
        Map<String, List<Integer>> done =
                Map.of("a", new ArrayList<>(), "b", new ArrayList<>(), "c", new ArrayList<>());
        Set<String> busy = ConcurrentHashMap.newKeySet();

        List<CompletableFuture<Void>> consumers = IntStream.range(0, 4)
                .mapToObj(seed -> CompletableFuture.runAsync(
                        () -> {
                            Random random = new Random(seed);
                            SpaceSession session = space.session();
                            QueueReader reader = session.openReader("Q", match);
                            while (space.depth("Q") > 0) {
                                space.clock.advance(Duration.ofMillis(1));
                                session.begin();
                                Optional<Envelope> message = reader.get(Scope.LOCAL, Duration.ofMillis(1))
                                        .map(Delivery::envelope);
                                boolean succeeds = random.nextInt(3) > 0;
                                message.ifPresent(envelope -> {
                                    String group = envelope.groupId().orElseThrow();
                                    assertThat(busy.add(group)).isTrue();
                                    if (succeeds) {
                                        done.get(group).add(envelope.groupSequence());
                                    }
                                    busy.remove(group);
                                });
                                if (succeeds) {
                                    session.commit();
                                } else {
                                    session.rollback();
                                }
                            }
                        },
                        task -> new Thread(task).start()))
                .toList();
        consumers.forEach(CompletableFuture::join);

        assertThat(done.values())
                .containsOnly(IntStream.rangeClosed(1, each).boxed().toList());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aGroupGoesOnAfterItsHeadIsParkedUnlessItsQueueIsSetToWait(boolean waits) throws IOException {
        space.alterQueue("Q", "BOTHRESH=1", "GRPWAIT=" + (waits ? "YES" : "NO"));
        put("a1", "a2", "b1");
        first.begin();
        first.dequeue("Q");
        first.rollback();
        space.checkpointAndRestart();

        assertThat(space.available("Q")).isEqualTo(waits ? List.of("b1") : List.of("a2", "b1"));
        space.session()
                .administer(new MessageCommand.EditMessages(
                        QueueDefinition.SPACE_ERROR_QUEUE,
                        MessageCommand.Selection.ALL,
                        new MessageCommand.MoveTo("Q")));
        space.losePowerAndRestart();
        assertThat(space.drain("Q"))
                .map(Delivery::text)
                .isEqualTo(waits ? List.of("a1", "a2", "b1") : List.of("a2", "b1", "a1"));
    }

    @Test
    void aWholeGroupIsDequeuedInSequenceOnceAllOfItIsThere() {
        space.put("Q", grouped("a3").lastInGroup());
        space.put("Q", grouped("a1").correlationId("mine"));
        put("b1");
        assertThat(first.dequeueGroup("Q", Match.any(), ZERO)).isEmpty();
        first.begin();
        Background<?> waiting =
                Background.blocked(() -> first.dequeueGroup("Q", Match.correlationId("mine"), ofSeconds(99)).stream()
                        .map(Delivery::text)
                        .toList());

        put("a2");

        assertThat(waiting.result()).isEqualTo(List.of("a1", "a2", "a3"));
        first.rollback();
        assertThat(second.dequeueGroup("Q", Match.any(), ZERO)).hasSize(3);
        assertThat(space.available("Q")).containsExactly("b1");
    }

    @Test
    void aGroupWithoutSequencesIsInQueueOrderAndALoneMessageIsAGroupOfOne() {
        space.put("Q", Envelope.text("one").groupId("g"));
        space.put("Q", "alone");
        space.put("Q", Envelope.text("two").groupId("g").lastInGroup());
        space.put("Q", Envelope.text("next round").groupId("g"));

        assertThat(Stream.generate(() -> first.dequeueGroup("Q", Match.any(), ZERO).stream()
                                .map(Delivery::text)
                                .toList())
                        .limit(3))
                .containsExactly(List.of("one", "two"), List.of("alone"), List.of());
    }

    @Test
    void theSpaceSplitsALargeMessageAtCharactersAndJoinsItAgain() {
        space.alterQueue("Q", "MAXMSGL=10");
        String text = "gr\u00f6\u00dfer \ud83d\ude00 ".repeat(5);
        assertRefused(Reason.MESSAGE_TOO_LARGE, () -> space.put("Q", text));

        MessageId id = space.put("Q", Envelope.text(text).segmentable().correlationId("c"))
                .id();
        space.losePowerAndRestart();

        assertThat(space.browse("Q")).hasSizeGreaterThan(6).allMatch(segment -> segment.bytes().length <= 10);
        assertThat(String.join("", space.available("Q"))).isEqualTo(text);
        Delivery whole =
                space.connect().dequeueWhole("Q", Match.messageId(id), ZERO).orElseThrow();
        assertThat(List.of(whole.text(), whole.id(), whole.envelope().segmentOffset()))
                .containsExactly(text, id, OptionalLong.empty());
        assertThat(space.depth("Q")).isZero();
    }

    @Test
    void segmentsAreEnqueuedAllOrNone() {
        space.alterQueue("Q", "MAXMSGL=10", "MAXDEPTH=2");

        assertRefused(
                Reason.QUEUE_FULL,
                () -> space.put("Q", Envelope.bytes(new byte[21]).segmentable()));
        assertThat(space.depth("Q")).isZero();
    }

    @Test
    void anApplicationsSegmentsAreJoinedInAnyOrderAndOthersPassThemMeanwhile() {
        space.put("Q", Envelope.text("world").groupId("g").segment(6, true));
        space.put("Q", "plain");

        assertThat(first.dequeueWhole("Q", Match.any(), ZERO).map(Delivery::text))
                .contains("plain");
        assertThat(first.dequeueWhole("Q", Match.any(), ZERO)).isEmpty();
        space.put("Q", Envelope.text("hello ").groupId("g").segment(0, false));
        assertThat(first.dequeueWhole("Q", Match.any(), ZERO).map(Delivery::text))
                .contains("hello world");
        assertRefused(
                Reason.INVALID_ARGUMENT, () -> space.put("Q", Envelope.empty().segment(0, true)));
    }

    @Test
    void messagesThatWereParkedTogetherGoBackInTheirOrder() throws IOException {
        space.alterQueue("Q", "BOTHRESH=1", "GRPWAIT=YES");
        put("a1", "a2", "a3");
        first.begin();
        first.dequeue("Q");
        first.dequeue("Q");
        first.rollback();

        edit(QueueDefinition.SPACE_ERROR_QUEUE, Match.any(), new MessageCommand.MoveTo("Q"));
        space.checkpointAndRestart();

        assertThat(space.available("Q")).containsExactly("a1", "a2", "a3");
    }

    @Test
    void aGroupWaitsWhileAnOperatorsChangeToItsHeadIsWritten() {
        MessageId head = space.put("Q", grouped("a1")).id();
        put("a2");
        List<Delivery> meanwhile = new ArrayList<>();
        space.disk().observe(operation -> {
            space.disk().observe(later -> {});
            second.begin();
            second.dequeue("Q").ifPresent(meanwhile::add);
        });

        edit("Q", Match.messageId(head), new MessageCommand.SetExpiry(Optional.empty()));

        assertThat(meanwhile).isEmpty();
        assertThat(space.available("Q")).containsExactly("a1", "a2");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void whatIsLeftOfOneSplitMessageIsNeverJoinedToAnother(int missing) {
        space.alterQueue("Q", "MAXMSGL=4");
        space.put("Q", Envelope.text("pay 1000").groupId("account").segmentable());
        space.put("Q", Envelope.text("get 2222").groupId("account").segmentable());
        edit("Q", Match.messageId(space.browse("Q").get(missing).id()), new MessageCommand.Remove());

        assertThat(first.dequeueWhole("Q", Match.any(), ZERO))
                .map(Delivery::text)
                .contains("get 2222");
    }

    private void edit(String queue, Match match, MessageCommand.Edit edit) {
        Selection selection = new Selection(match, Range.ALL, Range.ALL, Range.ALL, Optional.empty());
        space.session().administer(new MessageCommand.EditMessages(queue, selection, edit));
    }
}
