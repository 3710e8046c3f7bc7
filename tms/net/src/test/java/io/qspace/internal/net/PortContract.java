package io.qspace.internal.net;

import static io.qspace.internal.port.QueueReader.FOREVER;
import static io.qspace.internal.port.Scope.AUTO_COMMIT;
import static io.qspace.internal.port.Scope.BRANCH;
import static io.qspace.internal.port.Scope.LOCAL;
import static io.qspace.testing.Refusals.assertRefused;
import static io.qspace.testing.Refusals.assertXaError;
import static java.time.Duration.ZERO;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static javax.transaction.xa.XAResource.XA_OK;
import static javax.transaction.xa.XAResource.XA_RDONLY;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import io.qspace.api.Match;
import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Reason;
import io.qspace.api.Receipt;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Outcome;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.internal.port.UnitId;
import io.qspace.testing.Background;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import javax.transaction.xa.XAException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every implementation of the session port does. */
abstract class PortContract {
    private static final Duration LONG = Duration.ofHours(1);
    private static final BranchId XID = new BranchId(-7, new byte[] {1, 2}, new byte[0]);

    @TempDir
    Path directory;

    Space owner;
    private Space space;
    private SpaceSession session;
    private SpaceSession other;
    private QueueReader reader;

    /** Opens the implementation under test onto a space that is running. */
    abstract Space open(SpaceUrl url) throws Exception;

    @BeforeEach
    void openASpaceWithAQueue() throws Exception {
        owner = Space.open(Fixtures.url(directory));
        space = open(Fixtures.url(directory));
        session = space.openSession("teller");
        other = space.openSession("auditor");
        session.administer(new Command.DefineQueue(QueueDefinition.named("Q").retryDelays(ZERO)));
        reader = session.openReader("Q", Match.any());
    }

    @AfterEach
    void closeAll() {
        session.close();
        other.close();
        space.close();
        owner.close();
    }

    @Test
    void everyPartOfAMessageArrives() {
        Envelope sent = Envelope.text("zwölf €")
                .priority(77)
                .correlationId(new byte[] {0, -1})
                .replyTo("R")
                .failTo("F")
                .contentType("text/plain")
                .type("order")
                .groupId("g")
                .groupSequence(3)
                .lastInGroup()
                .nonPersistent()
                .availableAt(Instant.ofEpochMilli(5))
                .expiresAt(Instant.parse("2999-01-01T00:00:00Z"))
                .properties(Map.of("a", (byte) -1, "b", -2.5f, "c", "", "d", Long.MIN_VALUE, "e", false));

        Receipt receipt = session.put("Q", sent, AUTO_COMMIT);

        Delivery got = reader.get(AUTO_COMMIT, ZERO).orElseThrow();
        assertThat(got)
                .usingRecursiveComparison()
                .isEqualTo(Delivery.of("Q", sent)
                        .withId(receipt.id())
                        .withEnqueuedAt(receipt.enqueuedAt())
                        .withSender("teller"));
        assertThat(session.identity()).isEqualTo(owner.identity()).isEqualTo(space.identity());
    }

    @Test
    void delaysAndLifetimesCountFromTheEnqueue() {
        session.put("Q", Envelope.text("later").availableAfter(LONG), AUTO_COMMIT);
        session.put("Q", Envelope.text("dead").expiresAfter(ZERO), AUTO_COMMIT);
        Receipt receipt = session.put("Q", Envelope.empty().expiresAfter(LONG), AUTO_COMMIT);

        Envelope got = reader.get(AUTO_COMMIT, ZERO).orElseThrow().envelope();
        assertThat(got.hasBody()).isFalse();
        assertThat(got.expiresAt()).contains(receipt.enqueuedAt().plus(LONG));
        assertThat(reader.get(AUTO_COMMIT, Duration.ofMillis(1))).isEmpty();
    }

    @Test
    void aRepeatedKeyAddsNothing() {
        Receipt first = session.put("Q", Envelope.text("a").onlyOnce("k"), AUTO_COMMIT);
        Receipt second = session.put("Q", Envelope.text("b").onlyOnce("k"), AUTO_COMMIT);

        assertThat(List.of(first.isDuplicate(), second.isDuplicate())).containsExactly(false, true);
        assertThat(second.id()).isEqualTo(first.id());
        assertThat(drain()).containsExactly("a");
    }

