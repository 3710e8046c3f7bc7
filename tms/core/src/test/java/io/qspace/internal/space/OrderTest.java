package io.qspace.internal.space;

import static io.qspace.testing.Refusals.assertRefused;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.api.MessageTypes;
import io.qspace.api.Persistence;
import io.qspace.api.QueueDefinition;
import io.qspace.api.QueueDefinition.Order;
import io.qspace.api.Queues;
import io.qspace.api.Reason;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Replies;
import io.qspace.internal.port.Scope;
import io.qspace.testing.SimulatedSpace;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tuxedo's orders, and what its senders and operators can do to them. */
class OrderTest {
    private final SimulatedSpace space = new SimulatedSpace();

    private void assertOrderLasts(String... texts) throws IOException {
        assertThat(space.available("Q")).containsExactly(texts);
        space.losePowerAndRestart();
        assertThat(space.available("Q")).containsExactly(texts);
        space.checkpointAndRestart();
        assertThat(space.drain("Q")).map(Delivery::text).containsExactly(texts);
    }

    private long edit(Match match, MessageCommand.Edit edit) {
        var all = MessageCommand.Range.ALL;
        var selection = new MessageCommand.Selection(match, all, all, all, Optional.empty());
        return space.session()
                .administer(new MessageCommand.EditMessages("Q", selection, edit))
                .messages();
    }

    static Stream<List<Order>> everyOrder() {
        List<List<Order>> orders = new ArrayList<>(List.of(List.of()));
        for (int i = 0; i < orders.size(); i++) {
            for (Order key : List.of(Order.PRIORITY, Order.TIME, Order.EXPIRATION)) {
                if (!orders.get(i).contains(key)) {
                    orders.add(Stream.concat(orders.get(i).stream(), Stream.of(key))
                            .toList());
                }
            }
        }
        return orders.stream()
                .flatMap(keys -> Stream.of(Order.FIFO, Order.LIFO)
                        .map(last ->
                                Stream.concat(keys.stream(), Stream.of(last)).toList()));
    }

    @ParameterizedTest
    @MethodSource("everyOrder")
    void messagesAreReadInTheQueuesOrder(List<Order> order) throws IOException {
        record Sent(int number, int priority, Instant available, Instant expiry) {}
        space.define(QueueDefinition.named("Q")
                .order(order.get(0), order.stream().skip(1).toArray(Order[]::new)));
        Random random = new Random(1);
        Instant now = space.clock.instant();
        List<Sent> sent = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            Sent next = new Sent(
                    i,
                    1 + 99 * random.nextInt(2),
                    now.plusSeconds(random.nextInt(3) - 1),
                    random.nextBoolean() ? Instant.MAX : now.plusSeconds(100 + random.nextInt(2)));
            Envelope envelope = Envelope.text("" + i).priority(next.priority());
            envelope = next.available().equals(now) ? envelope : envelope.availableAt(next.available());
            space.put("Q", next.expiry().equals(Instant.MAX) ? envelope : envelope.expiresAt(next.expiry()));
            sent.add(next);
        }
        space.pass(ofSeconds(1));

