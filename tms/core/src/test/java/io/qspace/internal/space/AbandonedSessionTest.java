package io.qspace.internal.space;

import static io.qspace.api.QueueDefinition.SPACE_ERROR_QUEUE;
import static io.qspace.testing.Refusals.assertXaError;
import static io.qspace.testing.SimulatedSpace.xid;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Match;
import io.qspace.api.QueueDefinition;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.testing.SimulatedSpace;
import java.time.Duration;
import javax.transaction.xa.XAException;
import org.junit.jupiter.api.Test;

/** The space outlives a remote caller, and must do what its own restart would have done. */
class AbandonedSessionTest {
    private final SimulatedSpace space = new SimulatedSpace("Q");

    @Test
    void anEndedBranchIsUndoneAndAPreparedOneIsKept() throws XAException {
        space.put("Q", "ended");
        space.put("Q", "prepared");
        SpaceSession ended = attempt("ended", false);
        SpaceSession prepared = attempt("prepared", false);
        ended.xaEnd(xid("ended"), TMSUCCESS);
        prepared.xaEnd(xid("prepared"), TMSUCCESS);
        space.session().xaPrepare(xid("prepared"));

        ended.abandon();
        prepared.abandon();

        assertThat(space.available("Q")).containsExactly("ended");
        assertXaError(XAException.XA_RBCOMMFAIL, () -> space.session().xaPrepare(xid("ended")));
        space.session().xaCommit(xid("prepared"), false);
        assertThat(space.depth("Q")).isOne();
    }

    @Test
    void onlyAMessageThatWasAloneIsBlamedForItsCallersDeath() throws XAException {
        space.define(QueueDefinition.named("Q").maxDeliveries(1));
        space.put("Q", "killer");
        space.put("Q", "neighbour");
        SpaceSession first = attempt("first", false);
        attempt("second", false).abandon();
        first.abandon();
        assertThat(space.available("Q")).containsExactly("killer", "neighbour");

        attempt("alone", true).abandon();

        assertThat(space.available(SPACE_ERROR_QUEUE)).containsExactly("killer");
        QueueReader reader = space.session().openReader("Q", Match.any());
        assertThat(reader.claim(Duration.ZERO).orElseThrow().suspect()).isTrue();
    }

    private SpaceSession attempt(String branch, boolean alone) throws XAException {
        SpaceSession session = space.session();
        QueueReader reader = session.openReader("Q", Match.any());
        assertThat(reader.claim(Duration.ZERO)).isPresent();
        session.xaStart(xid(branch), TMNOFLAGS, SimulatedSpace.DEFAULT_TIMEOUT);
        reader.accept(Scope.BRANCH);
        reader.attempt(alone);
        return session;
    }
}
