package io.qspace.internal.net;

import static io.qspace.internal.net.Fixtures.eventually;
import static io.qspace.internal.net.ServedFixture.LONG;
import static io.qspace.internal.net.ServedFixture.sendIn;
import static io.qspace.internal.port.Scope.AUTO_COMMIT;
import static io.qspace.internal.port.Scope.BRANCH;
import static io.qspace.testing.Refusals.assertXaError;
import static io.qspace.testing.SimulatedSpace.xid;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static javax.transaction.xa.XAException.XAER_RMFAIL;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static javax.transaction.xa.XAResource.XA_OK;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.Receipt;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.testing.Background;
import io.qspace.testing.FaultyProxy;
import io.qspace.testing.SimulatedDisk;
import io.qspace.testing.SimulatedSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import javax.transaction.xa.XAException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Prepares and commits that reach a server while another client's is held in its sync. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SharedSyncTest {
    private static final BranchId FIRST = xid("first");
    private static final BranchId A = xid("a");
    private static final BranchId B = xid("b");

    private final SimulatedSpace space = new SimulatedSpace("Q");
    private final Semaphore syncsBegun = new Semaphore(0);
    private final Semaphore syncsAllowed = new Semaphore(0);
    private final Semaphore staged = new Semaphore(0);
    private final TcpListener listener = TcpListener.start(
            Served.ANY_PORT,
            (caller, autoCreate) -> Tap.on(SpaceSession.class, space.session(), (method, result) -> {
                if (method.startsWith("xaStage")) {
                    staged.release();
                }
                return result;
            }));
    private final FaultyProxy proxy = FaultyProxy.to(listener.endpoint().port());
    private final List<SpaceSession> clients = new ArrayList<>();

    private SpaceSession a;
    private SpaceSession b;
    private Background<Integer> first;

    @BeforeEach
    void holdAPrepareInItsSync() throws XAException {
        SpaceSession leader = clientWith(FIRST);
        a = clientWith(A);
        b = clientWith(B);
        space.disk().observe(operation -> {
            if (operation.kind() == SimulatedDisk.Kind.SYNC) {
                syncsBegun.release();
                syncsAllowed.acquireUninterruptibly();
            }
        });
        first = stage(() -> leader.xaPrepare(FIRST));
        syncsBegun.acquireUninterruptibly();
    }

    @AfterEach
    void stop() {
        allowAllSyncs();
        proxy.close();
        clients.forEach(SpaceSession::close);
        listener.close();
    }

    @Test
    void theyShareTheNextSyncAndAreNotAnsweredBeforeIt() throws XAException {
        Background<Integer> prepare = stage(() -> a.xaPrepare(A));
        Background<Integer> commit = stage(() -> commit(b, B));

        syncsAllowed.release();
        assertThat(first.result()).isEqualTo(XA_OK);
        syncsBegun.acquireUninterruptibly();
        assertThat(List.of(prepare, commit)).noneMatch(Background::isDone);
        syncsAllowed.release();

        assertThat(List.of(prepare.result(), commit.result())).containsOnly(XA_OK);
        space.losePowerAndRestart();
        assertThat(space.session().xaRecover()).containsExactlyInAnyOrder(FIRST, A);
        assertThat(space.available("Q")).hasSize(1);
    }

    @Test
    void sendsOutsideATransactionAreAnsweredAfterTheirSyncAndHoldUpNoOther() throws XAException {
        Semaphore sent = new Semaphore(0);
        SpaceSession bystander = clientOf("0");
        List<SpaceSession> senders = List.of(clientOf("0"), clientOf("0"));
        proxy.watch(call -> {
            if (new String(call.payload(), ISO_8859_1).contains("plain")) {
                sent.release();
            }
        });
        List<Background<Receipt>> sends = senders.stream()
                .map(sender -> Background.run(() -> sender.put("Q", Envelope.text("plain"), AUTO_COMMIT)))
                .toList();
        sent.acquireUninterruptibly(2);
        assertThat(bystander.xaRecover()).isEmpty();

        syncsAllowed.release();
        syncsBegun.acquireUninterruptibly();
        assertThat(sends).noneMatch(Background::isDone);
        allowAllSyncs();

        sends.forEach(Background::result);
        space.losePowerAndRestart();
        assertThat(space.available("Q")).containsExactly("plain", "plain");
    }

    @Test
    void aFailedSyncFailsThemAll() {
        Background<Integer> prepare = stage(() -> a.xaPrepare(A));
        Background<Integer> commit = stage(() -> commit(b, B));

        space.disk().failNextSync(new Random(1));
        allowAllSyncs();

        assertThat(List.of(first.result(), prepare.result(), commit.result())).containsOnly(XAER_RMFAIL);
    }

    @Test
    void aCommitThatNeedsNoSyncWaitsForNone() throws XAException {
        BranchId light = xid("light");
        a.xaBegin(light, LONG);
        a.put("Q", Envelope.text("light").nonPersistent(), BRANCH);
        a.xaEnd(light, TMSUCCESS);

        a.xaCommit(light, true);

        assertThat(first.isDone()).isFalse();
        assertThat(space.available("Q")).containsExactly("light");
    }

    @Test
    void aSessionsNextCallComesAfterItsPrepare() throws XAException {
        stage(() -> a.xaPrepare(A));
        Semaphore sent = new Semaphore(0);
        proxy.watch(call -> sent.release());
        Background<List<BranchId>> scan = Background.run(a::xaRecover);
        sent.acquireUninterruptibly();
        assertThat(clientOf("0").xaRecover()).isEmpty();

        allowAllSyncs();

        assertThat(scan.result()).contains(A);
    }

    @Test
    void aClientGivesUpOnADiskThatHangs() throws XAException {
        BranchId hasty = xid("hasty");
        SpaceSession impatient = clientWith(hasty, "1");
        SpaceSession neighbour = clientOf("1");

        assertXaError(XAER_RMFAIL, () -> impatient.xaPrepare(hasty));

        assertThat(neighbour.isUsable()).isTrue();
        assertThat(first.isDone()).isFalse();
    }

    @Test
    void aPrepareWhoseLinkIsLostStillPrepares() throws XAException {
        Background<Integer> prepare = stage(() -> a.xaPrepare(A));

        proxy.close();
        assertThat(prepare.result()).isEqualTo(XAER_RMFAIL);
        allowAllSyncs();

        eventually().until(() -> listener.sessions() == 0);
        assertThat(space.session().xaRecover()).containsExactlyInAnyOrder(FIRST, A);
    }

    @Test
    void aShutdownAnswersACommitBeforeItsFarewell() {
        SpaceSession idle = clientOf("0");
        Background<Integer> commit = stage(() -> commit(a, A));
        Background.run(() -> {
            listener.shutDown(LONG);
            return true;
        });
        eventually().until(() -> !idle.isUsable());

        allowAllSyncs();

        assertThat(commit.result()).isEqualTo(XA_OK);
        eventually().until(() -> !a.isUsable());
    }

    int sessionsPerConnection() {
        return 8;
    }

    private SpaceSession clientWith(BranchId branch) throws XAException {
        return clientWith(branch, "0");
    }

    private SpaceSession clientWith(BranchId branch, String heartbeat) throws XAException {
        SpaceSession client = clientOf(heartbeat);
        sendIn(branch, client, branch.toString());
        return client;
    }

    private SpaceSession clientOf(String heartbeat) {
        String url = "qspace://%s?connectTimeout=0.2&heartbeat=%s&sessionsPerConnection=%d"
                .formatted(proxy.endpoint(), heartbeat, sessionsPerConnection());
        try (Space remote = Space.open(SpaceUrl.parse(url))) {
            SpaceSession client = remote.openSession();
            clients.add(client);
            return client;
        }
    }

    /** Returns once the call's record is in the log. Its result is an XA code. */
    private Background<Integer> stage(Callable<Integer> call) {
        Background<Integer> started = Background.run(() -> {
            try {
                return call.call();
            } catch (XAException e) {
                return e.errorCode;
            }
        });
        staged.acquireUninterruptibly();
        return started;
    }

    private static int commit(SpaceSession client, BranchId branch) throws XAException {
        client.xaCommit(branch, true);
        return XA_OK;
    }

    private void allowAllSyncs() {
        syncsAllowed.release(1000);
    }
}
