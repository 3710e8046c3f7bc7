package io.qspace.internal.net;

import static io.qspace.internal.net.Fixtures.drain;
import static io.qspace.internal.net.Fixtures.eventually;
import static io.qspace.internal.port.Scope.LOCAL;
import static io.qspace.testing.FaultyProxy.Moment.BEFORE_ANSWER;
import static io.qspace.testing.FaultyProxy.Moment.BEFORE_CALL;
import static io.qspace.testing.Refusals.assertRefused;
import static io.qspace.testing.Refusals.assertXaError;
import static javax.transaction.xa.XAException.XAER_NOTA;
import static javax.transaction.xa.XAException.XAER_RMFAIL;
import static javax.transaction.xa.XAException.XA_RBCOMMFAIL;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.Reason;
import io.qspace.internal.port.Outcome;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.UnitId;
import io.qspace.testing.Background;
import io.qspace.testing.FaultyProxy.Moment;
import java.nio.file.Path;
import javax.transaction.xa.XAException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whenever the link goes during a commit, the caller is told the truth, or else that it is not known. */
class LostCommitTest extends ServedFixture {
    private static final String PATIENT = "connectTimeout=100";

    @Test
    void aLocalCommitWhoseAnswerIsLostSucceeds() {
        SpaceSession client = withMessageInTransaction(PATIENT);
        served.proxy.cutAt(BEFORE_ANSWER, "Commit");

        client.commit();

        assertThat(served.proxy.cuts()).isOne();
        assertThat(drain(served.direct)).containsExactly("a");
    }

    @Test
    void aLocalCommitThatNeverArrivesIsRolledBack() {
        SpaceSession client = withMessageInTransaction(PATIENT);
        served.proxy.cutAt(BEFORE_CALL, "Commit");

        assertRefused(Reason.ROLLED_BACK, client::commit);

        assertThat(drain(served.direct)).isEmpty();
    }

    @Test
    void theOutcomeIsAskedForUntilTheServerIsBack() {
        SpaceSession client = withMessageInTransaction(PATIENT);
        served.proxy.cutAt(BEFORE_ANSWER, "Commit");
        served.proxy.refuse();
        Background<Boolean> commit = Background.run(() -> {
            client.commit();
            return true;
        });
        eventually().until(() -> served.proxy.cuts() == 1);

        served.proxy.heal();

        assertThat(commit.result()).isTrue();
    }

    @Test
    void theOutcomeIsUnknownIfTheServerStaysAway() {
        SpaceSession client = withMessageInTransaction("connectTimeout=0.1");
        served.proxy.cutAt(BEFORE_ANSWER, "Commit");
        served.proxy.refuse();

        assertRefused(Reason.OUTCOME_UNKNOWN, client::commit);
    }

    @Test
    void anotherSpaceAtTheAddressIsNotAsked(@TempDir Path elsewhere) {
        SpaceSession client = withMessageInTransaction(PATIENT);
        try (Served other = new Served(elsewhere)) {
            for (int unit = 0; unit < 20; unit++) {
                other.direct.begin();
                other.direct.rollback();
            }
            served.proxy.cutAt(BEFORE_ANSWER, "Commit");
            served.proxy.redirect(other.listener.endpoint().port());

            assertRefused(Reason.OUTCOME_UNKNOWN, client::commit);
        }
    }

    @Test
    void aOnePhaseCommitWhoseAnswerIsLostSucceeds() throws XAException {
        SpaceSession client = served.client(PATIENT);
        sendIn(XID, client, "a");
        served.proxy.cutAt(BEFORE_ANSWER, "XaCommit");

        client.xaCommit(XID, true);

        assertThat(served.proxy.cuts()).isOne();
        assertThat(drain(served.direct)).containsExactly("a");
    }

    @Test
    void aOnePhaseCommitThatNeverArrivesIsRolledBack() throws XAException {
        SpaceSession client = served.client(PATIENT);
        sendIn(XID, client, "a");
        served.proxy.cutAt(BEFORE_CALL, "XaCommit");

        assertXaError(XA_RBCOMMFAIL, () -> client.xaCommit(XID, true));

        assertThat(drain(served.direct)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "AFTER_ANSWER")
    void aTwoPhaseCommitCanBeSentAgain(Moment moment) throws XAException {
        SpaceSession client = served.client();
        sendIn(XID, client, "a");
        client.xaPrepare(XID);
        served.proxy.cutAt(moment, "XaCommit");

        assertXaError(XAER_RMFAIL, () -> client.xaCommit(XID, false));
        SpaceSession next = served.client();
        next.xaCommit(XID, false);

        assertThat(drain(served.direct)).containsExactly("a");
        assertXaError(XAER_NOTA, () -> next.xaCommit(XID, false));
    }

    @Test
    void aBranchThatWasEndedAndNotPreparedGoesWithItsLink() throws XAException {
        SpaceSession client = served.client();
        UnitId unit = client.xaBegin(XID, LONG).get();
        served.proxy.cutAt(BEFORE_CALL, "XaPrepare");
        client.xaEnd(XID, TMSUCCESS);

        assertXaError(XAER_RMFAIL, () -> client.xaPrepare(XID));

        eventually().until(() -> served.direct.outcome(unit) == Outcome.ROLLED_BACK);
    }

    private SpaceSession withMessageInTransaction(String option) {
        SpaceSession client = served.client(option);
        client.begin();
        client.put("Q", Envelope.text("a"), LOCAL);
        return client;
    }
}
