package io.qspace.internal.channel;

import static io.qspace.internal.port.ChannelStatus.State.INACTIVE;
import static io.qspace.internal.port.ChannelStatus.State.PAUSED;
import static io.qspace.internal.port.ChannelStatus.State.RETRYING;
import static io.qspace.internal.port.ChannelStatus.State.RUNNING;
import static io.qspace.internal.port.ChannelStatus.State.STOPPED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.ChannelCommand;
import io.qspace.internal.port.ChannelStatus;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.Transit;
import io.qspace.testing.Messages;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Channels between running spaces, over loopback. */
class ChannelTest extends TwoSites {
    @ParameterizedTest
    @CsvSource({"SDR, RCVR, A", "SVR, RCVR, A", "SVR, RQSTR, A", "SVR, RQSTR, B", "SDR, RQSTR, B"})
    void everyPairingCarriesMessagesInOrder(String sending, String receiving, String startedOn) {
        boolean onlyCalled = sending.equals("SVR") && startedOn.equals("B");
        a.mqsc("DEFINE CHANNEL(C) XMITQ(B) CHLTYPE(" + sending + ")" + (onlyCalled ? "" : b.called()));
        b.mqsc("DEFINE CHANNEL(C) BATCHSZ(2) CHLTYPE(" + receiving + ")" + (startedOn.equals("B") ? a.called() : ""));
        a.put(FAR, "1", "2", "3", "4", "5");

        (startedOn.equals("A") ? a : b).mqsc("START CHANNEL(C)");

        b.awaitTexts("Q", "1", "2", "3", "4", "5");
        for (Site end : List.of(a, b)) {
            ChannelStatus status = end.awaitStatus("C", each -> each.traffic().messages() == 5);
            assertThat(status.state()).isEqualTo(RUNNING);
            assertThat(status.peer()).isEqualTo(end == a ? "B" : "A");
            assertThat(status.progress().sequence()).isEqualTo(5);
            assertThat(status.traffic().batches()).as("at the lower BATCHSZ").isEqualTo(3);
        }
    }

    @Test
    void aBatchWaitsForItsIntervalAndEndsAtItsLimits() {
        start("BATCHINT(600000) BATCHSZ(3) BATCHLIM(1)", "");
        for (String text : List.of("1", "2", "3")) {
            a.put(FAR, text);
        }
        assertThat(a.awaitStatus("C", status -> status.traffic().messages() == 3)
                        .traffic()
                        .batches())
                .isOne();

        a.put(FAR, "x".repeat(600), "y".repeat(600));

        assertThat(a.awaitStatus("C", status -> status.traffic().batches() == 2)
                        .traffic()
                        .messages())
                .isEqualTo(4);
    }

    @ParameterizedTest
    @CsvSource({"A", "B"})
    void aBatchEndsBeforeItHasMoreFieldsThanItsReceiverDecodes(String startedOn) {
        a.mqsc("DEFINE CHANNEL(C) CHLTYPE(SVR) XMITQ(B) BATCHSZ(100)" + (startedOn.equals("A") ? b.called() : ""));
        b.mqsc("DEFINE CHANNEL(C) CHLTYPE(RQSTR) BATCHSZ(100)" + a.called());
        Envelope message = Messages.withManyProperties();
        for (int count = 0; count < 55; count++) {
            a.session.put(FAR, message, Scope.AUTO_COMMIT);
        }

        (startedOn.equals("A") ? a : b).mqsc("START CHANNEL(C)");

        ChannelStatus status = b.awaitStatus("C", each -> each.traffic().messages() == 55);
        assertThat(status.traffic().batches()).isEqualTo(2);
    }

    @Test
    void aStartedChannelRunsAgainAfterEitherEndRestartsAndAStoppedOneDoesNot() {
        start("", "");
        cross("1");
        b.restart();
        cross("2");
        a.restart();
        cross("3");

        a.mqsc("STOP CHANNEL(C)");
        a.mqsc("ALTER QLOCAL(B) TRIGGER INITQ(SYSTEM.CHANNEL.INITQ)");
        a.restart();
        a.put(FAR, "4");
        Site.soon().until(() -> a.texts(ChannelSettings.INITIATION_QUEUE).isEmpty());

        assertThat(a.awaitState("C", STOPPED).progress().waiting()).isOne();
        a.mqsc("START CHANNEL(C)");
        b.awaitTexts("Q", "1", "2", "3", "4");
    }

    @Test
    void aTriggerStartsAChannelAgainAfterEachDisconnection() {
        define("DISCINT(1)", "");
        a.mqsc("ALTER QLOCAL(B) TRIGGER INITQ(SYSTEM.CHANNEL.INITQ) TRIGDATA(C)");
        cross("1");
        a.awaitState("C", INACTIVE);
        assertThat(b.awaitState("C", INACTIVE).lastError()).isEmpty();

        cross("2");

        assertThat(b.texts("Q")).containsExactly("1", "2");
    }

