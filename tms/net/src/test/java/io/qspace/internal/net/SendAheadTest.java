package io.qspace.internal.net;

import static io.qspace.internal.net.Fixtures.drain;
import static io.qspace.internal.net.Fixtures.eventually;
import static io.qspace.internal.net.Fixtures.mqsc;
import static io.qspace.internal.port.Scope.AUTO_COMMIT;
import static io.qspace.internal.port.Scope.BRANCH;
import static io.qspace.internal.port.Scope.LOCAL;
import static io.qspace.testing.Refusals.assertRefused;
import static io.qspace.testing.Refusals.assertXaError;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static javax.transaction.xa.XAException.XA_RBROLLBACK;
import static javax.transaction.xa.XAResource.TMJOIN;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMRESUME;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static javax.transaction.xa.XAResource.TMSUSPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Reason;
import io.qspace.api.Receipt;
import io.qspace.internal.port.Access;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SendsAhead;
import io.qspace.internal.port.SendsAhead.Allowance;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.record.MessageIds;
import io.qspace.testing.FaultyProxy.Moment;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A busy sender's transactions await no answer for each message, and it is told what it would have been anyway. */
class SendAheadTest extends ServedFixture {
    private static final Envelope MESSAGE = Envelope.text("plain");

    private final AtomicInteger sentAhead = new AtomicInteger();
    private final List<Receipt> receipts = new ArrayList<>();
    private SpaceSession client;

