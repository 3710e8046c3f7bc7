package io.qspace.internal.space;

import static io.qspace.internal.model.ObjectKind.SPACE;
import static io.qspace.testing.Refusals.assertRefused;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.api.MessageTypes;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Queues;
import io.qspace.api.Reason;
import io.qspace.api.Reports;
import io.qspace.api.Reports.Data;
import io.qspace.api.Reports.Event;
import io.qspace.internal.port.MessageCommand;
import io.qspace.testing.SimulatedSpace;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** IBM MQ's reports and dead letters. */
class ReportTest {
    private static final String ERRORS = QueueDefinition.SPACE_ERROR_QUEUE;

    private final SimulatedSpace space = new SimulatedSpace("Q", "REPORTS");
    private final Queues queues = space.connect();

    private static Envelope asking(Reports reports) {
        return Envelope.text("x".repeat(99) + "\u00e9 and more")
                .replyTo("REPORTS")
                .correlationId("mine")
                .priority(70)
                .reports(reports);
    }

    private static Envelope asking(Event event) {
        return asking(Reports.none().on(event, Data.NONE));
    }

    private List<Integer> feedback() {
        return space.drain("REPORTS").stream()
                .map(report -> report.envelope().feedback())
                .toList();
    }

    private void failOnce() {
        queues.begin();
        assertThat(queues.dequeue("Q")).isPresent();
        queues.rollback();
    }

    @ParameterizedTest
    @CsvSource({"NONE,0", "FIRST_100_BYTES,99", "ALL,110"})
    void aReportDescribesItsMessageWithAsMuchOfItAsWasAsked(Data data, int bytes) {
        MessageId id =
                space.put("Q", asking(Reports.none().on(Event.ARRIVAL, data))).id();
        space.losePowerAndRestart();

        Delivery report = space.connect()
                .dequeue("REPORTS", Match.correlationId(id.toBytes()), ZERO)
                .orElseThrow();

        assertThat(report.bytes()).hasSize(bytes);
        assertThat(report.id()).isNotEqualTo(id);
        assertThat(List.of(
                        report.envelope().messageType(),
                        report.envelope().feedback(),
                        report.envelope().priority()))
                .containsExactly(4, 259, 70);
    }

    @Test
    void aReportCanBearItsMessagesIdsAndIsFoundByThem() throws IOException {
        space.put("REPORTS", "another");
        MessageId id = space.put(
                        "Q",
                        asking(Reports.none()
                                .on(Event.ARRIVAL, Data.NONE)
                                .passMessageId()
                                .passCorrelationId()))
                .id();
        space.checkpointAndRestart();

        Delivery report =
                space.connect().dequeue("REPORTS", Match.messageId(id), ZERO).orElseThrow();

        assertThat(report.correlationId()).contains("mine");
        assertThat(space.available("REPORTS")).containsExactly("another");
    }

    @Test
    void arrivalAndDeliveryAreReportedOnlyIfTheirTransactionsCommit() {
        Envelope envelope = asking(Reports.none().on(Event.ARRIVAL, Data.NONE).on(Event.DELIVERY, Data.NONE));
        queues.begin();
        queues.enqueue("Q", envelope);
        queues.rollback();
        queues.begin();
        queues.enqueue("Q", envelope);
        assertThat(feedback()).isEmpty();
        queues.commit();
        assertThat(feedback()).containsExactly(MessageTypes.ARRIVED);

        queues.peek("Q", Match.any());
        failOnce();
        assertThat(feedback()).isEmpty();
        queues.dequeue("Q");
        assertThat(feedback()).containsExactly(MessageTypes.DELIVERED);
    }

    @Test
    void expiryIsReportedOnceEvenAcrossRestarts() throws IOException {
        space.put("Q", asking(Event.EXPIRY).expiresAfter(ofSeconds(1)));
        space.put("Q", asking(Event.DELIVERY).expiresAfter(ofSeconds(1)));
        space.checkpointAndRestart();

        space.pass(ofSeconds(1));
        space.losePowerAndRestart();
        space.pass(ofSeconds(1));

        assertThat(feedback()).containsExactly(MessageTypes.EXPIRED);
        assertThat(space.depth("Q")).isZero();
    }

    @Test
    void aReportOfANonPersistentMessageIsNonPersistent() {
        space.put("Q", asking(Event.ARRIVAL).nonPersistent());

        assertThat(space.browse("REPORTS"))
                .map(report -> report.envelope().isPersistent())
                .containsExactly(false);
    }

