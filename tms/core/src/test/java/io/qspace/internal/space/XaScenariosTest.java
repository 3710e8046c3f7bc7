package io.qspace.internal.space;

import static io.qspace.testing.Refusals.assertRefused;
import static io.qspace.testing.Refusals.assertXaError;
import static io.qspace.testing.SimulatedSpace.xid;
import static javax.transaction.xa.XAException.XAER_INVAL;
import static javax.transaction.xa.XAException.XAER_NOTA;
import static javax.transaction.xa.XAException.XAER_OUTSIDE;
import static javax.transaction.xa.XAException.XAER_PROTO;
import static javax.transaction.xa.XAException.XAER_RMFAIL;
import static javax.transaction.xa.XAException.XA_HEURCOM;
import static javax.transaction.xa.XAException.XA_HEURRB;
import static javax.transaction.xa.XAException.XA_RBCOMMFAIL;
import static javax.transaction.xa.XAException.XA_RBTIMEOUT;
import static javax.transaction.xa.XAResource.TMENDRSCAN;
import static javax.transaction.xa.XAResource.TMFAIL;
import static javax.transaction.xa.XAResource.TMJOIN;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMRESUME;
import static javax.transaction.xa.XAResource.TMSTARTRSCAN;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static javax.transaction.xa.XAResource.TMSUSPEND;
import static javax.transaction.xa.XAResource.XA_OK;
import static javax.transaction.xa.XAResource.XA_RDONLY;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Reason;
import io.qspace.internal.client.Link;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Staged;
import io.qspace.testing.Background;
import io.qspace.testing.SimulatedDisk;
import io.qspace.testing.SimulatedSpace;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** XA beyond the single call: several connections, several threads, time and crashes. */
class XaScenariosTest {
    private static final BranchId A = xid("a");
    private static final BranchId B = xid("b");

    private final SimulatedSpace space = new SimulatedSpace("IN", "OUT");
    private final Link link = space.link();
    private final XAResource xa = link.xaResource();

    private void moveOne(Xid xid) throws XAException {
        space.put("IN", "request");
        xa.start(xid, TMNOFLAGS);
        assertThat(SimulatedSpace.get(link, "IN")).isPresent();
        link.put("OUT", Envelope.text("reply"));
        xa.end(xid, TMSUCCESS);
    }

    private void reap(Xid xid, int flags) {
        Background.run(() -> {
                    xa.end(xid, flags);
                    xa.rollback(xid);
                    return true;
                })
                .result();
    }

    @ParameterizedTest
    @ValueSource(ints = {TMFAIL, TMSUCCESS})
    void aSendAfterTheReaperNeverCommitsOnItsOwn(int flags) throws XAException {
        xa.start(A, TMNOFLAGS);
        link.put("OUT", Envelope.text("before"));

        reap(A, flags);

        assertRefused(Reason.ROLLED_BACK, () -> link.put("OUT", Envelope.text("after")));
        assertThat(space.depth("OUT")).isZero();
        moveOne(B);
        xa.commit(B, true);
        assertThat(space.available("OUT")).containsExactly("reply");
    }

    @Test
    void aRollbackFencesAConnectionThatIsStillAssociated() throws XAException {
        xa.start(A, TMNOFLAGS);

        space.link().xaResource().rollback(A);

        assertRefused(Reason.ROLLED_BACK, () -> link.put("OUT", Envelope.empty()));
        assertXaError(XAER_NOTA, () -> xa.end(A, TMSUCCESS));
        link.put("OUT", Envelope.text("outside"));
        assertThat(space.available("OUT")).containsExactly("outside");
    }

    @Test
    void aBranchCommittedByAnotherThreadLeavesNoFence() throws XAException {
        xa.start(A, TMNOFLAGS);
        link.put("OUT", Envelope.text("inside"));
        Background.run(() -> {
                    xa.end(A, TMSUCCESS);
                    xa.commit(A, true);
                    return true;
                })
                .result();

        link.put("OUT", Envelope.text("outside"));

        assertThat(space.available("OUT")).containsExactly("inside", "outside");
    }

    @Test
    void aBlockedReceiveDoesNotDelayTheRollbackAndIsToldOfIt() throws XAException {
        xa.start(A, TMNOFLAGS);
        QueueReader reader = link.session().openReader("IN", Match.any());
        var receive = Background.blocked(() -> reader.get(link.scope(), QueueReader.FOREVER));

        reap(A, TMFAIL);

        assertRefused(Reason.ROLLED_BACK, receive::result);
    }

