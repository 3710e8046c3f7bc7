package io.qspace.internal.net;

import static io.qspace.internal.net.Fixtures.drain;
import static io.qspace.internal.net.Fixtures.eventually;
import static io.qspace.internal.port.Scope.AUTO_COMMIT;
import static io.qspace.internal.port.Scope.LOCAL;
import static io.qspace.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.SpaceSession;
import io.qspace.testing.Authority;
import io.qspace.testing.Background;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import javax.transaction.xa.XAException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server that is asked to stop leaves no client in doubt. */
class ShutdownTest extends ServedFixture {
    @Test
    void aWaitEndsAtOnceAndATransactionMayFinish() throws XAException {
        SpaceSession working = served.client();
        sendIn(XID, working, "a");
        QueueReader idle = served.client().openReader("EMPTY", Match.any());
        Background<?> waiting = Background.blocked(() -> idle.claim(LONG));

        Background<Boolean> stopping = Background.run(() -> {
            served.listener.shutDown(LONG);
            return true;
        });

        assertRefused(Reason.UNAVAILABLE, waiting::result).hasMessageContaining("shutting down");
        assertRefused(Reason.UNAVAILABLE, served::client);
        working.xaPrepare(XID);
        working.xaCommit(XID, false);
        stopping.result();
        assertThat(drain(served.direct)).containsExactly("a");
    }

    @Test
    void aBusySenderKnowsJustWhatWasSent() {
        SpaceSession client = served.client();
        AtomicInteger sent = new AtomicInteger();
        Background<Reason> sender = Background.run(() -> {
            try {
                while (true) {
                    client.put("Q", Envelope.text("a"), AUTO_COMMIT);
                    sent.incrementAndGet();
                }
            } catch (QSpaceException e) {
                return e.reason();
            }
        });
        eventually().until(() -> sent.get() > 10);

        served.listener.shutDown(LONG);

        assertThat(sender.result()).isEqualTo(Reason.UNAVAILABLE);
        assertThat(drain(served.direct)).hasSize(sent.get());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void busyCoordinatorsAreStoppedBetweenTwoBranches(boolean tls, @TempDir Path keys) throws XAException {
        Fixtures.mqsc(
                served.owner,
                "ALTER QMGR SSLKEYR('%s')".formatted(new Authority("CN=Bank").repository(keys, "CN=space")));
        AtomicInteger committed = new AtomicInteger();
        List<Background<?>> coordinators = new ArrayList<>();
        for (String name : List.of("a", "b", "c", "d")) {
            SpaceSession client = tls ? served.client("tlsKeys=" + keys) : served.client();
            coordinators.add(Background.run(() -> catchThrowable(() -> {
                for (int number = 0; ; number++) {
                    BranchId branch = xid(name + number);
                    sendIn(branch, client, name);
                    client.xaPrepare(branch);
                    client.xaCommit(branch, false);
                    committed.incrementAndGet();
                }
            })));
        }
        eventually().until(() -> committed.get() > 100);

        served.listener.shutDown(LONG);

        coordinators.forEach(Background::result);
        assertThat(served.direct.xaRecover()).isEmpty();
        assertThat(drain(served.direct)).hasSize(committed.get());
    }

    @Test
    void aTransactionThatOutlastsTheGraceIsRolledBack() {
        SpaceSession client = served.client();
        client.begin();
        client.put("Q", Envelope.text("a"), LOCAL);

        served.listener.shutDown(Duration.ofMillis(50));

        eventually().until(() -> !client.isUsable());
        assertRefused(Reason.ROLLED_BACK, client::commit);
        assertThat(drain(served.direct)).isEmpty();
    }
}
