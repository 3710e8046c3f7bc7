package io.qspace.internal.replica;

import static io.qspace.internal.replica.Group.A;
import static io.qspace.internal.replica.Group.B;
import static io.qspace.internal.replica.Group.C;
import static io.qspace.internal.replica.Group.eventually;
import static io.qspace.internal.replica.Work.mqsc;
import static io.qspace.internal.replica.Work.texts;
import static io.qspace.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Queues;
import io.qspace.api.Reason;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.se.QueueSpaceClient;
import io.qspace.testing.Authority;
import io.qspace.testing.Background;
import io.qspace.testing.FaultyProxy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an application sees of a change of leader, over TCP. */
class ClientTest {
    private static final String PATIENT = "?autoCreate=true&connectTimeout=60";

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
    void aCommitWhoseReplyWasLostIsConfirmedByTheNextLeader() {
        String leader = group.leader();
        String next = group.follower();
        try (FaultyProxy proxy = FaultyProxy.to(group.clientAddressOf(leader).port());
                var space = QueueSpaceClient.open("qspace://%s,%s%s&heartbeat=60"
                        .formatted(proxy.endpoint(), group.clientAddressOf(next), PATIENT));
                Queues queues = space.connect()) {
            queues.begin();
            queues.enqueue("UNHEARD", Envelope.text("once"));
            proxy.stall(FaultyProxy.Direction.TO_CLIENT);
            Background<?> commit = Background.run(Executors.callable(queues::commit));
            eventually().until(() -> textsOf("UNHEARD"), texts -> !texts.isEmpty());

            group.lead(next).close();
            proxy.refuse();
            proxy.cut();

            commit.result();
            assertThat(textsOf("UNHEARD")).containsExactly("once");
        }
    }

    @Test
    void aCommitThatNoMajoritySawIsReportedAsRolledBack() {
        try (var space = QueueSpaceClient.open(group.url() + PATIENT);
                Queues queues = space.connect()) {
            queues.begin();
            queues.enqueue("UNSEEN", Envelope.text("never"));
            group.network.isolate(group.leader());
            try {
                assertRefused(Reason.ROLLED_BACK, queues::commit);
            } finally {
                group.network.heal();
            }

            assertThat(textsOf("UNSEEN")).isEmpty();
        }
    }

    @Test
    void aTransactionThatIsOpenAtAHandoverIsReportedAsRolledBack() {
        try (var space = QueueSpaceClient.open(group.url() + PATIENT)) {
            try (Queues queues = space.connect()) {
                queues.begin();
                queues.enqueue("OPEN", Envelope.text("undone"));
                group.lead(group.follower()).close();

                assertRefused(Reason.ROLLED_BACK, queues::commit);
            }
            try (Queues queues = space.connect()) {
                queues.enqueue("OPEN", Envelope.text("repeated"));
            }
            assertThat(textsOf("OPEN")).containsExactly("repeated");
        }
    }

    @Test
    void anIdleClientIsToldThatItsLeaderIsGone() {
        try (Space space = Space.open(SpaceUrl.parse(group.url() + PATIENT));
                SpaceSession idle = space.openSession()) {
            CompletableFuture<QSpaceException> loss = new CompletableFuture<>();
            idle.whenLost(loss::complete);

            group.lead(group.follower()).close();

            eventually().until(loss::isDone);
            assertThat(loss.join().reason()).isEqualTo(Reason.UNAVAILABLE);
        }
    }

    @Test
    void aFollowerSendsAUserOnToTheLeaderOverTls(@TempDir Path root) throws IOException {
        Authority authority = new Authority("CN=Bank");
        try (Group secured = new Group(root, A, B).startAll()) {
            try (SpaceSession session = secured.session()) {
                mqsc(session, """
                        ALTER QMGR SSLKEYR('%s')
                        DEFINE QLOCAL(PAY)
                        DEFINE USER('teller') PASSWORD('correct horse')
                        SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('teller') AUTHADD(CONNECT)
                        SET AUTHREC PROFILE(PAY) OBJTYPE(QUEUE) PRINCIPAL('teller') AUTHADD(PUT)
                        """.formatted(authority.repository(root.resolve("keys"), "CN=space")));
            }
            String follower = secured.leader();
            secured.lead(secured.follower()).close();
            String url = "qspace://%s?connectTimeout=60&tlsKeys=%s&user=teller&password="
                    .formatted(secured.clientAddressOf(follower), authority.trustIn(root.resolve("trust")));

            try (var space = QueueSpaceClient.open(url + "correct%20horse");
                    Queues queues = space.connect()) {
                queues.enqueue("PAY", Envelope.text("paid"));
                assertRefused(Reason.NOT_AUTHORIZED, () -> queues.dequeue("PAY"));
            }
            try (var space = QueueSpaceClient.open(url + "wrong")) {
                assertRefused(Reason.NOT_AUTHORIZED, space::connect);
            }
        }
    }

    private static List<String> textsOf(String queue) {
        try (SpaceSession session = group.session()) {
            return texts(session, queue);
        }
    }
}