    @Test
    void aTimeOutFreesTheMessagesButNeverTouchesAPreparedBranch() throws XAException {
        xa.setTransactionTimeout(5);
        moveOne(A);
        xa.prepare(A);
        moveOne(B);
        space.pass(Duration.ofMillis(4999));
        assertThat(space.available("IN")).isEmpty();

        space.pass(Duration.ofMillis(1));

        assertThat(space.available("IN")).hasSize(1);
        assertXaError(XA_RBTIMEOUT, () -> xa.prepare(B));
        space.pass(Duration.ofDays(400));
        xa.commit(A, false);
        assertThat(space.available("OUT")).containsExactly("reply");
    }

    @Test
    void aTimedOutBranchThatNoOneAsksAboutIsForgottenInTheEnd() throws XAException {
        moveOne(A);
        space.pass(SimulatedSpace.DEFAULT_TIMEOUT);
        space.pass(Duration.ofHours(1));

        assertXaError(XAER_NOTA, () -> xa.rollback(A));
    }

    @Test
    void zeroRestoresTheDefaultTimeOutAndLessIsInvalid() throws XAException {
        assertThat(xa.setTransactionTimeout(7)).isTrue();
        assertXaError(XAER_INVAL, () -> xa.setTransactionTimeout(-1));
        assertThat(xa.getTransactionTimeout()).isEqualTo(7);

        xa.setTransactionTimeout(0);

        assertThat(xa.getTransactionTimeout()).isEqualTo(SimulatedSpace.DEFAULT_TIMEOUT.toSeconds());
    }

    @Test
    void joinedConnectionsShareOneCommitAndAreIdleOnlyOnceBothHaveEnded() throws XAException {
        Link second = space.link();
        xa.start(A, TMNOFLAGS);
        second.xaResource().start(A, TMJOIN);
        xa.end(A, TMSUSPEND);
        link.put("IN", Envelope.text("while suspended"));
        second.put("OUT", Envelope.text("second"));
        xa.start(A, TMRESUME);
        link.put("OUT", Envelope.text("first"));
        xa.end(A, TMSUCCESS);
        assertXaError(XAER_PROTO, () -> xa.end(A, TMSUCCESS));
        assertXaError(XAER_PROTO, () -> xa.prepare(A));
        second.xaResource().end(A, TMSUCCESS);
        assertThat(space.available("IN")).containsExactly("while suspended");
        assertThat(space.available("OUT")).isEmpty();

        xa.commit(A, true);

        second.xaResource().start(B, TMNOFLAGS);
        link.put("OUT", Envelope.text("reused"));
        assertThat(space.available("OUT")).containsExactly("second", "first", "reused");
    }

    @Test
    void anyConnectionCanEndAndCompleteABranchEvenWhileBusyWithAnother() throws XAException {
        xa.start(A, TMNOFLAGS);
        link.put("OUT", Envelope.text("a"));
        Link busy = space.link();
        busy.xaResource().start(B, TMNOFLAGS);

        busy.xaResource().end(A, TMSUCCESS);
        busy.xaResource().prepare(A);
        busy.xaResource().commit(A, false);

        busy.put("OUT", Envelope.text("b"));
        assertThat(space.available("OUT")).containsExactly("a");
    }

    @Test
    void aRefusedPutLeavesTheBranchFitToCommit() throws XAException {
        space.define(QueueDefinition.named("OUT").maxDepth(1));
        xa.start(A, TMNOFLAGS);
        link.put("OUT", Envelope.text("fits"));
        assertRefused(Reason.QUEUE_FULL, () -> link.put("OUT", Envelope.text("does not")));
        xa.end(A, TMSUCCESS);
        xa.prepare(A);

        space.losePowerAndRestart();

        assertRefused(Reason.QUEUE_FULL, () -> space.put("OUT", "the room is still promised"));
        space.link().xaResource().commit(A, false);
        assertThat(space.available("OUT")).containsExactly("fits");
    }

    @Test
    void rollingBackAnUnknownBranchLeavesTheActiveOneAlone() throws XAException {
        xa.start(A, TMNOFLAGS);
        link.put("OUT", Envelope.text("one"));

        assertXaError(XAER_NOTA, () -> xa.rollback(B));
        assertXaError(XAER_NOTA, () -> xa.end(B, TMFAIL));

        link.put("OUT", Envelope.text("two"));
        assertThat(space.depth("OUT")).isZero();
        xa.end(A, TMSUCCESS);
        xa.commit(A, true);
        assertThat(space.available("OUT")).containsExactly("one", "two");
    }

    @Test
    void onlyABranchThatChangedNothingIsReadOnly() throws XAException {
        xa.start(A, TMNOFLAGS);
        assertThat(SimulatedSpace.get(link, "IN")).isEmpty();
        xa.end(A, TMSUCCESS);
        assertThat(xa.prepare(A)).isEqualTo(XA_RDONLY);
        assertXaError(XAER_NOTA, () -> xa.commit(A, false));

        space.put("IN", Envelope.text("request").nonPersistent());
        xa.start(B, TMNOFLAGS);
        assertThat(SimulatedSpace.get(link, "IN")).isPresent();
        xa.end(B, TMSUCCESS);
        assertThat(xa.prepare(B)).isEqualTo(XA_OK);

        space.losePowerAndRestart();
        assertThat(space.link().xaResource().recover(TMSTARTRSCAN)).containsExactly(B);
    }

