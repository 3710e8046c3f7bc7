package io.qspace.internal.net;

import static io.qspace.internal.net.Fixtures.drain;
import static io.qspace.internal.net.Fixtures.eventually;
import static io.qspace.internal.net.Fixtures.url;
import static io.qspace.internal.port.Scope.AUTO_COMMIT;
import static io.qspace.internal.port.Scope.BRANCH;
import static io.qspace.internal.port.Scope.LOCAL;
import static io.qspace.testing.Refusals.assertRefused;
import static io.qspace.testing.Refusals.assertXaError;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.Reason;
import io.qspace.api.Receipt;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Outcome;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.Staged;
import io.qspace.internal.port.UnitId;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The link goes at the worst moment: after the space has carried out a call, and before the answer leaves. */
class LostLinkTest {
    private Space owner;
    private Closeable listener;
    private SpaceSession direct;
    private SpaceSession remote;
    private volatile Set<String> fatalMethods = Set.of();

    @BeforeEach
    void serveASpaceThroughAFaultyListener(@TempDir Path directory, @TempDir Path front) throws IOException {
        owner = Space.open(url(directory, "autoCreate=true"));
        direct = owner.openSession();
        listener = new LocalListener()
                .listen(front, (principal, autoCreate) -> faulty(SpaceSession.class, owner.openSession(principal)));
        try (Space space = RemoteSpace.reach(url(front))) {
            remote = space.openSession();
        }
    }

    @AfterEach
    void closeAll() throws IOException {
        remote.close();
        listener.close();
        direct.close();
        owner.close();
    }

    @Test
    void aCommitInFlightHasAnUnknownOutcomeThatCanBeLookedUp() {
        UnitId unit = remote.begin();
        remote.put("Q", Envelope.text("a"), LOCAL);
        loseTheAnswerTo("commit");

        assertRefused(Reason.OUTCOME_UNKNOWN, remote::commit);

        assertThat(direct.outcome(unit)).isEqualTo(Outcome.COMMITTED);
    }

    @Test
    void anAutoCommitInFlightIsUnknownAndOneThatWasNeverSentIsNot() {
        loseTheAnswerTo("put");

        assertRefused(Reason.OUTCOME_UNKNOWN, () -> remote.put("Q", Envelope.text("sent"), AUTO_COMMIT));
        assertRefused(Reason.UNAVAILABLE, () -> remote.put("Q", Envelope.text("unsent"), AUTO_COMMIT));

        assertThat(drain(direct)).containsExactly("sent");
    }

    @Test
    void workInATransactionIsRolledBack() {
        UnitId unit = remote.begin();
        loseTheAnswerTo("put");

        assertRefused(Reason.ROLLED_BACK, () -> remote.put("Q", Envelope.text("a"), LOCAL));
        assertRefused(Reason.ROLLED_BACK, remote::commit);

        eventually().until(() -> direct.outcome(unit) == Outcome.ROLLED_BACK);
    }

    @ParameterizedTest
    @EnumSource
    void aMessageThatIsLostOnItsWayToAReaderComesBack(Scope scope) throws XAException {
        direct.put("Q", Envelope.text("a"), AUTO_COMMIT);
        QueueReader reader = remote.openReader("Q", Match.any());
        if (scope == LOCAL) {
            remote.begin();
        } else if (scope == BRANCH) {
            remote.xaStart(OtherProcess.PREPARED, XAResource.TMNOFLAGS, Duration.ofHours(1));
        }
        loseTheAnswerTo("get", "claim");

        assertRefused(scope == AUTO_COMMIT ? Reason.UNAVAILABLE : Reason.ROLLED_BACK, () -> reader.get(scope, ZERO));

        assertThat(eventually().until(() -> drain(direct), texts -> !texts.isEmpty()))
                .containsExactly("a");
    }

    @Test
    void aDequeueWhoseCommitIsInFlightNamesItsMessage() {
        Receipt receipt = direct.put("Q", Envelope.text("a"), AUTO_COMMIT);
        QueueReader reader = remote.openReader("Q", Match.any());
        loseTheAnswerTo("accept");

        assertRefused(Reason.OUTCOME_UNKNOWN, () -> reader.get(AUTO_COMMIT, ZERO))
                .hasMessageContaining(receipt.id().toString());
    }

    @Test
    void aPrepareInFlightIsAFailedResourceManagerAndTheBranchIsKept() throws XAException {
        loseTheAnswerTo("xaStagePrepare");

        assertXaError(XAException.XAER_RMFAIL, () -> OtherProcess.prepare(remote));

        assertThat(remote.isUsable()).isFalse();
        assertThat(direct.xaRecover()).containsExactly(OtherProcess.PREPARED);
    }

    @Test
    void aCommandThatChangesSomethingHasAnUnknownOutcome() {
        loseTheAnswerTo("administer");

        assertRefused(Reason.OUTCOME_UNKNOWN, () -> remote.administer(new Command.DeclareQueue("NEW")));
    }

    @Test
    void aCommandThatOnlyLooksIsMerelyUnavailable() {
        loseTheAnswerTo("administer");

        assertRefused(Reason.UNAVAILABLE, () -> remote.administer(new Command.ListInDoubt()));
    }

    private void loseTheAnswerTo(String... methods) {
        fatalMethods = Set.of(methods);
    }

    /** The server drops a connection whose call fails in an unforeseen way. */
    private <T> T faulty(Class<T> port, T real) {
        return Tap.on(port, real, (method, result) -> {
            if (result instanceof Staged staged) {
                return new Staged(staged.code(), staged.needsDisk(), () -> {
                    staged.settling().run();
                    if (fatalMethods.contains(method)) {
                        throw new AssertionError("The test cuts the link");
                    }
                });
            }
            if (fatalMethods.contains(method)) {
                throw new IllegalStateException("The test cuts the link");
            }
            return result instanceof QueueReader reader ? faulty(QueueReader.class, reader) : result;
        });
    }
}
