package io.qspace.internal.space;

import static io.qspace.internal.model.ObjectKind.CHANNEL;
import static io.qspace.internal.model.ObjectKind.LOCAL_QUEUE;
import static io.qspace.internal.model.ObjectKind.REMOTE_QUEUE;
import static io.qspace.internal.model.ObjectKind.SPACE;
import static io.qspace.internal.model.ObjectKind.SUBSCRIPTION;
import static io.qspace.testing.Refusals.assertRefused;
import static io.qspace.testing.Refusals.assertXaError;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import io.qspace.api.Match;
import io.qspace.api.MessageTypes;
import io.qspace.api.Reason;
import io.qspace.api.Receipt;
import io.qspace.api.Reports;
import io.qspace.api.Reports.Data;
import io.qspace.api.Reports.Event;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.model.QueueSettings.Defaults;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Cargo;
import io.qspace.internal.port.ChannelCommand;
import io.qspace.internal.port.ChannelPosition;
import io.qspace.internal.port.ChannelStatus;
import io.qspace.internal.port.Cluster;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Dock;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.Transit;
import io.qspace.testing.SimulatedSpace;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.Test;

/** Routing between spaces, with the test carrying each batch as a channel would. */
class TransmissionTest {
    private static final Dock.Limits LIMITS = new Dock.Limits(50, 1 << 20, Duration.ZERO, 1000);

    private final SimulatedSpace a = SimulatedSpace.named("A");
    private final SimulatedSpace b = SimulatedSpace.named("B");
    private final SimulatedSpace c = SimulatedSpace.named("C");

    TransmissionTest() {
        link(a, "B");
        link(b, "C");
        link(b, "A");
        a.defineQueue("REPLIES");
        b.defineQueue("Q");
        c.defineQueue("Q");
    }

    private static void link(SimulatedSpace from, String to) {
        from.defineQueue(to, "USAGE=XMITQ");
        from.define(CHANNEL, "TO." + to, "CHLTYPE=SDR", "XMITQ=" + to, "CONNAME=127.0.0.1(1)");
    }

    private static List<Cargo> load(SimulatedSpace from, String channel) {
        Dock dock = from.session().dock();
        try (Dock.Loader loader = dock.openLoader(dock.channel(channel))) {
            return loader.load(LIMITS, Duration.ZERO);
        }
    }

    private static List<Cargo> carry(SimulatedSpace from, SimulatedSpace to) {
        String channel = "TO." + to.engine().identity().name();
        List<Cargo> batch = load(from, channel);
        assertThat(to.session().dock().land(batch, Optional.empty(), Dock.DeadLetters.ALL, to.session()))
                .isEmpty();
        from.session().dock().settle(channel, true);
        return batch;
    }

    private static Failure deadLetterOf(SimulatedSpace space) {
        List<Delivery> letters = space.browse(BuiltIns.ERROR_QUEUE);
        assertThat(letters).hasSize(1);
        return letters.get(0).failure().orElseThrow();
    }

    private ChannelStatus status() {
        return a.session()
                .administer(new ChannelCommand.InquireChannels("TO.B"))
                .channels()
                .get(0);
    }

    private ChannelPosition putTwoInDoubt() {
        a.put("queue://B/Q", "1");
        a.put("queue://B/Q", "2");
        load(a, "TO.B");
        ChannelPosition next = new ChannelPosition("TO.B", b.engine().identity(), 2, 77);
        a.session().dock().prepare(next);
        a.put("queue://B/Q", "3");
        return next;
    }

