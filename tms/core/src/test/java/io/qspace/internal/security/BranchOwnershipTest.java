package io.qspace.internal.security;

import static io.qspace.internal.security.Site.assertDenied;
import static io.qspace.testing.Refusals.assertXaError;
import static javax.transaction.xa.XAException.XAER_RMFAIL;
import static javax.transaction.xa.XAResource.TMJOIN;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Instance;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.UnitId;
import io.qspace.testing.SimulatedSpace;
import java.io.IOException;
import java.time.Duration;
import java.util.UUID;
import javax.transaction.xa.XAException;
import org.junit.jupiter.api.Test;

class BranchOwnershipTest {
    private static final BranchId XID = SimulatedSpace.xid("transfer");
    private static final Duration GRACE = Duration.ofMinutes(3);

    private final Site site = Site.trustingNames("""
            DEFINE QLOCAL(Q)
            SET AUTHREC PROFILE(Q) OBJTYPE(QUEUE) PRINCIPAL('ann') AUTHADD(PUT)
            """);
    private final Server first = new Server();
    private final Server second = new Server();

    /** One run of an application server, which began a second ago. */
    private final class Server {
        private final UUID id = UUID.randomUUID();
        private final long born;

        Server() {
            site.space.clock.advance(Duration.ofSeconds(1));
            born = site.space.clock.millis();
            site.space.clock.advance(Duration.ofSeconds(1));
        }

        SpaceSession connect() {
            Duration age = Duration.ofMillis(site.space.clock.millis() - born);
            return site.call().as("ann").in(new Instance(id, age)).open();
        }
    }

    @Test
    void anotherUserNeedsCtrlToTouchABranch() throws XAException {
        SpaceSession ann = site.as("ann");
        SpaceSession bob = site.as("bob");
        UnitId unit = work(ann);
        assertXaError(XAER_RMFAIL, () -> bob.xaStart(XID, TMJOIN, SimulatedSpace.DEFAULT_TIMEOUT));
        assertXaError(XAER_RMFAIL, () -> bob.xaCommit(XID, true));
        assertDenied(() -> bob.hold(unit, GRACE));
        ann.xaPrepare(XID);

        assertXaError(XAER_RMFAIL, () -> bob.xaRollback(XID));
        assertXaError(XAER_RMFAIL, () -> bob.xaCommit(XID, false));
        assertDenied(() -> bob.administer(new Command.ForceOutcome(XID, false)));
        site.ok("SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('bob') AUTHADD(CTRL)");
        bob.xaCommit(XID, false);
        assertThat(site.space.depth("Q")).isOne();
    }

    @Test
    void aServerNeitherSeesNorSettlesTheBranchOfOneThatRunsBesideIt() throws XAException {
        prepare(first.connect());
        SpaceSession rival = second.connect();

        assertThat(rival.xaRecover()).isEmpty();
        assertXaError(XAER_RMFAIL, () -> rival.xaRollback(XID));
        assertXaError(XAER_RMFAIL, () -> rival.xaCommit(XID, false));
        assertThat(site.space.session().administer(new Command.ListInDoubt()).branches())
                .hasSize(1);
        assertThat(first.connect().xaRecover()).containsExactly(XID);
        first.connect().xaRollback(XID);
    }

    @Test
    void aServerThatLostItsLinkHasTimeToComeBack() throws XAException {
        SpaceSession rival = second.connect();
        assertThat(rival.xaRecover()).isEmpty();
        site.space.pass(Duration.ofSeconds(1));
        prepare(first.connect()).close();

        site.space.pass(GRACE.minusSeconds(1));
        assertXaError(XAER_RMFAIL, () -> rival.xaRollback(XID));
        site.space.pass(Duration.ofSeconds(1));
        rival.xaRollback(XID);
        assertThat(rival.xaRecover()).isEmpty();
    }

    @Test
    void aRestartedServerRollsBackItsOwnAtOnce() throws XAException {
        prepare(first.connect()).close();

        SpaceSession restarted = new Server().connect();
        assertThat(restarted.xaRecover()).containsExactly(XID);
        restarted.xaRollback(XID);
        assertThat(restarted.xaRecover()).isEmpty();
    }

    @Test
    void aRestartedServerSeesAndCommitsItsOwnBeforeItsOldLinkHasTimedOut() throws XAException {
        prepare(first.connect());

        SpaceSession restarted = new Server().connect();
        assertThat(restarted.xaRecover()).containsExactly(XID);
        assertXaError(XAER_RMFAIL, () -> restarted.xaRollback(XID));
        restarted.xaCommit(XID, false);
        assertThat(site.space.depth("Q")).isOne();
    }

    @Test
    void theClaimOutlastsARestartOfTheSpace() throws XAException, IOException {
        prepare(first.connect());
        site.space.checkpointAndRestart();

        SpaceSession rival = second.connect();
        assertXaError(XAER_RMFAIL, () -> rival.xaRollback(XID));
        SpaceSession owner = first.connect();
        site.space.pass(GRACE);
        assertThat(rival.xaRecover()).isEmpty();
        owner.xaCommit(XID, false);
        assertThat(site.space.depth("Q")).isOne();
    }

    @Test
    void aServerThatRestartedWithTheSpaceRollsBackItsOwnAtOnce() throws XAException {
        prepare(first.connect());
        site.space.losePowerAndRestart();

        SpaceSession restarted = new Server().connect();
        assertThat(restarted.xaRecover()).containsExactly(XID);
        restarted.xaRollback(XID);
        assertThat(restarted.xaRecover()).isEmpty();
    }

    private static SpaceSession prepare(SpaceSession session) throws XAException {
        work(session);
        session.xaPrepare(XID);
        return session;
    }

    private static UnitId work(SpaceSession session) throws XAException {
        UnitId unit = session.xaStart(XID, TMNOFLAGS, SimulatedSpace.DEFAULT_TIMEOUT);
        session.put("Q", Envelope.text("money"), Scope.BRANCH);
        session.xaEnd(XID, TMSUCCESS);
        return unit;
    }
}