        Map<Order, Comparator<Sent>> keys = Map.of(
                Order.PRIORITY, Comparator.comparingInt(Sent::priority).reversed(),
                Order.TIME, Comparator.comparing(Sent::available),
                Order.EXPIRATION, Comparator.comparing(Sent::expiry),
                Order.FIFO, Comparator.comparingInt(Sent::number),
                Order.LIFO, Comparator.comparingInt(Sent::number).reversed());
        sent.sort(
                order.stream().map(keys::get).reduce(Comparator::thenComparing).orElseThrow());
        assertOrderLasts(sent.stream().map(each -> "" + each.number()).toArray(String[]::new));
    }

    @ParameterizedTest
    @ValueSource(strings = {"FIFO", "LIFO", "PRIORITY", "TIME,PRIORITY"})
    void messagesGoToTheTopOrBeforeAnyOtherHoweverOften(String order) throws IOException {
        space.defineQueue("Q", "SORTBY=" + order, "OUTORDER=TOP,MSGID");
        Random random = new Random(2);
        List<String> expected = new ArrayList<>(List.of("first"));
        List<MessageId> ids = new ArrayList<>(List.of(space.put("Q", "first").id()));
        for (int i = 0; i < 400; i++) {
            // Long runs before one message use up the gap in front of it.
            int at = i % 200 < 150 ? ids.size() - 1 : random.nextInt(ids.size() + 1) - 1;
            Envelope envelope = Envelope.text("" + i).priority(1 + random.nextInt(100));
            ids.add(
                    Math.max(at, 0),
                    space.put("Q", at < 0 ? envelope.atTop() : envelope.before(ids.get(at)))
                            .id());
            expected.add(Math.max(at, 0), "" + i);
        }

        assertOrderLasts(expected.toArray(String[]::new));
    }

    @Test
    void aSelectiveReaderMissesNothingWhenPlacesAreRespaced() {
        space.defineQueue("Q", "OUTORDER=MSGID");
        MessageId last = space.put("Q", "last").id();
        QueueReader reader = space.session().openReader("Q", Match.selector("wanted"));
        for (int i = 0; i < 200; i++) {
            space.put("Q", Envelope.text("" + i).before(last).property("wanted", i % 2 == 0));
            if (i % 30 == 0) {
                assertThat(reader.get(Scope.AUTO_COMMIT, ZERO)).isPresent();
            }
        }

        assertThat(Stream.generate(() -> reader.get(Scope.AUTO_COMMIT, ZERO)).takeWhile(Optional::isPresent))
                .hasSize(93);
    }

    @Test
    void aMessageWhoseSuccessorHasGoneByItsCommitGoesToTheTop() throws IOException {
        space.defineQueue("Q", "OUTORDER=MSGID");
        MessageId first = space.put("Q", "first").id();
        space.put("Q", "second");
        Queues sender = space.connect();
        sender.begin();
        sender.enqueue("Q", Envelope.text("urgent").before(first));
        space.get("Q");
        sender.commit();

        assertOrderLasts("urgent", "second");
    }

    @Test
    void jumpingTheOrderNeedsPermissionAndAMessageOnThatQueue() {
        space.defineQueue("Q", "OUTORDER=MSGID");
        space.defineQueue("OTHER");
        MessageId elsewhere = space.put("OTHER", "x").id();

        assertRefused(
                        Reason.INVALID_ARGUMENT,
                        () -> space.put("Q", Envelope.empty().atTop()))
                .hasMessageContaining("TOP");
        assertRefused(
                Reason.INVALID_ARGUMENT,
                () -> space.put("OTHER", Envelope.empty().before(elsewhere)));
        assertRefused(
                Reason.UNKNOWN_MESSAGE, () -> space.put("Q", Envelope.empty().before(elsewhere)));
        assertThat(space.depth("Q")).isZero();
    }

    @Test
    void theOrderOfAQueueWithMessagesChangesOnlyBetweenPriorityAndFifo() throws IOException {
        space.defineQueue("Q", "MSGDLVSQ=FIFO", "DEFPRTY=4");
        space.put("Q", Envelope.text("low").priority(10));
        space.put("Q", Envelope.text("high").priority(90));

        assertRefused(Reason.QUEUE_NOT_EMPTY, () -> space.alterQueue("Q", "SORTBY=LIFO"));
        assertRefused(Reason.INVALID_ARGUMENT, () -> space.defineQueue("BAD", "SORTBY=FIFO,TIME"));
        space.alterQueue("Q", "MSGDLVSQ=PRIORITY");
        space.put("Q", Envelope.text("later").priority(60));

        assertOrderLasts("later", "low", "high");
    }

    @Test
    void aQueuesDefaultLifetimeYieldsToTheSendersChoiceAndSparesStoredMessages() {
        space.defineQueue("Q");
        space.put("Q", "stored");
        space.alterQueue("Q", "DEFEXPRY=5000");
        space.put("Q", "default");
        space.put("Q", Envelope.text("own").expiresAfter(ofSeconds(6)));
        space.put("Q", Envelope.text("never").neverExpires());

        space.pass(ofSeconds(5));
        assertThat(space.available("Q")).containsExactly("stored", "own", "never");
        space.pass(ofSeconds(1));
        assertThat(space.available("Q")).containsExactly("stored", "never");
    }

    @Test
    void anOperatorChangesPriorityAvailabilityAndExpiry() throws IOException {
        space.defineQueue("Q");
        Instant soon = space.clock.instant().plusSeconds(5);
        MessageId demoted = space.put("Q", "demoted").id();
        MessageId hastened = space.put("Q", Envelope.text("hastened").availableAfter(ofSeconds(99)))
                .id();
        MessageId spared =
                space.put("Q", Envelope.text("spared").expiresAt(soon)).id();
        MessageId doomed = space.put("Q", "doomed").id();
        MessageId postponed = space.put("Q", "postponed").id();

        edit(Match.messageId(demoted), new MessageCommand.SetPriority(3));
        edit(Match.messageId(hastened), new MessageCommand.SetAvailability(soon));
        edit(Match.messageId(spared), new MessageCommand.SetExpiry(Optional.empty()));
        edit(Match.messageId(doomed), new MessageCommand.SetExpiry(Optional.of(soon)));
        edit(Match.messageId(postponed), new MessageCommand.SetAvailability(soon.plusSeconds(1)));
        space.pass(ofSeconds(5));

        assertThat(space.browse("Q").get(1).envelope().expiresAt()).isEmpty();
        assertThat(space.browse("Q").get(2).envelope().priority()).isEqualTo(3);
        assertThat(space.session()
                        .administer(new MessageCommand.ListMessages("Q", MessageCommand.Selection.ALL, 1))
                        .messages())
                .map(MessageCommand.MessageSummary::id)
                .containsExactly(spared, postponed, demoted);
        assertOrderLasts("hastened", "spared", "demoted");
    }

    @Test
    void anOperatorMovesAllTheSelectedMessagesOrNoneAndPassesOverThoseInUse() {
        space.defineQueue("Q");
        space.defineQueue("SMALL", "MAXDEPTH=1");
        space.defineQueue("LARGE");
        List<MessageId> ids = Stream.of("held", "a", "b")
                .map(text -> space.put("Q", text).id())
                .toList();
        Queues consumer = space.connect();
        consumer.begin();
        consumer.dequeue("Q");

        assertRefused(Reason.QUEUE_FULL, () -> edit(Match.any(), new MessageCommand.MoveTo("SMALL")));
        assertThat(edit(Match.any(), new MessageCommand.MoveTo("LARGE"))).isEqualTo(2);
        space.losePowerAndRestart();

        assertThat(space.browse("LARGE")).map(Delivery::id).isEqualTo(ids.subList(1, 3));
        assertThat(space.available("Q")).containsExactly("held");
        assertThat(space.available(Command.AUDIT_QUEUE))
                .last()
                .asString()
                .contains("Moved 2 messages of queue Q to LARGE");
    }

    @Test
    void workOutsideTheTransactionOutlivesItsRollback() {
        space.defineQueue("Q");
        space.put("Q", "taken outside");
        Queues queues = space.connect();
        queues.begin();
        queues.enqueue("Q", Envelope.text("inside"));
        queues.outsideTransaction().enqueue("Q", Envelope.text("outside").returnCode(-7));
        queues.outsideTransaction().enqueueAll(List.of("Q"), Envelope.text("listed"));
        queues.outsideTransaction().dequeue("Q");
        queues.rollback();
        space.losePowerAndRestart();

        assertThat(space.available("Q")).containsExactly("outside", "listed");
        assertThat(space.browse("Q").get(0).envelope().returnCode()).isEqualTo(-7);
    }

    @ParameterizedTest
    @CsvSource({"PERSISTENT,NO,true", "NON_PERSISTENT,YES,false", "QUEUE_DEFAULT,YES,true", "QUEUE_DEFAULT,NO,false"})
    void aMessageAndItsReplyHaveTheQualityOfServiceThatTheSenderChose(
            Persistence chosen, String queueDefault, boolean survives) {
        space.defineQueue("Q", "DEFPSIST=" + queueDefault);
        space.defineQueue("REQUESTS");
        space.put("Q", Envelope.text("message").persistence(chosen));
        space.put("REQUESTS", Envelope.empty().replyTo("Q").replyPersistence(chosen));
        space.link().putOrPark("Q", Replies.answering(space.get("REQUESTS").orElseThrow(), Envelope.text("reply")));

        assertThat(space.browse("Q"))
                .map(each -> each.envelope().isPersistent())
                .containsExactly(survives, survives);
        assertThat(space.browse("Q"))
                .map(each -> each.envelope().messageType())
                .containsExactly(MessageTypes.DATAGRAM, MessageTypes.REPLY);
        space.losePowerAndRestart();
        assertThat(space.depth("Q")).isEqualTo(survives ? 2 : 0);
    }

    @Test
    void anOperatorsListHasGroupedDelayedAndPlainMessagesInOneOrder() {
        space.defineQueue("MIXED");
        Envelope plain = Envelope.empty();
        List<MessageId> sent = Stream.of(
                        plain.availableAfter(Duration.ofHours(2)),
                        plain.groupId("g"),
                        plain,
                        plain.availableAfter(Duration.ofHours(1)),
                        plain.groupId("g"))
                .map(envelope -> space.put("MIXED", envelope).id())
                .toList();

        assertThat(space.session()
                        .administer(new MessageCommand.ListMessages("MIXED", MessageCommand.Selection.ALL, 0))
                        .messages())
                .map(MessageCommand.MessageSummary::id)
                .isEqualTo(sent);
    }
}