    @Test
    void aStoppedReceiverLeavesNothingInDoubtAndItsSenderWaitsForIt() {
        start("", "");
        cross("1");
        b.mqsc("STOP CHANNEL(C)");
        a.put(FAR, "2");

        a.awaitError("C", "Channel C is stopped on space B; start it there");
        assertThat(a.texts("B")).containsExactly("2");
        b.mqsc("START CHANNEL(C)");

        b.awaitTexts("Q", "1", "2");
        a.awaitStatus("C", status -> status.lastError().isEmpty());
    }

    @Test
    void aRequesterCallsAgainWhenItsServerHasRestarted() {
        a.mqsc("DEFINE CHANNEL(C) CHLTYPE(SVR) XMITQ(B)");
        b.mqsc("DEFINE CHANNEL(C) CHLTYPE(RQSTR)" + a.called() + "\nSTART CHANNEL(C)");
        cross("1");

        a.restart();
        cross("2");
        a.restartWithLinksUp();
        cross("3");
        b.mqsc("STOP CHANNEL(C)");

        a.awaitState("C", INACTIVE);
        assertThat(b.texts("Q")).containsExactly("1", "2", "3");
    }

    @Test
    void aTriggerFindsItsChannelForMessagesThatWaitedThroughARestart() {
        define("", "");
        a.mqsc("STOP CHANNEL(C)\nALTER QLOCAL(B) TRIGGER INITQ(SYSTEM.CHANNEL.INITQ)");
        a.put(FAR, "1");
        Site.soon().until(() -> a.texts(ChannelSettings.INITIATION_QUEUE).isEmpty());
        a.mqsc("STOP CHANNEL(C) STATUS(INACTIVE)");

        a.restart();

        b.awaitTexts("Q", "1");
    }

    @Test
    void aRequesterThatCannotDeliverUsesUpItsRetries() {
        a.mqsc("DEFINE CHANNEL(C) CHLTYPE(SVR) XMITQ(B)");
        a.put("queue://B/MISSING", "m");
        b.mqsc("DEFINE CHANNEL(C) CHLTYPE(RQSTR) USEDLQ(NO)" + a.called());

        b.mqsc("ALTER CHANNEL(C) SHORTRTY(2) LONGRTY(0)\nSTART CHANNEL(C)");

        assertThat(b.awaitState("C", STOPPED).lastError()).contains("has no queue MISSING");
        a.awaitTexts("B", "m");
    }

    @Test
    void aMessageLargerThanABatchGoesAlone() {
        String large = "x".repeat(6 << 20);
        a.mqsc("ALTER QMGR MAXMSGL(104857600)\nALTER QLOCAL(B) MAXMSGL(104857600)");
        b.mqsc("ALTER QMGR MAXMSGL(104857600)\nALTER QLOCAL(Q) MAXMSGL(104857600)");
        a.put(FAR, "before", large, "after");

        start("MAXMSGL(0)", "MAXMSGL(0)");

        assertThat(a.awaitStatus("C", status -> status.traffic().messages() == 3)
                        .traffic()
                        .batches())
                .isEqualTo(3);
        assertThat(b.texts("Q")).map(String::length).containsExactly(6, large.length(), 5);
    }

    @Test
    void shortRetriesGiveWayToLongOnesAndThenTheChannelStops() {
        define("", "");
        b.stop();
        a.mqsc("ALTER CHANNEL(C) SHORTRTY(2) LONGRTY(1) LONGTMR(3600)\nSTART CHANNEL(C)");

        ChannelStatus waiting = a.awaitStatus(
                "C", status -> status.state() == RETRYING && status.traffic().failures() == 3);
        assertThat(waiting.lastError()).contains(b.endpoint().toConnectionName(), "Space B is down");

        a.mqsc("ALTER CHANNEL(C) LONGTMR(0)\nSTART CHANNEL(C)");
        assertThat(a.awaitState("C", STOPPED).traffic().failures()).isEqualTo(4);
    }

    @Test
    void aQueueSmallerThanABatchGetsEveryMessageAsItDrains() {
        b.mqsc("ALTER QLOCAL(Q) MAXDEPTH(2)");
        a.put(FAR, "1", "2", "3", "4", "5");
        start("", "MRRTY(999999) MRTMR(20)");

        assertThat(a.awaitState("C", PAUSED).lastError()).contains("Queue Q is full");

        for (String text : List.of("1", "2", "3", "4", "5")) {
            assertThat(b.take("Q").text()).isEqualTo(text);
        }
        assertThat(b.texts(BuiltIns.ERROR_QUEUE)).isEmpty();
    }