    @Test
    void aRequestOrAMessageThatAsksForReportsNeedsAReplyQueue() {
        assertRefused(
                Reason.MISSING_REPLY_QUEUE,
                2027,
                () -> space.put("Q", Envelope.empty().messageType(MessageTypes.REQUEST)));
        assertRefused(
                Reason.MISSING_REPLY_QUEUE,
                () -> space.put("Q", Envelope.empty().reports(Reports.none().on(Event.EXPIRY, Data.ALL))));
    }

    @Test
    void aMessageOutOfRetriesGoesToItsBackoutQueueElseTheDeadLetterQueueElseTheErrorQueue() {
        space.defineQueue("BACKOUT", "MAXDEPTH=1");
        space.defineQueue("DEAD", "MAXDEPTH=1");
        space.alter(SPACE, "", "DEADQ=DEAD");
        space.alterQueue("Q", "BOTHRESH=2", "BOQNAME=BACKOUT", "RETRYDLY=0");
        for (String text : List.of("a", "b", "c")) {
            space.put("Q", text);
            failOnce();
            failOnce();
        }

        assertThat(Stream.of("BACKOUT", "DEAD", ERRORS).map(space::available))
                .containsExactly(List.of("a"), List.of("b"), List.of("c"));
        Failure failure = space.browse("DEAD").get(0).failure().orElseThrow();
        assertThat(List.of(failure.origin(), failure.reasonCode(), failure.deliveryCount()))
                .containsExactly("Q", 2362, 2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDeadLetterIsReportedAndDiscardedOnlyIfItsSenderSaysSo(boolean discard) {
        space.alterQueue("Q", "BOTHRESH=1");
        Reports reports = Reports.none().on(Event.EXCEPTION, Data.ALL);
        space.put("Q", asking(discard ? reports.discardUndeliverable() : reports));
        space.link().putOrPark("NONE", asking(discard ? reports.discardUndeliverable() : reports));

        failOnce();
        space.losePowerAndRestart();

        assertThat(feedback()).containsExactly(2085, 2362);
        assertThat(space.depth(ERRORS)).isEqualTo(discard ? 0 : 2);
    }

    @Test
    void aRefusedPutIsNotReported() {
        space.alterQueue("Q", "PUT=DISABLED");

        assertRefused(Reason.PUT_INHIBITED, () -> space.put("Q", asking(Event.EXCEPTION)));
        assertThat(feedback()).isEmpty();
    }

    @Test
    void aReportThatCannotBeDeliveredIsADeadLetterWithItsReasonAndDestination() {
        space.alterQueue("REPORTS", "PUT=DISABLED");

        space.put("Q", asking(Event.ARRIVAL));

        assertThat(space.browse(ERRORS))
                .map(letter -> letter.failure().orElseThrow())
                .map(Failure::origin, Failure::reasonCode)
                .containsExactly(tuple("REPORTS", 2051));
    }

    @Test
    void aMessageThatAnOperatorReplayedGoesToItsBackoutQueueAgain() {
        space.defineQueue("BACKOUT");
        space.alterQueue("Q", "BOTHRESH=1", "BOQNAME=BACKOUT");
        space.put("Q", "poison");
        failOnce();
        space.session()
                .administer(new MessageCommand.EditMessages(
                        "BACKOUT", MessageCommand.Selection.ALL, new MessageCommand.MoveTo("Q")));

        failOnce();

        assertThat(space.available("BACKOUT")).containsExactly("poison");
    }

    @Test
    void theLargestHeaderThatASenderMayGiveCanBeReportedOn() {
        Envelope expiring = Envelope.empty()
                .replyTo("Q")
                .reports(Reports.none().on(Event.EXPIRY, Data.NONE).passCorrelationId())
                .expiresAfter(ofSeconds(1));
        // With a long name, the space's report has a larger header than the message.
        SimulatedSpace named = SimulatedSpace.named("N".repeat(48));
        named.defineQueue("Q");
        int length = 1 << 20;
        while (catchThrowable(sending(named, expiring.correlationId("c".repeat(length)))) != null) {
            length -= 4;
        }

        named.pass(ofSeconds(1));

        assertThat(named.drain("Q")).map(report -> report.envelope().feedback()).containsExactly(MessageTypes.EXPIRED);
    }

    private static ThrowingCallable sending(SimulatedSpace to, Envelope envelope) {
        return () -> to.put("Q", envelope);
    }
}