    @Test
    void aCommitRepeatedWhileTheFirstIsOnItsWayToDiskAppliesOnce() throws XAException {
        moveOne(A);
        xa.prepare(A);
        AtomicReference<Background<Integer>> repeat = new AtomicReference<>();
        space.disk().observe(operation -> {
            if (operation.kind() == SimulatedDisk.Kind.SYNC) {
                repeat.set(Background.blocked(() -> {
                    assertXaError(XAER_NOTA, () -> xa.commit(A, false));
                    return 0;
                }));
            }
        });

        xa.commit(A, false);

        assertThat(repeat.get().result()).isZero();
        assertThat(space.available("OUT")).containsExactly("reply");
    }

    @Test
    void aStagedPrepareIsConcludedByTheNextSyncOfAnyone() throws XAException {
        moveOne(A);
        Staged prepare = space.session().xaStagePrepare(A);
        assertThat(xa.recover(TMSTARTRSCAN)).isEmpty();

        space.put("IN", "another");

        xa.commit(A, false);
        assertThat(prepare.finish()).isEqualTo(XA_OK);
        assertThat(space.available("OUT")).containsExactly("reply");
    }

    @Test
    void aCallThatWaitsForAStagedOneEndsWithTheSpace() throws XAException {
        moveOne(A);
        Staged prepare = space.session().xaStagePrepare(A);
        Background<Boolean> rollback = Background.blocked(() -> {
            assertXaError(XAER_RMFAIL, () -> xa.rollback(A));
            return true;
        });

        space.disk().failNextSync(new Random(1));

        assertXaError(XAER_RMFAIL, prepare::finish);
        assertThat(rollback.result()).isTrue();
    }

    @Test
    void anErrorOnTheWayToDiskStopsTheSpaceAndLeavesNoBranchBusy() throws XAException {
        moveOne(A);
        space.disk().observe(operation -> {
            throw new OutOfMemoryError("The test's");
        });

        assertXaError(XAER_RMFAIL, () -> xa.prepare(A));

        assertThat(link.session().isUsable()).isFalse();
        assertXaError(XAER_RMFAIL, () -> xa.rollback(A));
    }