    @Test
    void whatCannotBeDeliveredBecomesADeadLetterAndTheRestFlows() {
        b.mqsc("DEFINE QLOCAL(SHUT) PUT(DISABLED)\nALTER QMGR DEADQ(SYSTEM.DEAD.LETTER.QUEUE)");
        a.put("queue://B/SHUT", "shut");
        a.put("queue://B/MISSING", "missing");
        a.put(FAR, "x".repeat(101), "fine");

        start("", "MRRTY(2) MRTMR(1) MAXMSGL(100)");

        b.awaitTexts("Q", "fine");
        assertThat(b.browse("SYSTEM.DEAD.LETTER.QUEUE"))
                .map(letter -> letter.failure().orElseThrow())
                .map(Failure::origin, Failure::reasonCode)
                .containsExactly(tuple("queue://B/SHUT", 2051), tuple("queue://B/MISSING", 2085));
        assertThat(a.take(BuiltIns.ERROR_QUEUE).failure().orElseThrow().reasonCode())
                .isEqualTo(2218);
    }

    @Test
    void withoutDeadLettersAMessageHoldsItsChannelUpUntilItCanBeDelivered() {
        a.put(FAR, "before");
        a.put("queue://B/LATE", "late");
        a.put(FAR, "after");
        start("", "USEDLQ(NO)");

        assertThat(a.awaitError("C", "USEDLQ(NO)")).contains("has no queue LATE");
        assertThat(b.texts("Q")).containsExactly("before");
        b.mqsc("DEFINE QLOCAL(LATE)");

        b.awaitTexts("Q", "before", "after");
        assertThat(b.texts("LATE")).containsExactly("late");
    }

    @ParameterizedTest
    @CsvSource({"FAST, 0", "NORMAL, 1"})
    void aNonPersistentMessageIsCountedOnlyAtNormalSpeed(String speed, long sequence) {
        start("", "NPMSPEED(" + speed + ")");

        a.session.put(FAR, Envelope.text("m").nonPersistent(), Scope.AUTO_COMMIT);

        assertThat(b.take("Q").envelope().isPersistent()).isFalse();
        a.awaitStatus("C", status -> status.traffic().messages() == 1);
        assertThat(b.statuses("C").get(0).progress().sequence()).isEqualTo(sequence);
    }

    @Test
    void aChannelWithAMalformedAddressIsNotStarted() {
        a.mqsc("DEFINE CHANNEL(C) CHLTYPE(SDR) XMITQ(B) CONNAME('no address(x)')");

        assertThat(a.refused("START CHANNEL(C)")).contains("'no address(x)' is not an address");
        assertThat(a.statuses("C")).map(ChannelStatus::state).containsExactly(INACTIVE);
    }

    @Test
    void aPingSaysWhatIsWrongAtTheOtherEndAndStartsNothing() {
        a.mqsc("DEFINE CHANNEL(C) CHLTYPE(SDR) XMITQ(B)" + b.called());
        b.mqsc("DEFINE CHANNEL(C) CHLTYPE(SVR)");
        assertThat(a.refused("PING CHANNEL(C)")).contains("is a SVR, which takes no call from a SDR");
        b.mqsc("DELETE CHANNEL(C)\nDEFINE CHANNEL(C) CHLTYPE(RCVR)\nSTOP CHANNEL(C)");
        assertThat(a.refused("PING CHANNEL(C)")).contains("stopped on space B");
        assertThat(b.refused("PING CHANNEL(C)")).contains("waits to be called");
        b.mqsc("START CHANNEL(C)");

        assertThat(a.mqsc("PING CHANNEL(C) DATALEN(32768)")).contains("Space B answered");
        assertThat(a.statuses("C")).map(ChannelStatus::state).containsExactly(INACTIVE);
    }

    @Test
    void aClusterReceiverKeepsAPositionWithEachPeerWhoseSendersStartThemselves() {
        b.mqsc("DEFINE CHANNEL(C) CHLTYPE(CLUSRCVR)");
        Definition sender = new Definition(
                ObjectKind.CHANNEL,
                "C",
                Map.of("CHLTYPE", "CLUSSDR", "CONNAME", b.endpoint().toConnectionName()));
        Transit transit = new Transit("B", "Q", List.of(), "C", "EAST", Transit.Binding.FIXED);
        try (Site c = new Site(temp, "C")) {
            for (Site member : List.of(a, c, a)) {
                member.session.administer(new ChannelCommand.ProvideChannel(sender, "B"));
                member.session
                        .dock()
                        .send(transit, Envelope.text(member.name), ChannelSettings.CLUSTER_QUEUE, Scope.AUTO_COMMIT);
                assertThat(b.take("Q").text()).isEqualTo(member.name);
            }

            assertThat(b.statuses("C"))
                    .map(
                            ChannelStatus::peer,
                            ChannelStatus::state,
                            status -> status.progress().sequence())
                    .containsExactly(tuple("A", RUNNING, 2L), tuple("C", RUNNING, 1L));
        }
    }
}
