package io.qspace.internal.replica;

import static io.qspace.internal.port.Scope.AUTO_COMMIT;
import static io.qspace.internal.port.Scope.BRANCH;
import static io.qspace.internal.port.Scope.LOCAL;
import static io.qspace.internal.replica.Group.A;
import static io.qspace.internal.replica.Group.B;
import static io.qspace.internal.replica.Group.C;
import static io.qspace.internal.replica.Work.branch;
import static io.qspace.internal.replica.Work.get;
import static io.qspace.internal.replica.Work.mqsc;
import static io.qspace.internal.replica.Work.put;
import static io.qspace.internal.replica.Work.texts;
import static io.qspace.testing.Refusals.assertRefused;
import static io.qspace.testing.Refusals.assertXaError;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Reason;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.mqsc.Report;
import io.qspace.internal.mqsc.ScriptText;
import io.qspace.internal.net.Attach;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Dock;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.Outcome;
import io.qspace.internal.port.ReplicaCommand;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.internal.port.UnitId;
import io.qspace.testing.Background;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a change of leader keeps, undoes and refuses. The tests share one space, each with its own queues. */
class FailoverTest {
    private static Group group;

    @BeforeAll
    static void found(@TempDir Path root) {
        group = new Group(root, A, B, C).startAll();
    }

    @AfterAll
    static void stop() throws IOException {
        group.close();
    }

    @Test
    void allThatWasAcknowledgedOutlivesItsLeader() throws Exception {
        String first = group.leader();
        SpaceSession before = group.session();
        mqsc(before, """
                DEFINE QLOCAL(KEPT) DESCR('as defined')
                DEFINE QLOCAL(POISON) BOTHRESH(1)
                DEFINE QLOCAL(NEWS)
                DEFINE SUB(READER) TOPICSTR('news') DEST(NEWS)
                DEFINE USER('teller') GROUPS('tellers')
                """);
        put(before, "RETRIED", "again");
        put(before, "POISON", "bad");
        before.begin();
        get(before, "RETRIED", LOCAL);
        get(before, "POISON", LOCAL);
        before.rollback();
        before.put("KEPT", Envelope.text("once").onlyOnce("key"), AUTO_COMMIT);
        List<String> bulk = IntStream.range(0, 300)
                .mapToObj(i -> Work.ofLength(i == 100 ? 3 * Packer.BATCH_BYTES : 4000, i))
                .toList();
        UnitId unit = before.begin();
        bulk.forEach(text -> before.put("BULK", Envelope.text(text), LOCAL));
        before.commit();
        put(before, "IN", "request");
        BranchId prepared = branch(before, "prepared", () -> {
            get(before, "IN", BRANCH);
            before.put("OUT", Envelope.text("reply"), BRANCH);
        });
        before.xaPrepare(prepared);

        // A follower has folded the records. The first leader, when its turn comes again, has read its own snapshot.
        for (String next : List.of(group.follower(), first)) {
            try (SpaceSession after = group.lead(next)) {
                assertThat(after.identity()).isEqualTo(before.identity());
                assertThat(Report.of(ScriptText.of("DISPLAY QLOCAL(KEPT) DESCR\nDISPLAY USER('teller')"), after)
                                .text())
                        .contains("as defined", "tellers");
                assertThat(after.outcome(unit)).isEqualTo(Outcome.COMMITTED);
                assertThat(texts(after, "BULK")).isEqualTo(bulk);
                after.put("KEPT", Envelope.text("twice").onlyOnce("key"), AUTO_COMMIT);
                assertThat(texts(after, "KEPT")).containsExactly("once");
                after.publish("news", Envelope.text(next), "", AUTO_COMMIT);
                assertThat(get(after, "NEWS", AUTO_COMMIT).text()).isEqualTo(next);
                assertThat(after.xaRecover()).contains(prepared);
                assertThat(texts(after, "IN")).isEmpty();
                assertThat(texts(after, "OUT")).isEmpty();
                assertThat(after.administer(new Command.Verify()).problems()).isEmpty();
            }
        }
        try (SpaceSession after = group.lead(group.follower())) {
            assertThat(get(after, "RETRIED", AUTO_COMMIT).deliveryCount()).isEqualTo(2);
            assertThat(get(after, QueueDefinition.SPACE_ERROR_QUEUE, AUTO_COMMIT)
                            .failure()
                            .map(Failure::origin))
                    .contains("POISON");
            after.xaCommit(prepared, false);
            assertThat(texts(after, "OUT")).containsExactly("reply");
        }
    }