    @Test
    void aMessageKeepsAllThatItHasAcrossTwoHopsAndRestarts() {
        a.define(REMOTE_QUEUE, "FAR", "RNAME=Q", "RQMNAME=C", "XMITQ=B");
        Envelope sent = Envelope.text("größe")
                .priority(77)
                .correlationId(new byte[] {1})
                .replyTo("queue://A/REPLIES")
                .failTo("queue://A/FAILURES")
                .contentType("text/plain")
                .type("order")
                .groupId("g")
                .groupSequence(2)
                .returnCode(-3)
                .property("amount", 5L)
                .availableAt(a.clock.instant().plusSeconds(10))
                .expiresAt(a.clock.instant().plusSeconds(100));
        Receipt receipt = a.put("FAR", sent);
        b.pass(Duration.ofSeconds(3));

        a.losePowerAndRestart();
        carry(a, b);
        b.losePowerAndRestart();
        carry(b, c);

        assertThat(c.available("Q")).as("before its time").isEmpty();
        c.pass(Duration.ofSeconds(10));
        try (var reader = c.session().openBrowser("Q", Match.messageId(receipt.id()))) {
            assertThat(reader.browse().orElseThrow())
                    .usingRecursiveComparison()
                    .isEqualTo(Delivery.of("Q", sent)
                            .withId(receipt.id())
                            .withEnqueuedAt(receipt.enqueuedAt())
                            .withSender("tester"));
        }
    }

    @Test
    void theTransmissionQueueIsTheOneNamedOrTheNamesakeOrTheDefault() {
        a.defineQueue("RELIEF", "USAGE=XMITQ");
        a.define(REMOTE_QUEUE, "NAMED", "RNAME=Q", "RQMNAME=B", "XMITQ=RELIEF");
        a.define(REMOTE_QUEUE, "PLAIN", "RNAME=Q", "RQMNAME=B");
        a.define(REMOTE_QUEUE, "HEAD.OFFICE", "RQMNAME=C", "XMITQ=B");
        assertRefused(Reason.UNKNOWN_SPACE, 2087, () -> a.put("queue://Z/Q", "no way"));
        a.alter(SPACE, "", "DEFXMITQ=B");

        for (String address : List.of("NAMED", "PLAIN", "queue://HEAD.OFFICE/Q", "queue://Z/Q")) {
            a.put(address, address);
        }

        assertThat(a.available("RELIEF")).containsExactly("NAMED");
        assertThat(load(a, "TO.B"))
                .map(cargo -> cargo.transit().destination())
                .containsExactly("queue://B/Q", "queue://C/Q", "queue://Z/Q");
    }

    @Test
    void aRouteThatCannotWorkIsRefusedAtOnce() {
        a.define(REMOTE_QUEUE, "LOST", "RNAME=Q", "RQMNAME=B", "XMITQ=NONE");
        a.define(REMOTE_QUEUE, "ORDINARY", "RNAME=Q", "RQMNAME=B", "XMITQ=REPLIES");
        a.define(REMOTE_QUEUE, "SHUT", "RNAME=Q", "RQMNAME=B", "PUT=DISABLED");

        assertRefused(Reason.UNKNOWN_QUEUE, 2196, () -> a.put("LOST", "m"));
        assertRefused(Reason.WRONG_OBJECT_TYPE, 2092, () -> a.put("ORDINARY", "m"));
        assertRefused(Reason.PUT_INHIBITED, () -> a.put("SHUT", "m"));
        assertRefused(Reason.WRONG_OBJECT_TYPE, 271, () -> a.put("B", "no destination"));
        assertRefused(Reason.WRONG_OBJECT_TYPE, () -> a.get("queue://B/Q")).hasMessageContaining("read only there");
        assertRefused(
                Reason.INVALID_ARGUMENT,
                () -> a.put("queue://B/Q", Envelope.text("m").atTop()));
        assertThat(a.depth("B")).isZero();
    }

    @Test
    void replyAddressesAreMadeToMeanTheSameElsewhere() {
        a.define(REMOTE_QUEUE, "ALIAS", "RNAME=REPLIES", "RQMNAME=A.RELIEF");
        a.define(REMOTE_QUEUE, "A.RELIEF", "RQMNAME=A");
        b.define(REMOTE_QUEUE, "A.RELIEF", "RQMNAME=A.RELIEF", "XMITQ=A");
        a.put("queue://B/Q", Envelope.text("request").replyTo("ALIAS").failTo("queue:///REPLIES"));

        carry(a, b);
        Envelope request = b.get("Q").orElseThrow().envelope();
        b.put(request.replyTo().orElseThrow(), "reply");
        carry(b, a);

        assertThat(request.replyTo()).contains("queue://A.RELIEF/REPLIES");
        assertThat(request.failTo()).contains("queue://A/REPLIES");
        assertThat(a.available("REPLIES")).containsExactly("reply");
    }

