package io.qspace.internal.net;

import static io.qspace.internal.net.Fixtures.drain;
import static io.qspace.internal.net.Fixtures.eventually;
import static io.qspace.internal.port.Scope.BRANCH;
import static io.qspace.testing.FaultyProxy.Direction.TO_SERVER;
import static io.qspace.testing.Refusals.assertRefused;
import static io.qspace.testing.Refusals.assertXaError;
import static javax.transaction.xa.XAException.XAER_DUPID;
import static javax.transaction.xa.XAException.XAER_OUTSIDE;
import static javax.transaction.xa.XAException.XAER_PROTO;
import static javax.transaction.xa.XAException.XA_RBROLLBACK;
import static javax.transaction.xa.XAException.XA_RBTIMEOUT;
import static javax.transaction.xa.XAResource.TMFAIL;
import static javax.transaction.xa.XAResource.TMJOIN;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.Reason;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Outcome;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.UnitId;
import io.qspace.testing.FaultyProxy.Moment;
import java.time.Duration;
import javax.transaction.xa.XAException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A branch's start and end cost no round trip of their own, and a coordinator cannot tell. */
class DeferredCallTest extends ServedFixture {
    private SpaceSession client;
    private SpaceSession other;

    @BeforeEach
    void finishOneBranch() throws XAException {
        client = served.client("heartbeat=0");
        other = served.client("heartbeat=0", "sessionsPerConnection=1");
        sendIn(xid("earlier"), client, "earlier");
        client.xaRollback(xid("earlier"));
    }

    @Test
    void startAndEndDoNotWaitForTheServer() throws XAException {
        served.proxy.stall(TO_SERVER);
        client.xaBegin(XID, LONG);
        served.proxy.heal();
        client.put("Q", Envelope.text("a"), BRANCH);
        served.proxy.stall(TO_SERVER);
        client.xaEnd(XID, TMSUCCESS);
        served.proxy.heal();

        client.xaPrepare(XID);
        client.xaCommit(XID, false);

        assertThat(drain(served.direct)).containsExactly("a");
    }

    @Test
    void aStartWithNoCallAfterItGoesByItself() throws XAException {
        client.xaBegin(XID, LONG);

        eventually()
                .until(() -> served.direct.administer(new Command.ListBranches()).branches().stream()
                        .anyMatch(found -> found.branch().equals(XID)));
    }

    @Test
    void anotherSessionCanJoinAtOnce() throws XAException {
        client.xaBegin(XID, LONG);
        other.xaStart(XID, TMJOIN, LONG);
        other.put("Q", Envelope.text("a"), BRANCH);
        other.xaEnd(XID, TMSUCCESS);
        client.xaEnd(XID, TMSUCCESS);

        other.xaCommit(XID, true);

        assertThat(drain(served.direct)).containsExactly("a");
    }

    @Test
    void anotherSessionCanPrepareAtOnceEvenIfTheFirstHasMovedOn() throws XAException {
        sendIn(XID, client, "a");
        other.xaPrepare(XID);
        sendIn(xid("second"), client, "b");
        client.xaBegin(xid("third"), LONG);

        other.xaCommit(XID, false);
        other.xaCommit(xid("second"), true);

        assertThat(drain(served.direct)).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void aStartThatThisProcessKnowsToBeWrongFailsAtOnce() throws XAException {
        other.xaBegin(XID, LONG);
        assertXaError(XAER_DUPID, () -> client.xaBegin(XID, LONG));

        client.xaBegin(xid("second"), LONG);
        assertXaError(XAER_PROTO, () -> client.xaBegin(xid("third"), LONG));
        client.xaEnd(xid("second"), TMSUCCESS);

        sendIn(xid("fourth"), client, "a");
        client.begin();
        assertXaError(XAER_OUTSIDE, () -> client.xaBegin(xid("fifth"), LONG));
    }

    @Test
    void anXidInUseElsewhereFailsLateAndItsBranchIsLeftAlone() throws XAException {
        sendIn(XID, served.direct, "theirs");

        client.xaBegin(XID, LONG);

        assertRefused(Reason.ROLLED_BACK, () -> client.put("Q", Envelope.text("ours"), BRANCH));
        assertXaError(XAER_DUPID, () -> client.xaEnd(XID, TMSUCCESS));
        assertXaError(XAER_DUPID, () -> client.xaRollback(XID));
        served.direct.xaCommit(XID, true);
        assertThat(drain(served.direct)).containsExactly("theirs");
    }

    @Test
    void endReportsATimeOut() throws XAException {
        UnitId unit = client.xaBegin(XID, Duration.ofMillis(50)).get();
        eventually().until(() -> served.direct.outcome(unit) == Outcome.ROLLED_BACK);

        assertXaError(XA_RBTIMEOUT, () -> client.xaEnd(XID, TMSUCCESS));
    }

    @Test
    void endReportsThatAnotherSessionFailedTheBranch() throws XAException {
        client.xaBegin(XID, LONG);
        other.xaStart(XID, TMJOIN, LONG);
        other.xaEnd(XID, TMFAIL);

        assertXaError(XA_RBROLLBACK, () -> client.xaEnd(XID, TMSUCCESS));
    }

    @Test
    void aStartThatWasLostWithItsLinkIsARollback() throws XAException {
        served.proxy.cutAt(Moment.BEFORE_CALL, "XaStart");
        client.xaBegin(XID, LONG);

        assertXaError(XAException.XA_RBCOMMFAIL, () -> other.xaEnd(XID, TMSUCCESS));
    }

    @Test
    void aSecondEndIsRefused() throws XAException {
        sendIn(XID, client, "a");

        assertXaError(XAER_PROTO, () -> client.xaEnd(XID, TMSUCCESS));
    }
}