    @Test
    void theLargestBodyPassesAndALargerOneIsRefusedWithoutHarm() {
        byte[] body = new byte[100 << 20];
        new Random(1).nextBytes(body);
        session.administer(new Command.DefineQueue(QueueDefinition.named("Q").maxBodyBytes(body.length)));

        session.put("Q", Envelope.bytes(body), AUTO_COMMIT);

        assertThat(Arrays.equals(reader.get(AUTO_COMMIT, ZERO).orElseThrow().bytes(), body))
                .isTrue();
        assertRefused(
                Reason.MESSAGE_TOO_LARGE, () -> session.put("Q", Envelope.bytes(new byte[105 << 20]), AUTO_COMMIT));
        assertThat(session.isUsable()).isTrue();
    }

    @Test
    void eachKindOfMatchFindsItsMessage() {
        session.put("Q", Envelope.text("plain"), AUTO_COMMIT);
        Receipt byId = session.put("Q", Envelope.text("id"), AUTO_COMMIT);
        session.put("Q", Envelope.text("correlated").correlationId("c"), AUTO_COMMIT);
        session.put("Q", Envelope.text("selected").property("n", 5), AUTO_COMMIT);

        assertThat(List.of(Match.selector("n > 4"), Match.correlationId("c"), Match.messageId(byId.id())))
                .map(match -> text(session.openReader("Q", match).get(AUTO_COMMIT, ZERO)))
                .containsExactly("selected", "correlated", "id");
    }

    @Test
    void refusalsKeepTheirReasonAndTheirWords() {
        assertRefused(Reason.UNKNOWN_QUEUE, () -> session.put("NOPE", Envelope.empty(), AUTO_COMMIT))
                .hasMessageContaining("NOPE");
        assertRefused(Reason.INVALID_NAME, () -> session.openReader("a b", Match.any()));
        assertRefused(Reason.INVALID_SELECTOR, () -> session.openReader("Q", Match.selector("n >")));
        assertRefused(Reason.TRANSACTION_STATE, session::commit);
        assertRefused(Reason.ROLLED_BACK, () -> session.put("Q", Envelope.empty(), BRANCH));
        assertXaError(XAException.XAER_NOTA, () -> session.xaPrepare(XID));
        assertThat(session.isUsable()).isTrue();
    }

    @Test
    void urlOptionsBelongToTheHold() throws Exception {
        try (Space creating = open(Fixtures.url(directory, "autoCreate=true"));
                SpaceSession creator = creating.openSession()) {
            creator.put("NEW", Envelope.empty(), AUTO_COMMIT);
        }

        assertThat(session.administer(new Command.DescribeQueue("NEW")).depth()).isOne();
        assertRefused(Reason.INVALID_URL, () -> open(Fixtures.url(directory, "name=OTHER")));
    }

    @Test
    void aLocalTransactionCommitsOrRollsBackAsAWhole() {
        UnitId undone = session.begin();
        session.put("Q", Envelope.text("undone"), LOCAL);
        session.rollback();
        UnitId done = session.begin();
        session.put("Q", Envelope.text("done"), LOCAL);
        assertThat(other.outcome(done)).isEqualTo(Outcome.PENDING);
        assertThat(drain()).isEmpty();

        session.commit();

        assertThat(drain()).containsExactly("done");
        assertThat(other.outcome(done)).isEqualTo(Outcome.COMMITTED);
        assertThat(other.outcome(undone)).isEqualTo(Outcome.ROLLED_BACK);
    }

    @Test
    void aPreparedBranchOutlivesItsSessionAndAnotherCompletesIt() throws XAException {
        work(XID, "paid");
        assertThat(session.xaPrepare(XID)).isEqualTo(XA_OK);
        session.close();

        assertThat(other.xaRecover()).containsExactly(XID);
        other.xaCommit(XID, false);
        assertThat(drain()).containsExactly("paid");
        assertThat(other.xaRecover()).isEmpty();
    }

    @Test
    void branchesCommitInOnePhaseRollBackOrVoteReadOnly() throws XAException {
        work(XID, "undone");
        session.xaRollback(XID);
        work(XID, "done");
        session.xaCommit(XID, true);
        session.xaStart(XID, TMNOFLAGS, LONG);
        assertXaError(XAException.XAER_DUPID, () -> other.xaStart(XID, TMNOFLAGS, LONG));
        session.xaEnd(XID, TMSUCCESS);

        assertThat(session.xaPrepare(XID)).isEqualTo(XA_RDONLY);
        assertThat(drain()).containsExactly("done");
    }