    @Test
    void arrivalAndDeliveryAreReportedByTheDestinationAlone() {
        Reports both = Reports.none().on(Event.ARRIVAL, Data.NONE).on(Event.DELIVERY, Data.ALL);
        Receipt receipt =
                a.put("queue://B/Q", Envelope.text("m").replyTo("REPLIES").reports(both));
        carry(a, b);
        assertThat(a.depth("REPLIES")).isZero();

        b.get("Q");
        carry(b, a);

        assertThat(a.drain("REPLIES"))
                .map(report -> report.envelope().feedback(), Delivery::sender, Delivery::correlationId)
                .containsExactly(
                        tuple(
                                MessageTypes.ARRIVED,
                                "B",
                                Optional.of(receipt.id().toString())),
                        tuple(
                                MessageTypes.DELIVERED,
                                "B",
                                Optional.of(receipt.id().toString())));
    }

    @Test
    void expiryIsReportedByWhicheverSpaceHasTheMessage() {
        Envelope brief = Envelope.text("m")
                .replyTo("REPLIES")
                .expiresAfter(Duration.ofSeconds(5))
                .reports(Reports.none().on(Event.EXPIRY, Data.NONE));
        a.put("queue://B/Q", brief);
        carry(a, b);
        a.put("queue://B/Q", brief);

        a.pass(Duration.ofSeconds(5));
        b.pass(Duration.ofSeconds(5));
        carry(b, a);

        assertThat(a.drain("REPLIES"))
                .map(report -> report.envelope().feedback(), Delivery::sender)
                .containsExactly(tuple(MessageTypes.EXPIRED, "A"), tuple(MessageTypes.EXPIRED, "B"));
    }

    @Test
    void aDeadLetterHasItsReasonAndDestinationAndItsSenderIsTold() {
        a.defineQueue("FAILURES");
        Receipt receipt = a.put(
                "queue://B/MISSING",
                Envelope.text("m")
                        .replyTo("REPLIES")
                        .failTo("FAILURES")
                        .reports(Reports.none().on(Event.EXCEPTION, Data.ALL)));

        carry(a, b);
        carry(b, a);

        Failure failure = deadLetterOf(b);
        assertThat(failure)
                .extracting(Failure::kind, Failure::messageId, Failure::origin, Failure::reasonCode)
                .containsExactly(Failure.Kind.UNDELIVERABLE, receipt.id(), "queue://B/MISSING", 2085);
        assertThat(a.get("FAILURES").orElseThrow().failure()).contains(failure);
        assertThat(a.get("REPLIES").orElseThrow().envelope().feedback()).isEqualTo(2085);
    }

    @Test
    void aDeadLetterThatIsReplayedStartsAfresh() {
        Receipt receipt = a.put("queue://B/LATE", "m");
        carry(a, b);
        b.defineQueue("LATE", "BOTHRESH=1", "BOQNAME=Q");

        b.session()
                .administer(new MessageCommand.EditMessages(
                        BuiltIns.ERROR_QUEUE,
                        MessageCommand.Selection.ALL,
                        new MessageCommand.Replay(List.of("queue://B/LATE"))));

        assertThat(b.session()
                        .administer(new MessageCommand.Locate(Match.messageId(receipt.id())))
                        .sightings())
                .map(MessageCommand.Sighting::text)
                .containsExactly("It is on queue LATE, waiting for a consumer");
        b.failNext("LATE", "down");
        assertThat(b.available("Q")).containsExactly("m");
    }

    @Test
    void aLoopEndsInADeadLetterThatNamesItsSpaces() {
        a.alter(SPACE, "", "DEFXMITQ=B");
        b.alter(SPACE, "", "DEFXMITQ=A");
        a.put("queue://Z/Q", "m");

        carry(a, b);
        carry(b, a);

        assertThat(deadLetterOf(a).cause()).contains("loop, through A, B and A");
        assertThat(a.depth("B")).isZero();
    }