    @Test
    void aLeaderThatIsCutOffAcknowledgesNothingAndItsUnpreparedWorkIsUndone() throws Exception {
        String leader = group.leader();
        SpaceSession old = group.session();
        put(old, "WORK", "committed");
        old.put("WORK", Envelope.text("fleeting").nonPersistent(), AUTO_COMMIT);
        String temporary =
                old.administer(new Command.CreateTemporaryQueue()).definition().name();
        BranchId unprepared = branch(old, "unprepared", () -> get(old, "WORK", BRANCH));
        BranchId readOnly = branch(old, "read-only", () -> {});
        BranchId unknown = new BranchId(1, new byte[] {9}, new byte[] {9});
        SpaceSession committer = group.session();
        UnitId unit = committer.begin();
        committer.put("WORK", Envelope.text("never acknowledged"), LOCAL);
        Dock dock = old.dock();

        group.network.isolate(leader);
        Stream.<Runnable>of(
                        () -> assertStopped(committer::commit),
                        () -> assertStopped(
                                () -> old.put("WORK", Envelope.text("lost").nonPersistent(), AUTO_COMMIT)),
                        () -> assertStopped(() -> old.outcome(unit)),
                        () -> assertStopped(() -> dock.confirmedLedger("CHANNEL")),
                        () -> assertXaError(XAException.XAER_RMFAIL, () -> old.xaPrepare(readOnly)),
                        () -> assertXaError(XAException.XAER_RMFAIL, () -> old.xaCommit(unknown, false)),
                        () -> assertXaError(XAException.XAER_RMFAIL, old::xaRecover))
                .map(check -> Background.run(Executors.callable(check)))
                .toList()
                .forEach(Background::result);
        assertThat(old.isUsable()).isFalse();
        assertRefused(Reason.UNAVAILABLE, old::begin).hasMessageContaining(leader + " no longer leads");

        try (SpaceSession successor = group.session()) {
            assertThat(successor.outcome(unit)).isEqualTo(Outcome.ROLLED_BACK);
            assertXaError(XAException.XAER_NOTA, () -> successor.xaPrepare(unprepared));
            put(successor, "WORK", "meanwhile");
        }
        group.network.heal();
        try (SpaceSession returned = group.lead(leader)) {
            assertThat(texts(returned, "WORK")).containsExactly("committed", "meanwhile");
            assertThat(returned.administer(new ObjectCommand.Inquire(ObjectKind.LOCAL_QUEUE, temporary))
                            .objects())
                    .isEmpty();
        }
    }

    @Test
    void aLeaderThatIsStoppedHandsOverFirst() {
        String leader = group.leader();
        long term = group.members().term();

        group.stop(leader);

        // No election could have begun yet for want of a heartbeat.
        assertThat(Stream.of(A, B, C).filter(member -> !member.equals(leader)))
                .anyMatch(member -> group.member(member).status().orElseThrow().term() > term);
        group.start(leader);
        group.lead(leader).close();
    }

    @Test
    void aFollowersDirectoryGivesItsStatusAndNamesTheLeader() {
        String follower = group.follower();
        SpaceUrl url = SpaceUrl.parse("qspace:file:" + group.directoryOf(follower));
        try (Space space = Attach.open(url);
                SpaceSession tool = space.openSession()) {
            assertThat(tool.administer(new ReplicaCommand.DescribeMembers()).seenBy())
                    .isEqualTo(follower);
            assertRefused(Reason.UNAVAILABLE, () -> put(tool, "Q", "text"))
                    .hasMessageContaining("use the leader, member " + group.leader());
        }
    }

    private static void assertStopped(ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        QSpaceException.class,
                        e -> assertThat(e.reason()).isIn(Reason.OUTCOME_UNKNOWN, Reason.UNAVAILABLE));
    }
}
