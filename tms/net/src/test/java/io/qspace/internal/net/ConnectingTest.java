package io.qspace.internal.net;

import static io.qspace.internal.net.Fixtures.drain;
import static io.qspace.internal.net.Fixtures.eventually;
import static io.qspace.internal.port.Scope.AUTO_COMMIT;
import static io.qspace.internal.port.Scope.LOCAL;
import static io.qspace.testing.FaultyProxy.Direction.TO_CLIENT;
import static io.qspace.testing.FaultyProxy.Direction.TO_SERVER;
import static io.qspace.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.api.Receipt;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.testing.Background;
import io.qspace.testing.FaultyProxy;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Finding a server, and noticing that it or a client has gone. */
class ConnectingTest extends ServedFixture {
    @Test
    void anAddressThatDoesNotAnswerIsPassedOver() {
        served.proxy.refuse();

        SpaceSession client = served.clientAt(served.proxy.endpoint() + "," + served.listener.endpoint());

        assertThat(client.identity()).isEqualTo(served.owner.identity());
    }

    @Test
    void aLeaderIsFollowedToAnAddressThatTheUrlLacks() {
        try (TcpListener follower = TcpListener.start(Served.ANY_PORT, (caller, autoCreate) -> {
            throw NotLeader.refusal("S", Optional.of(served.listener.endpoint()));
        })) {
            assertThat(served.clientAt(follower.endpoint().toString()).identity())
                    .isEqualTo(served.owner.identity());
        }
    }

    @Test
    void aServerThatIsAwayIsNamedAndThePasswordIsNot() {
        served.proxy.refuse();

        assertRefused(Reason.UNAVAILABLE, () -> served.client("user=app", "password=s3cret"))
                .hasMessageContainingAll(served.proxy.endpoint().toString(), "check that the server is running")
                .hasMessageNotContaining("s3cret");
    }

    @Test
    void aClientWaitsForAServerIfAskedTo() {
        served.proxy.refuse();
        Background<SpaceSession> connecting = Background.blocked(() -> served.client("connectTimeout=100"));

        served.proxy.heal();

        assertThat(connecting.result().isUsable()).isTrue();
    }

    @Test
    void silenceEndsAWaitAndFreesWhatTheClientHeld() {
        served.direct.put("Q", Envelope.text("a"), AUTO_COMMIT);
        SpaceSession client = served.client("heartbeat=0.5");
        CompletableFuture<QSpaceException> loss = new CompletableFuture<>();
        client.whenLost(loss::complete);
        QueueReader reader = client.openReader("Q", Match.any());
        client.begin();
        assertThat(reader.get(LOCAL, LONG)).isPresent();

        served.proxy.stall(TO_SERVER, TO_CLIENT);

        assertRefused(Reason.ROLLED_BACK, () -> reader.get(LOCAL, LONG)).hasMessageContaining("silent for 1500 ms");
        assertThat(client.isUsable()).isFalse();
        assertThat(loss.join().reason()).isEqualTo(Reason.UNAVAILABLE);
        assertThat(eventually().until(() -> drain(served.direct), texts -> !texts.isEmpty()))
                .containsExactly("a");
    }

    @Test
    void anActionThatBlocksOnALossDoesNotHoldUpTheEventLoop() {
        SpaceSession client = served.client("heartbeat=0.5");
        CompletableFuture<Void> release = new CompletableFuture<>();
        client.whenLost(loss -> release.join());
        QueueReader reader = client.openReader("Q", Match.any());
        client.begin();

        served.proxy.stall(TO_SERVER, TO_CLIENT);

        try {
            // It is the event loop that fails a call in progress.
            assertTimeoutPreemptively(
                    Duration.ofMinutes(1),
                    () -> assertRefused(Reason.ROLLED_BACK, () -> reader.get(LOCAL, LONG))
                            .hasMessageContaining("silent for 1500 ms"));
        } finally {
            release.complete(null);
        }
    }

    @Test
    void heartbeatsKeepALinkUpWhileASendWaitsForItsKey() {
        Envelope keyed = Envelope.text("a").onlyOnce("key");
        served.direct.begin();
        served.direct.put("Q", keyed, LOCAL);
        SpaceSession client = served.client("heartbeat=1");
        Background<Receipt> send = Background.blocked(() -> client.put("Q", keyed, AUTO_COMMIT));

        assertThat(client.openReader("Q", Match.any()).get(AUTO_COMMIT, Duration.ofMillis(4_200)))
                .isEmpty();
        served.direct.commit();

        assertThat(send.result().isDuplicate()).isTrue();
    }

    @Test
    void aSlowConsumerHoldsOnlyTheMessageThatItHasTaken() {
        for (String text : new String[] {"a", "b", "c"}) {
            served.direct.put("Q", Envelope.text(text), AUTO_COMMIT);
        }
        SpaceSession slow = served.client();
        slow.begin();

        assertThat(slow.openReader("Q", Match.any()).get(LOCAL, LONG)).isPresent();

        assertThat(drain(served.client())).containsExactly("b", "c");
    }

    @Test
    void aLostAddressIsTriedLast() {
        try (FaultyProxy second = FaultyProxy.to(served.listener.endpoint().port());
                Space space = Space.open(SpaceUrl.parse(
                        "qspace://" + served.proxy.endpoint() + "," + second.endpoint() + "?heartbeat=0"));
                SpaceSession first = space.openSession()) {
            served.proxy.cut();
            eventually().until(() -> !first.isUsable());

            try (SpaceSession next = space.openSession()) {
                assertThat(next.isUsable()).isTrue();
                assertThat(second.openLinks()).isOne();
            }
        }
    }
}