    @Test
    void aMessageMayComeBackForAnotherQueue() {
        b.define(REMOTE_QUEUE, "BOUNCE", "RNAME=ON", "RQMNAME=A");
        a.define(REMOTE_QUEUE, "ON", "RNAME=Q", "RQMNAME=B");
        a.put("queue://B/BOUNCE", "m");

        carry(a, b);
        carry(b, a);
        carry(a, b);

        assertThat(b.available("Q")).containsExactly("m");
    }

    @Test
    void aMessageTooLargeForItsChannelStepsAsideAndCanBeMovedBack() {
        a.put("queue://B/Q", Envelope.bytes(new byte[1001]));
        a.put("queue://B/Q", "small");

        assertThat(carry(a, b)).hasSize(1);
        assertThat(deadLetterOf(a))
                .extracting(Failure::origin, Failure::reasonCode)
                .containsExactly("queue://B/Q", 2218);

        a.session()
                .administer(new MessageCommand.EditMessages(
                        BuiltIns.ERROR_QUEUE, MessageCommand.Selection.ALL, new MessageCommand.MoveTo("B")));
        Dock dock = a.session().dock();
        assertThat(dock.openLoader(dock.channel("TO.B"))
                        .load(new Dock.Limits(9, 9999, Duration.ZERO, 9999), Duration.ZERO))
                .map(cargo -> cargo.transit().destination())
                .containsExactly("queue://B/Q");
    }

    @Test
    void aBatchThatMeetsAFullQueueLeavesNoTrace() {
        b.alterQueue("Q", "MAXDEPTH=2");
        List.of("1", "2", "3").forEach(text -> a.put("queue://B/Q", text));
        ChannelPosition next = new ChannelPosition("TO.B", a.engine().identity(), 3, 1);

        Optional<Dock.Obstacle> obstacle =
                b.session().dock().land(load(a, "TO.B"), Optional.of(next), Dock.DeadLetters.HOPELESS, b.session());

        assertThat(obstacle.orElseThrow().index()).isEqualTo(2);
        assertThat(b.inquire(LOCAL_QUEUE, "Q")).containsEntry("CURDEPTH", "0").containsEntry("UNCOM", "0");
        assertThat(b.session().dock().ledger("TO.B").positions()).isEmpty();
    }

    @Test
    void aBatchInDoubtOutlastsRestartsAndNoCoordinatorSeesIt() throws Exception {
        ChannelPosition next = putTwoInDoubt();

        a.losePowerAndRestart();
        a.checkpointAndRestart();

        BranchId nullXid = new BranchId(-1, new byte[0], new byte[0]);
        assertThat(a.available("B")).containsExactly("3");
        assertThat(a.session().dock().ledger("TO.B").inDoubt()).contains(next);
        assertThat(a.session().xaRecover()).isEmpty();
        assertThat(a.session().administer(new Command.ListBranches()).branches())
                .isEmpty();
        assertXaError(XAException.XAER_NOTA, () -> a.session().xaRollback(nullXid));
        assertXaError(
                XAException.XAER_INVAL, () -> a.session().xaStart(nullXid, XAResource.TMNOFLAGS, Duration.ofDays(1)));
        assertRefused(
                Reason.QUEUE_IN_USE,
                () -> a.session().administer(new ObjectCommand.Delete(CHANNEL, "TO.B", false, false)));
        assertThat(status().progress())
                .extracting(ChannelStatus.Progress::inDoubt, ChannelStatus.Progress::waiting)
                .containsExactly(2L, 1L);
    }

    @Test
    void aBatchThatIsBackedOutReturnsToItsPlaceUncounted() {
        a.alterQueue("B", "BOTHRESH=1", "RETRYDLY=60000");
        putTwoInDoubt();
        a.killAndRestart();

        a.session().administer(new ChannelCommand.ResolveChannel("TO.B", false));

        assertThat(a.browse("B"))
                .map(Delivery::text, Delivery::deliveryCount)
                .containsExactly(tuple("1", 1), tuple("2", 1), tuple("3", 1));
        assertThat(status().progress().sequence()).isZero();
        assertThat(a.available(Command.AUDIT_QUEUE)).last().asString().contains("2 messages in doubt with B");
    }