    @BeforeEach
    void connect() {
        client = served.client("heartbeat=0");
        served.proxy.watch(call -> {
            if (new String(call.payload(), ISO_8859_1).contains("PutAhead")) {
                sentAhead.incrementAndGet();
            }
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"LOCAL", "BRANCH"})
    void messagesArriveInOrderWithTheIdsAndTimesThatTheirSenderWasTold(Scope scope) throws XAException {
        enter(scope);
        sendUntilAhead(scope);
        sendUntilAhead(scope);
        finish(scope);

        assertQueueIsAsReceipted();
    }

    @Test
    void aMessageThatWentAheadIsFoundByItsId() {
        client.begin();
        sendUntilAhead(LOCAL);
        client.commit();

        assertThat(receipts).allSatisfy(receipt -> {
            try (QueueReader reader = served.direct.openBrowser("Q", Match.messageId(receipt.id()))) {
                assertThat(reader.browse()).isPresent();
            }
        });
    }

    @Test
    void theSendAfterAChangeIsRefusedAtOnceAndThoseBeforeItCommit() {
        client.begin();
        sendUntilAhead(LOCAL);
        // A round trip, so that a stall cannot hold up those sends until after the change.
        client.administer(new Command.DescribeSpace());

        mqsc(served.owner, "ALTER QLOCAL(Q) PUT(DISABLED)");

        assertRefused(Reason.PUT_INHIBITED, () -> client.put("Q", MESSAGE, LOCAL));
        client.commit();
        assertThat(drain(served.direct)).hasSameSizeAs(receipts);
    }

    @Test
    void theSendThatFindsItsQueueFullIsRefusedAtOnce() {
        client.begin();
        int limit = 900;
        mqsc(served.owner, "DEFINE QLOCAL(Q) MAXDEPTH(%d)".formatted(limit));
        eventually().pollInSameThread().until(() -> {
            client.rollback();
            client.begin();
            IntStream.range(0, 100).forEach(i -> client.put("Q", MESSAGE, LOCAL));
            return sentAhead.get() > 0;
        });

        IntStream.range(100, limit).forEach(i -> client.put("Q", MESSAGE, LOCAL));

        assertRefused(Reason.QUEUE_FULL, () -> client.put("Q", MESSAGE, LOCAL));
        client.commit();
    }

    @Test
    void aMessageUnlikeThoseThatWereTakenAwaitsItsAnswer() {
        client.begin();
        client.put("Q", MESSAGE.onlyOnce("key"), LOCAL);
        sendUntilAhead(LOCAL);

        assertThat(client.put("Q", MESSAGE.onlyOnce("key"), LOCAL).isDuplicate())
                .isTrue();
        Map.of(
                        Reason.INVALID_ARGUMENT, MESSAGE.atTop(),
                        Reason.MISSING_REPLY_QUEUE, MESSAGE.messageType(1),
                        Reason.MESSAGE_TOO_LARGE, MESSAGE.property("p", "-".repeat(1 << 20)))
                .forEach((reason, unlike) -> {
                    sendUntilAhead(LOCAL);
                    assertRefused(reason, () -> client.put("Q", unlike, LOCAL));
                });
        sendUntilAhead(LOCAL);
        assertRefused(Reason.INVALID_NAME, () -> client.put("no such name", MESSAGE, LOCAL));
        client.commit();
    }

    static Stream<Envelope> messagesThatAwaitTheirAnswer() {
        return Stream.of(MESSAGE.nonPersistent(), MESSAGE.availableAfter(Duration.ofMillis(1)));
    }

    @ParameterizedTest
    @MethodSource("messagesThatAwaitTheirAnswer")
    void aSendThatAwaitsItsAnswerEndsTheAllowanceWhoseRoomItMayHaveTaken(Envelope awaited) {
        client.begin();
        sendUntilAhead(LOCAL);
        client.put("Q", awaited, LOCAL);
        int before = sentAhead.get();

        client.put("Q", MESSAGE, LOCAL);
        client.commit();

        assertThat(sentAhead).hasValue(before);
    }

    @Test
    void aSessionThatJoinsSendsAfterWhatWentAhead() throws XAException {
        SpaceSession joiner = served.client("heartbeat=0");
        enter(BRANCH);
        sendUntilAhead(BRANCH);

        joiner.xaStart(XID, TMJOIN, LONG);
        receipts.add(joiner.put("Q", MESSAGE, BRANCH));
        joiner.xaEnd(XID, TMSUCCESS);
        finish(BRANCH);

        assertQueueIsAsReceipted();
    }

    @Test
    void aBranchKeepsWhatWentAheadWhileItIsSuspended() throws XAException {
        enter(BRANCH);
        sendUntilAhead(BRANCH);

        client.xaEnd(XID, TMSUSPEND);
        assertRefused(Reason.ROLLED_BACK, () -> client.put("Q", MESSAGE, BRANCH));
        client.xaStart(XID, TMRESUME, LONG);
        receipts.add(client.put("Q", MESSAGE, BRANCH));
        finish(BRANCH);

        assertQueueIsAsReceipted();
    }

    @ParameterizedTest
    @EnumSource(names = {"LOCAL", "BRANCH"})
    void aSendAfterItsTransactionIsRefusedAtOnce(Scope scope) throws XAException {
        enter(scope);
        sendUntilAhead(scope);
        if (scope == LOCAL) {
            client.commit();
        } else {
            client.xaEnd(XID, TMSUCCESS);
        }

        assertRefused(
                scope == LOCAL ? Reason.TRANSACTION_STATE : Reason.ROLLED_BACK, () -> client.put("Q", MESSAGE, scope));
    }

    @Test
    void aSendThatIsLostWithItsLinkTakesItsTransactionWithIt() {
        client.begin();
        served.proxy.cutAt(Moment.BEFORE_CALL, "PutAhead");

        assertRefused(Reason.ROLLED_BACK, () -> {
            sendUntilAhead(LOCAL);
            client.commit();
        });

        assertThat(drain(served.direct)).isEmpty();
    }

    @Test
    void aBranchThatMayLackSendsCannotBeEndedByAnotherSession() throws XAException {
        enter(BRANCH);
        sendUntilAhead(BRANCH);

        assertThatExceptionOfType(XAException.class)
                .isThrownBy(() -> served.direct.xaEnd(XID, TMSUCCESS))
                .withMessageContaining("sent ahead");

        assertXaError(XA_RBROLLBACK, () -> served.direct.xaCommit(XID, true));
        assertThat(drain(served.direct)).isEmpty();
    }

    /** Makes the calls itself, as a client would whose sends were long on their way. */
    @Nested
    class AtTheSpace {
        private ClientLane lane;

        @BeforeEach
        void dial() throws IOException {
            Dial dial = new Dial(
                    served.proxy.endpoint(), "", Optional.empty(), "", Optional.empty(), Duration.ZERO, Shield.NONE);
            lane = Line.toAny(List.of(dial), true, 1).lane();
        }

        @AfterEach
        void hangUp() {
            lane.abort();
        }

        @Test
        void aLocalTransactionRollsBackAndSaysWhy() throws Exception {
            lane.call(new Call.Begin());
            Allowance allowance = allowance(LOCAL);
            mqsc(served.owner, "ALTER QLOCAL(Q) PUT(DISABLED)");

            assertRefused(Reason.PUT_INHIBITED, () -> sendAhead(allowance.nextId(), allowance, LOCAL));

            assertRefused(Reason.ROLLED_BACK, () -> lane.call(new Call.Commit()))
                    .hasMessageContaining("inhibited");
            assertThat(drain(served.direct)).isEmpty();
        }

        @Test
        void aBranchRollsBackAndWhatItReceivedIsNotBlamed() throws Exception {
            mqsc(served.owner, "DEFINE QLOCAL(IN) BOTHRESH(1)");
            served.direct.put("IN", MESSAGE, AUTO_COMMIT);
            lane.call(new Call.XaStart(XID, TMNOFLAGS, LONG));
            long reader = lane.call(new Call.OpenReader("IN", Match.any(), Access.INPUT));
            assertThat(lane.call(new Call.Receive(reader, BRANCH, Duration.ZERO)))
                    .isPresent();
            Allowance allowance = allowance(BRANCH);
            mqsc(served.owner, "ALTER QLOCAL(Q) MAXDEPTH(1)");

            assertRefused(Reason.QUEUE_FULL, () -> sendAhead(allowance.nextId(), allowance, BRANCH));
            lane.call(new Call.XaEnd(XID, TMSUCCESS));

            assertThatExceptionOfType(XAException.class)
                    .isThrownBy(() -> lane.call(new Call.XaPrepare(XID)))
                    .withMessageContaining("is full")
                    .matches(refusal -> refusal.errorCode == XA_RBROLLBACK);
            assertThat(lane.call(new Call.Browse(reader))).isPresent();
        }

        @Test
        void anAllowanceGivesNoRight() throws Exception {
            mqsc(served.owner, """
                    DEFINE QLOCAL(Q)
                    ALTER CHANNEL(QSPACE.SVRCONN) CHLTYPE(SVRCONN) MCAUSER('app')
                    SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('app') AUTHADD(CONNECT)
                    SET AUTHREC PROFILE(Q) OBJTYPE(QUEUE) PRINCIPAL('app') AUTHADD(PUT)
                    """);
            hangUp();
            dial();
            lane.call(new Call.Begin());
            Allowance allowance = allowance(LOCAL);
            mqsc(served.owner, "SET AUTHREC PROFILE(Q) OBJTYPE(QUEUE) PRINCIPAL('app') AUTHRMV(PUT)");

            assertRefused(Reason.NOT_AUTHORIZED, () -> sendAhead(allowance.nextId(), allowance, LOCAL));

            assertRefused(Reason.ROLLED_BACK, () -> lane.call(new Call.Commit()));
        }

        @Test
        void anIdServesOnceAndOnlyTheSessionThatWasGivenIt() throws Exception {
            lane.call(new Call.Begin());
            Allowance allowance = allowance(LOCAL);
            MessageId others = served.direct.put("Q", MESSAGE, AUTO_COMMIT).id();
            sendAhead(allowance.nextId(), allowance, LOCAL);

            assertRefused(Reason.INVALID_ARGUMENT, () -> sendAhead(allowance.nextId(), allowance, LOCAL));
            assertRefused(Reason.INVALID_ARGUMENT, () -> sendAhead(others, allowance, LOCAL));
            assertRefused(
                    Reason.INVALID_ARGUMENT,
                    () -> sendAhead(MessageIds.after(allowance.nextId()), allowance, AUTO_COMMIT));
        }

        @Test
        void aChangeOutlastsTheAllowancesThatWereGivenBeforeIt() throws Exception {
            mqsc(served.owner, "DEFINE QLOCAL(Q)");
            lane.call(new Call.Begin());
            Instant granted = allowance(LOCAL).time();

            mqsc(served.owner, "ALTER QLOCAL(Q) PUT(DISABLED)");

            assertThat(Instant.now()).isAfter(granted.plus(SendsAhead.LIFETIME));
        }

        @Test
        void aQueueThatIsSortedByTimeAllowsNothing() throws Exception {
            served.direct.administer(
                    new Command.DefineQueue(QueueDefinition.named("TIMED").order(QueueDefinition.Order.TIME)));
            lane.call(new Call.Begin());
            allowance(LOCAL);

            assertThat(lane.call(new Call.PutAndAsk("TIMED", MESSAGE, LOCAL)).allowance())
                    .isEmpty();
        }

        private Allowance allowance(Scope scope) {
            return eventually()
                    .until(
                            () -> lane.call(new Call.PutAndAsk("Q", MESSAGE, scope))
                                    .allowance(),
                            Optional::isPresent)
                    .orElseThrow();
        }

        private void sendAhead(MessageId id, Allowance allowance, Scope scope) throws Exception {
            lane.call(new Call.PutAhead("Q", MESSAGE, scope, Receipt.of(id, allowance.time())));
        }
    }

    private void assertQueueIsAsReceipted() {
        try (QueueReader reader = served.direct.openBrowser("Q", Match.any())) {
            for (Receipt receipt : receipts) {
                Delivery message = reader.browse().orElseThrow();
                assertThat(message.id()).isEqualTo(receipt.id());
                assertThat(message.enqueuedAt()).isEqualTo(receipt.enqueuedAt());
            }
            assertThat(reader.browse()).isEmpty();
        }
    }

    private void enter(Scope scope) throws XAException {
        if (scope == LOCAL) {
            client.begin();
        } else {
            client.xaBegin(XID, LONG);
        }
    }

    private void finish(Scope scope) throws XAException {
        if (scope == LOCAL) {
            client.commit();
        } else {
            client.xaEnd(XID, TMSUCCESS);
            client.xaPrepare(XID);
            client.xaCommit(XID, false);
        }
    }

    /** Returns with the last few sends most likely still on this side. */
    private void sendUntilAhead(Scope scope) {
        int before = sentAhead.get();
        while (sentAhead.get() == before) {
            receipts.add(client.put("Q", MESSAGE, scope));
        }
        IntStream.range(0, 3).forEach(i -> receipts.add(client.put("Q", MESSAGE, scope)));
    }
}