    @Test
    void aForcedOutcomeIsReportedUntilItIsForgotten() throws XAException {
        work(XID, "forced");
        session.xaPrepare(XID);

        Command.BranchStatus forced = other.administer(new Command.ForceOutcome(XID, true));

        assertThat(forced.owner()).isEqualTo("teller");
        assertThat(other.administer(new Command.ListInDoubt()).branches()).containsExactly(forced);
        assertXaError(XAException.XA_HEURCOM, () -> session.xaRollback(XID));
        session.xaForget(XID);
        assertThat(session.xaRecover()).isEmpty();
    }

    @Test
    void anOperatorInspectsChecksAndCopiesTheSpace(@TempDir Path backup) throws XAException {
        put("a");
        work(XID, "b");

        assertThat(other.administer(new Command.ListBranches()).branches())
                .flatMap(Command.BranchReport::contents)
                .containsExactly(new Command.QueueWork("Q", 1, 0));
        assertThat(other.administer(new Command.DescribeSpace()))
                .isEqualTo(new Command.SpaceStatus(owner.identity(), false, 1));
        assertThat(other.administer(new Command.Verify()).problems()).isEmpty();
        assertThat(other.administer(new Command.Backup(backup.toString())).messages())
                .isOne();
        assertThat(backup).isNotEmptyDirectory();
    }

    @Test
    void heldMessagesAppearWhenRevealed() throws XAException {
        UnitId unit = work(XID, "held");
        session.hold(unit, LONG);
        session.xaCommit(XID, true);
        assertThat(drain()).isEmpty();

        session.reveal(unit);

        assertThat(drain()).containsExactly("held");
    }

    @Test
    void aClaimHidesAMessageUntilItIsReleasedOrAccepted() {
        put("a");
        assertThat(reader.claim(ZERO).orElseThrow().suspect()).isFalse();
        assertThat(drain()).isEmpty();
        reader.release();

        assertThat(reader.claim(ZERO).orElseThrow().delivery().deliveryCount()).isOne();
        reader.accept(AUTO_COMMIT);

        assertThat(other.administer(new Command.DescribeQueue("Q")).depth()).isZero();
        assertRefused(Reason.CLOSED, () -> reader.accept(AUTO_COMMIT));
    }

    @Test
    void aFailedDeliveryIsParkedWithItsCauseAndAnExcusedOneIsNotCounted() {
        session.administer(new Command.DeclareQueue("ERRORS"));
        session.administer(new Command.DefineQueue(
                QueueDefinition.named("Q").maxDeliveries(1).errorQueue("ERRORS")));
        Receipt receipt = put("poison");
        for (Runnable verdict : List.<Runnable>of(reader::excuse, () -> reader.fail("no ledger"))) {
            session.begin();
            assertThat(text(reader.get(LOCAL, LONG))).isEqualTo("poison");
            reader.attempt(false);
            verdict.run();
            session.rollback();
        }

        assertThat(session.openReader("ERRORS", Match.any()).browse().flatMap(Delivery::failure))
                .contains(Failure.of(Failure.Kind.PARKED, receipt.id(), "Q", 1, "no ledger"));
    }

    @Test
    void aRejectionSendsItsNoticeAndAnUndeliverableReplyIsParked() {
        session.administer(new Command.DeclareQueue("FAILURES"));
        session.put("Q", Envelope.text("order").failTo("FAILURES"), AUTO_COMMIT);
        session.begin();
        reader.get(LOCAL, ZERO);

        reader.reject(Envelope.text("no funds"));

        assertRefused(Reason.ROLLED_BACK, session::commit);
        assertThat(text(session.openReader("FAILURES", Match.any()).browse())).isEqualTo("no funds");
        assertThat(session.putOrPark("GONE", Envelope.empty(), AUTO_COMMIT).isDuplicate())
                .isFalse();
    }

    @Test
    void browsingLeavesMessagesInPlace() {
        put("a");
        put("b");

        assertThat(List.of(text(reader.browse()), text(reader.browse()))).containsExactly("a", "b");
        assertThat(reader.browse()).isEmpty();
        assertThat(drain()).containsExactly("a", "b");
    }

    @Test
    void noCallWaitsBehindBlockedReads() {
        List<Background<String>> reads = IntStream.range(0, 20)
                .mapToObj(i -> session.openReader("Q", Match.any()))
                .map(each -> Background.blocked(() -> text(each.get(AUTO_COMMIT, FOREVER))))
                .toList();
        List<String> sent = IntStream.range(0, 20).mapToObj(i -> "m" + i).toList();

        sent.forEach(this::put);

        assertThat(reads).map(Background::result).containsExactlyInAnyOrderElementsOf(sent);
    }