    @Test
    void aBatchThatIsCommittedMovesThePositionForGood() throws Exception {
        ChannelPosition next = putTwoInDoubt();

        a.session().administer(new ChannelCommand.ResolveChannel("TO.B", true));
        a.session().administer(new ChannelCommand.StopChannel("TO.B", "", false, false));
        a.checkpointAndRestart();

        assertThat(a.available("B")).containsExactly("3");
        assertThat(a.session().dock().ledger("TO.B").positions()).containsExactly(next);
        assertThat(status().state()).isEqualTo(ChannelStatus.State.STOPPED);
        assertRefused(
                Reason.TRANSACTION_STATE,
                () -> a.session().administer(new ChannelCommand.ResolveChannel("TO.B", true)));
    }

    @Test
    void aTransmissionQueueKeepsCopiesOfOnlyWhatHasLanded() {
        a.alterQueue("B", "KEEPFOR=60000");
        putTwoInDoubt();
        a.losePowerAndRestart();
        a.session().dock().settle("TO.B", false);
        assertThat(a.depth(BuiltIns.KEPT_QUEUE)).isZero();

        load(a, "TO.B");
        a.session().dock().prepare(new ChannelPosition("TO.B", b.engine().identity(), 3, 78));
        a.losePowerAndRestart();
        a.session().dock().settle("TO.B", true);

        assertThat(a.browse(BuiltIns.KEPT_QUEUE))
                .map(Delivery::text, copy -> copy.envelope().properties().get("JMS_QSpace_KeptFate"))
                .containsExactly(
                        tuple("1", "was sent by channel TO.B"),
                        tuple("2", "was sent by channel TO.B"),
                        tuple("3", "was sent by channel TO.B"));
    }

    @Test
    void anIdempotencyKeyIsForOneDestination() {
        Envelope once = Envelope.text("m").onlyOnce("k");

        assertThat(List.of(a.put("queue://B/Q", once), a.put("queue://B/OTHER", once), a.put("queue://B/Q", once)))
                .map(Receipt::isDuplicate)
                .containsExactly(false, false, true);
    }

    @Test
    void aSubscriptionMayFeedAQueueOfAnotherSpace() {
        a.define(SUBSCRIPTION, "NEAR", "TOPICSTR=news", "DEST=REPLIES");
        a.define(SUBSCRIPTION, "FAR", "TOPICSTR=news", "DEST=Q", "DESTQMGR=B");

        Receipt receipt = a.put("topic://news", "m");
        carry(a, b);

        assertThat(List.of(a.get("REPLIES").orElseThrow(), b.get("Q").orElseThrow()))
                .map(Delivery::id, Delivery::topic)
                .containsOnly(tuple(receipt.id(), Optional.of("news")));
    }

    @Test
    void aClustersMessagesWaitByChannelAndCanBeSentAnotherWay() {
        String shared = ChannelSettings.CLUSTER_QUEUE;
        AtomicReference<String> way = new AtomicReference<>("C.B");
        Dock dock = a.session().dock();
        dock.join(request -> Optional.of(new Cluster.Choice(
                "",
                request.queue(),
                shared,
                way.get(),
                "EAST",
                request.queue().equals("FIXED") ? Transit.Binding.FIXED : Transit.Binding.NOT_FIXED,
                new Defaults(true, 50))));
        a.define(CHANNEL, "C.B", "CHLTYPE=CLUSSDR");
        a.define(CHANNEL, "C.C", "CHLTYPE=CLUSSDR");
        List.of("LOOSE", "FIXED", "LOOSE").forEach(queue -> a.put(queue, queue));

        assertThat(dock.reroute(shared, "C.B", false)).isZero();
        way.set("C.C");
        assertThat(dock.reroute(shared, "C.B", false)).isEqualTo(2);

        assertThat(dock.backlog(shared)).containsOnly("C.B", "C.C");
        assertThat(load(a, "C.B")).map(cargo -> cargo.message().text()).containsExactly("FIXED");
        assertThat(load(a, "C.C"))
                .map(
                        cargo -> cargo.message().text(),
                        cargo -> cargo.transit().hops().size())
                .containsExactly(tuple("LOOSE", 1), tuple("LOOSE", 1));
    }
}
