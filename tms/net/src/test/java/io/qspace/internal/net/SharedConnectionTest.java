package io.qspace.internal.net;

import static io.qspace.internal.net.Fixtures.drain;
import static io.qspace.internal.net.Fixtures.eventually;
import static io.qspace.internal.net.Fixtures.mqsc;
import static io.qspace.internal.port.Scope.AUTO_COMMIT;
import static io.qspace.internal.port.Scope.BRANCH;
import static io.qspace.internal.port.Scope.LOCAL;
import static io.qspace.testing.Refusals.assertRefused;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.Reason;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.SpaceSession;
import io.qspace.testing.Authority;
import io.qspace.testing.Background;
import io.qspace.testing.FaultyProxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sessions that share a connection are as apart as if each had its own, until that is lost. */
class SharedConnectionTest extends ServedFixture {
    @Test
    void sessionsFillAConnectionWhichEndsWithTheLastOfThem() {
        List<SpaceSession> five = Stream.generate(() -> served.client("sessionsPerConnection=3"))
                .limit(5)
                .toList();
        assertThat(served.proxy.openLinks()).isEqualTo(2);

        five.subList(0, 4).forEach(SpaceSession::close);

        eventually().until(() -> served.proxy.openLinks() == 1 && served.listener.sessions() == 1);
        five.get(4).put("Q", Envelope.text("last"), AUTO_COMMIT);
        five.get(4).close();
        eventually().until(() -> served.proxy.openLinks() == 0 && served.listener.sessions() == 0);
    }

    @Test
    void onlySessionsThatDialAlikeShare() {
        served.client();
        served.client("clientId=another");
        assertThat(served.proxy.openLinks()).isEqualTo(1);

        served.client("heartbeat=20");
        served.client("sessionsPerConnection=1");
        served.client("sessionsPerConnection=1");
        served.clientAt(served.proxy.endpoint() + "," + served.listener.endpoint());
        served.clientAt(served.proxy.endpoint() + "," + served.listener.endpoint());

        assertThat(served.proxy.openLinks()).isEqualTo(6);
    }

    @Test
    void aReplicaSharesNoConnection() {
        Sessions replica = new Sessions() {
            @Override
            public SpaceSession open(Caller caller, boolean autoCreate) {
                return served.owner.openSession();
            }

            @Override
            public boolean isReplicated() {
                return true;
            }
        };
        try (TcpListener listener = TcpListener.start(Served.ANY_PORT, replica)) {
            served.proxy.redirect(listener.endpoint().port());

            assertThat(List.of(served.client(), served.client())).allMatch(SpaceSession::isUsable);
            assertThat(served.proxy.openLinks()).isEqualTo(2);
        }
    }