    @Test
    void aScanListsEachBranchOnce() throws XAException {
        moveOne(A);
        xa.prepare(A);
        moveOne(B);
        xa.prepare(B);
        moveOne(xid("unprepared"));

        assertThat(xa.recover(TMSTARTRSCAN)).containsExactly(A, B);
        assertThat(xa.recover(TMNOFLAGS)).isEmpty();
        assertThat(xa.recover(TMENDRSCAN)).isEmpty();
        assertThat(xa.recover(TMSTARTRSCAN | TMENDRSCAN)).containsExactly(A, B);
        assertXaError(XAER_INVAL, () -> xa.recover(TMJOIN));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPreparedBranchWaitsThroughPowerCutsWithItsMessagesHidden(boolean commit) throws Exception {
        moveOne(A);
        xa.prepare(A);
        space.losePowerAndRestart();
        space.checkpointAndRestart();
        XAResource recovered = space.link().xaResource();
        assertThat(recovered.recover(TMSTARTRSCAN)).containsExactly(A);
        assertThat(space.available("IN")).isEmpty();
        assertThat(space.available("OUT")).isEmpty();

        if (commit) {
            recovered.commit(A, false);
        } else {
            recovered.rollback(A);
        }

        space.losePowerAndRestart();
        assertThat(space.link().xaResource().recover(TMSTARTRSCAN)).isEmpty();
        assertThat(space.available("IN")).hasSize(commit ? 0 : 1);
        assertThat(space.available("OUT")).hasSize(commit ? 1 : 0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aForcedOutcomeIsReportedUntilItIsForgotten(boolean commit) throws Exception {
        moveOne(A);
        assertRefused(Reason.TRANSACTION_STATE, () -> link.session().administer(new Command.ForceOutcome(A, commit)));
        xa.prepare(A);
        link.session().administer(new Command.ForceOutcome(A, commit));
        space.losePowerAndRestart();
        space.checkpointAndRestart();
        XAResource recovered = space.link().xaResource();

        assertThat(recovered.recover(TMSTARTRSCAN)).containsExactly(A);
        assertXaError(commit ? XA_HEURCOM : XA_HEURRB, () -> recovered.commit(A, false));
        recovered.forget(A);

        space.losePowerAndRestart();
        assertThat(space.link().xaResource().recover(TMSTARTRSCAN)).isEmpty();
        assertThat(space.available(commit ? "OUT" : "IN")).hasSize(1);
        assertThat(space.depth(commit ? "IN" : "OUT")).isZero();
    }

    @Test
    void aSpaceThatHasStoppedAnswersRmFailAndNeverAnEmptyScan() throws XAException {
        moveOne(A);
        xa.prepare(A);
        moveOne(B);
        space.disk().failNextSync(new Random(1));

        assertXaError(XAER_RMFAIL, () -> xa.commit(B, true));

        assertXaError(XAER_RMFAIL, () -> xa.commit(A, false));
        assertXaError(XAER_RMFAIL, () -> xa.rollback(A));
        assertXaError(XAER_RMFAIL, () -> xa.recover(TMSTARTRSCAN));
        assertXaError(XAER_RMFAIL, () -> xa.recover(TMENDRSCAN));
        space.killAndRestart();
        assertThat(space.link().xaResource().recover(TMSTARTRSCAN)).containsExactly(A);
    }

    @Test
    void closingAConnectionUndoesItsActiveBranchButNotOneThatItHasEnded() throws XAException {
        moveOne(A);
        space.put("IN", "second");
        xa.start(B, TMNOFLAGS);
        assertThat(SimulatedSpace.get(link, "IN")).isPresent();

        link.close();

        XAResource other = space.link().xaResource();
        assertThat(space.available("IN")).containsExactly("second");
        assertXaError(XA_RBCOMMFAIL, () -> other.prepare(B));
        other.commit(A, true);
        assertThat(space.available("OUT")).containsExactly("reply");
    }

    @Test
    void anXidIsCopiedAndComparedByValue() throws XAException {
        byte[] global = {'a'};
        moveOne(new ForeignXid(1, global, new byte[] {1}));
        global[0] = 'z';

        assertXaError(XAER_NOTA, () -> xa.prepare(new ForeignXid(2, new byte[] {'a'}, new byte[] {1})));
        assertXaError(XAER_NOTA, () -> xa.prepare(new ForeignXid(1, new byte[] {'a'}, new byte[] {2})));
        assertThat(xa.prepare(A)).isEqualTo(XA_OK);
        xa.recover(TMSTARTRSCAN)[0].getGlobalTransactionId()[0] = 'z';
        xa.commit(A, false);
    }

    @Test
    void resourcesAreTheSameIfTheirSpaceIs() throws XAException {
        space.losePowerAndRestart();

        assertThat(xa.isSameRM(space.link().xaResource())).isTrue();
        assertThat(xa.isSameRM(new SimulatedSpace(2).link().xaResource())).isFalse();
        assertThat(xa.isSameRM(null)).isFalse();
    }

    @Test
    void badFlagsAndXidsAreInvalid() throws XAException {
        assertXaError(XAER_INVAL, () -> xa.start(null, TMNOFLAGS));
        assertXaError(XAER_INVAL, () -> xa.start(new ForeignXid(-1, new byte[1], new byte[1]), TMNOFLAGS));
        assertXaError(XAER_INVAL, () -> xa.start(new ForeignXid(1, new byte[0], new byte[1]), TMNOFLAGS));
        assertXaError(XAER_INVAL, () -> xa.start(new ForeignXid(1, new byte[65], new byte[1]), TMNOFLAGS));
        assertXaError(XAER_INVAL, () -> xa.commit(new ForeignXid(1, new byte[1], new byte[65]), true));
        assertXaError(XAER_INVAL, () -> xa.start(A, TMJOIN | TMRESUME));
        xa.start(A, TMNOFLAGS);

        assertXaError(XAER_INVAL, () -> xa.end(A, TMNOFLAGS));

        link.put("OUT", Envelope.text("still inside"));
        assertThat(space.depth("OUT")).isZero();
    }

    @Test
    void aConnectionIsInOneTransactionAtATime() throws XAException {
        link.begin();
        assertXaError(XAER_OUTSIDE, () -> xa.start(A, TMNOFLAGS));
        link.commit();

        xa.start(A, TMNOFLAGS);

        assertXaError(XAER_PROTO, () -> xa.start(B, TMNOFLAGS));
        assertXaError(XAER_PROTO, () -> xa.start(A, TMJOIN));
        assertRefused(Reason.TRANSACTION_STATE, link::begin);
        assertXaError(XAER_NOTA, () -> xa.rollback(B));
    }

    private static final class ForeignXid implements Xid {
        private final int format;
        private final byte[] global;
        private final byte[] qualifier;

        ForeignXid(int format, byte[] global, byte[] qualifier) {
            this.format = format;
            this.global = global;
            this.qualifier = qualifier;
        }

        @Override
        public int getFormatId() {
            return format;
        }

        @Override
        public byte[] getGlobalTransactionId() {
            return global;
        }

        @Override
        public byte[] getBranchQualifier() {
            return qualifier;
        }
    }
}