    @Test
    void aPausedReaderFindsNothingUntilItResumes() {
        reader.pause();
        put("a");
        assertThat(reader.get(AUTO_COMMIT, ZERO)).isEmpty();
        Background<String> read = Background.blocked(() -> text(reader.get(AUTO_COMMIT, FOREVER)));

        reader.resume();

        assertThat(read.result()).isEqualTo("a");
    }

    @Test
    void anInterruptEndsAWaitAndKeepsTheFlag() {
        Background<Boolean> read = Background.blocked(() -> {
            assertRefused(Reason.INTERRUPTED, () -> reader.get(AUTO_COMMIT, FOREVER));
            return Thread.currentThread().isInterrupted();
        });

        read.interrupt();

        assertThat(read.result()).isTrue();
        put("a");
        assertThat(text(reader.get(AUTO_COMMIT, ZERO))).isEqualTo("a");
    }

    @Test
    void anInterruptThatRacesAMessageLosesNothing() {
        for (int round = 0; round < 100; round++) {
            List<String> seen = new ArrayList<>();
            Background<Boolean> read = Background.run(() -> {
                try {
                    return seen.add(text(reader.get(AUTO_COMMIT, FOREVER)));
                } catch (QSpaceException e) {
                    assertThat(e.reason()).isEqualTo(Reason.INTERRUPTED);
                    return false;
                }
            });
            Background<Receipt> write =
                    Background.run(() -> other.put("Q", Envelope.text("a").nonPersistent(), AUTO_COMMIT));
            read.interrupt();
            write.result();
            read.result();

            seen.addAll(drain());
            assertThat(seen).containsExactly("a");
        }
    }

    @Test
    void workThatNeedsNoWaitSucceedsOnAnInterruptedThread() {
        Thread.currentThread().interrupt();
        try {
            put("a");
            assertThat(drain()).containsExactly("a");
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void closingAReaderEndsItsWaitAndLeavesItHarmless() {
        Background<Optional<Delivery>> read = Background.blocked(() -> reader.get(AUTO_COMMIT, FOREVER));

        reader.close();

        assertThat(read.result()).isEmpty();
        put("a");
        assertHarmless(reader);
    }

    @Test
    void closingASessionEndsItsWaitsAndUndoesItsWork() {
        String temporary = session.administer(new Command.CreateTemporaryQueue())
                .definition()
                .name();
        put("a");
        session.begin();
        reader.get(LOCAL, ZERO);
        session.put("Q", Envelope.text("undone"), LOCAL);
        QueueReader waiting = session.openReader("Q", Match.correlationId("never"));
        Background<Optional<Delivery>> read = Background.blocked(() -> waiting.get(AUTO_COMMIT, FOREVER));

        session.close();

        assertThat(read.result()).isEmpty();
        assertHarmless(reader);
        assertThat(drain()).containsExactly("a");
        assertThat(session.isUsable()).isFalse();
        assertRefused(Reason.UNKNOWN_QUEUE, () -> other.administer(new Command.DescribeQueue(temporary)));
        assertRefused(Reason.CLOSED, () -> put("b"));
        assertXaError(XAException.XAER_RMFAIL, session::xaRecover);
    }

    @Test
    void aResetSessionIsAsNew() {
        session.begin();
        session.put("Q", Envelope.text("undone"), LOCAL);

        session.reset();

        put("a");
        assertHarmless(reader);
        assertRefused(Reason.TRANSACTION_STATE, session::commit);
        assertThat(drain()).containsExactly("a");
    }

    @Test
    void sessionsOutliveTheirHold() {
        space.close();

        put("a");
        assertThat(drain()).containsExactly("a");
        assertRefused(Reason.CLOSED, space::openSession);
    }

    private UnitId work(BranchId branch, String text) throws XAException {
        UnitId unit = session.xaStart(branch, TMNOFLAGS, LONG);
        session.put("Q", Envelope.text(text), BRANCH);
        session.xaEnd(branch, TMSUCCESS);
        return unit;
    }

    private Receipt put(String text) {
        return session.put("Q", Envelope.text(text), AUTO_COMMIT);
    }

    private List<String> drain() {
        return Fixtures.drain(other);
    }

    private static String text(Optional<Delivery> delivery) {
        return delivery.orElseThrow().text();
    }

    private static void assertHarmless(QueueReader closed) {
        closed.pause();
        closed.resume();
        closed.release();
        closed.close();
        assertThat(closed.get(AUTO_COMMIT, FOREVER)).isEmpty();
        assertThat(closed.get(LOCAL, FOREVER)).isEmpty();
        assertThat(closed.claim(FOREVER)).isEmpty();
        assertThat(closed.browse()).isEmpty();
    }
}