    @Test
    void busySessionsEachGetTheirOwnAnswers() {
        List<String> expected = new ArrayList<>();
        List<Background<Boolean>> movers = new ArrayList<>();
        for (String name : List.of("A", "B", "C", "D", "E", "F")) {
            List<String> texts = IntStream.range(0, 40)
                    .mapToObj(number -> name + number + " ".repeat(number == 30 ? 300_000 : 0))
                    .toList();
            expected.addAll(texts);
            SpaceSession client = served.client();
            movers.add(Background.run(() -> {
                QueueReader reader = client.openReader(name, Match.any());
                for (String text : texts) {
                    client.put(name, Envelope.text(text), AUTO_COMMIT);
                    BranchId branch = xid(text.strip());
                    client.xaBegin(branch, LONG);
                    String received = reader.receive(BRANCH, LONG).orElseThrow().text();
                    assertThat(received).isEqualTo(text);
                    client.put("Q", Envelope.text(received), BRANCH);
                    client.xaEnd(branch, TMSUCCESS);
                    client.xaPrepare(branch);
                    client.xaCommit(branch, false);
                }
                return true;
            }));
        }

        movers.forEach(Background::result);

        assertThat(served.proxy.openLinks()).isEqualTo(1);
        assertThat(drain(served.direct)).containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void aLostLinkRollsBackEverySessionOnItAndTheNextOneDialsAgain() {
        List<SpaceSession> both = List.of(sending("a"), sending("b"));

        served.proxy.cut();

        eventually().until(() -> both.stream().noneMatch(SpaceSession::isUsable));
        both.forEach(client -> assertRefused(Reason.ROLLED_BACK, client::commit));
        assertThat(drain(served.client())).isEmpty();
    }

    @Test
    void aSessionThatFailsInTheServerEndsAlone() {
        try (TcpListener listener = listenerThatAfter("reveal", () -> {
            throw new IllegalStateException("A fault of the test's making");
        })) {
            served.proxy.redirect(listener.endpoint().port());
            SpaceSession neighbour = sending("kept");
            SpaceSession failing = served.client();
            var unit = failing.begin();
            failing.put("Q", Envelope.text("lost"), LOCAL);

            assertRefused(Reason.UNAVAILABLE, () -> failing.reveal(unit)).hasMessageContaining("ended the session");

            neighbour.commit();
            eventually().until(() -> listener.sessions() == 1);
            assertThat(drain(served.direct)).containsExactly("kept");
        }
    }

    static List<Named<Consumer<SpaceSession>>> slowCalls() {
        Envelope message = Envelope.text("a");
        return List.of(
                Named.of(
                        "put outside a transaction, to a new queue", client -> client.put("NEW", message, AUTO_COMMIT)),
                Named.of("put to a name that must be sought", client -> client.put("NEW", message, LOCAL)),
                Named.of("put with such a reply address", client -> client.put("Q", message.replyTo("NEW"), LOCAL)),
                Named.of("put of much", client -> client.put("Q", Envelope.bytes(new byte[100_000]), LOCAL)),
                Named.of("commit", SpaceSession::commit),
                Named.of(
                        "get by a selector",
                        client ->
                                client.openReader("Q", Match.selector("a = 1")).get(LOCAL, Duration.ZERO)));
    }

    @ParameterizedTest
    @MethodSource("slowCalls")
    void aSlowCallHoldsUpNoNeighbour(Consumer<SpaceSession> slowCall) throws InterruptedException {
        mqsc(served.owner, "DEFINE QLOCAL(Q)");
        Semaphore begun = new Semaphore(0);
        Semaphore allowed = new Semaphore(0);
        try (TcpListener listener = listenerThatAfter("put|commit|get", () -> {
            begun.release();
            allowed.acquireUninterruptibly();
        })) {
            served.proxy.redirect(listener.endpoint().port());
            SpaceSession slow = served.client("heartbeat=0");
            SpaceSession neighbour = served.client("heartbeat=0");
            slow.begin();
            Background<Boolean> held = Background.run(() -> {
                slowCall.accept(slow);
                return true;
            });
            begun.acquire();

            try {
                Background<?> quick = Background.run(neighbour::begin);
                quick.result();
                assertThat(held.isDone()).isFalse();
            } finally {
                allowed.release();
            }

            held.result();
            assertThat(served.proxy.openLinks()).isEqualTo(1);
        }
    }

    @Test
    void aConnectionThatHasGoneSilentKeepsNoNewSessionOut() throws Exception {
        try (FaultyProxy proxy = FaultyProxy.to(served.listener.endpoint().port())) {
            String address = proxy.endpoint().toString();
            SpaceSession stuck = served.clientAt(address, "heartbeat=0");
            Semaphore held = new Semaphore(0);
            Semaphore passing = new Semaphore(0);
            proxy.watch(call -> {
                proxy.watch(later -> {});
                held.release();
                passing.acquireUninterruptibly();
            });
            Background.run(stuck::begin);
            held.acquire();

            try {
                served.clientAt(address, "heartbeat=0").put("Q", Envelope.text("a"), AUTO_COMMIT);
            } finally {
                passing.release();
            }

            assertThat(drain(served.direct)).containsExactly("a");
        }
    }

    @Test
    void aListenerThatHasStoppedTakesNoSessionThroughAnOldConnection() {
        SpaceSession earlier = sending("a");

        served.listener.stopAccepting();

        assertRefused(Reason.UNAVAILABLE, served::client);
        earlier.commit();
    }

    @Test
    void eachSessionIsAskedForItsPasswordAndEachSendForItsRight() {
        mqsc(served.owner, "DEFINE USER('ann') PASSWORD('first secret')");
        mqsc(served.owner, "SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('ann') AUTHADD(CONNECT)");
        mqsc(served.owner, "DEFINE QLOCAL(Q)");
        SpaceSession earlier = served.client("user=ann", "password=first%20secret");
        served.client("user=ann", "password=first%20secret");

        mqsc(served.owner, "ALTER USER('ann') PASSWORD('second secret')");

        assertRefused(Reason.NOT_AUTHORIZED, () -> served.client("user=ann", "password=first%20secret"));
        assertRefused(Reason.NOT_AUTHORIZED, () -> earlier.put("Q", Envelope.text("a"), AUTO_COMMIT))
                .hasMessageContaining("PUT");
    }

    @ParameterizedTest
    @ValueSource(strings = {"client", "server"})
    void aRevokedCertificateGetsNoSessionThroughAnOldConnection(String revoked, @TempDir Path keys) {
        Authority bank = new Authority("CN=Bank");
        Authority.Issued client = bank.issue("CN=client");
        Authority.Issued server = bank.issue("CN=server");
        Path clientKeys = bank.trustIn(client.saveIn(keys.resolve("client")));
        Path serverKeys = bank.trustIn(server.saveIn(keys.resolve("server")));
        mqsc(served.owner, "ALTER QMGR SSLKEYR('%s')".formatted(serverKeys));
        served.client("tlsKeys=" + clientKeys);
        served.client("tlsKeys=" + clientKeys);
        assertThat(served.proxy.openLinks()).isEqualTo(1);

        if (revoked.equals("client")) {
            bank.revokeIn(serverKeys, client);
        } else {
            bank.revokeIn(clientKeys, server);
        }

        assertRefused(Reason.NOT_AUTHORIZED, () -> served.client("tlsKeys=" + clientKeys));
    }

    @Test
    void aSessionWithANewCertificateGetsANewConnection(@TempDir Path keys) {
        Authority bank = new Authority("CN=Bank");
        mqsc(served.owner, "ALTER QMGR SSLKEYR('%s')".formatted(bank.repository(keys.resolve("server"), "CN=server")));
        Path clientKeys = bank.repository(keys.resolve("client"), "CN=first");
        served.client("tlsKeys=" + clientKeys);

        bank.issue("CN=second").saveIn(clientKeys);
        served.client("tlsKeys=" + clientKeys);

        assertThat(served.proxy.openLinks()).isEqualTo(2);
    }

    private SpaceSession sending(String text) {
        SpaceSession client = served.client();
        client.begin();
        client.put("Q", Envelope.text(text), LOCAL);
        return client;
    }

    /** Runs an action in the server after each method, of a session or its readers, whose name matches. */
    private TcpListener listenerThatAfter(String methods, Runnable action) {
        return TcpListener.start(
                Served.ANY_PORT,
                (caller, autoCreate) -> tapped(SpaceSession.class, served.owner.openSession(), methods, action));
    }

    private static <T> T tapped(Class<T> port, T real, String methods, Runnable action) {
        return Tap.on(port, real, (method, result) -> {
            if (method.matches(methods)) {
                action.run();
            }
            return result instanceof QueueReader reader ? tapped(QueueReader.class, reader, methods, action) : result;
        });
    }
}
