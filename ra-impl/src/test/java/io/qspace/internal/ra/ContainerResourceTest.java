package io.qspace.internal.ra;

import static javax.transaction.xa.XAResource.TMENDRSCAN;
import static javax.transaction.xa.XAResource.TMFAIL;
import static javax.transaction.xa.XAResource.TMJOIN;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMRESUME;
import static javax.transaction.xa.XAResource.TMSTARTRSCAN;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static javax.transaction.xa.XAResource.TMSUSPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Queues;
import io.qspace.api.Reason;
import io.qspace.internal.client.Link;
import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.net.TcpListener;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.internal.ra.ContainerResource.WhenDown;
import io.qspace.ra.ServiceActivationSpec;
import jakarta.resource.spi.ActivationSpec;
import jakarta.transaction.Synchronization;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jboss.tm.XAResourceWrapper;
import org.junit.jupiter.api.Test;

class ContainerResourceTest extends AdapterFixture {
    private final Xid xid = Coordinator.newXid();

    @Test
    void repeatedEndOnAJoinedConnectionLeavesTheOtherAssociated() throws Exception {
        PooledConnection first = connection(factory(adapter));
        PooledConnection second = connection(factory(server.start(server.adapter(url))));
        assertThat(second.getXAResource().isSameRM(first.getXAResource())).isTrue();
        first.getXAResource().start(xid, TMNOFLAGS);
        second.getXAResource().start(xid, TMJOIN);
        handle(second).enqueue("OUT", Envelope.text("a"));

        second.getXAResource().end(xid, TMSUCCESS);
        second.getXAResource().end(xid, TMSUCCESS);
        handle(first).enqueue("OUT", Envelope.text("b"));
        first.getXAResource().end(xid, TMSUCCESS);
        first.getXAResource().commit(xid, true);

        assertThat(outside.depth("OUT")).isEqualTo(2);
    }

    @Test
    void suspendedBranchCanBeResumedOrEnded() throws Exception {
        PooledConnection connection = connection(factory(adapter));
        XAResource resource = connection.getXAResource();
        resource.start(xid, TMNOFLAGS);
        resource.end(xid, TMSUSPEND);
        resource.end(xid, TMSUSPEND);
        resource.start(xid, TMRESUME);
        handle(connection).enqueue("OUT", Envelope.text("a"));
        resource.end(xid, TMSUSPEND);
        resource.end(xid, TMSUCCESS);
        resource.commit(xid, true);

        assertThat(outside.depth("OUT")).isEqualTo(1);
    }

    @Test
    void sendAfterTheReapersRollbackDoesNotCommitOnItsOwn() throws Exception {
        PooledConnection connection = connection(factory(adapter));
        XAResource resource = connection.getXAResource();
        Queues handle = handle(connection);
        resource.start(xid, TMNOFLAGS);
        handle.enqueue("OUT", Envelope.text("a"));

        FutureTask<Object> reaper = new FutureTask<>(() -> {
            resource.end(xid, TMFAIL);
            resource.rollback(xid);
            return null;
        });
        new Thread(reaper).start();
        reaper.get();
        resource.end(xid, TMFAIL);

        assertThatThrownBy(() -> handle.enqueue("OUT", Envelope.text("b"))).isInstanceOf(QSpaceException.class);
        assertThat(outside.depth("OUT")).isZero();
    }

    @Test
    void recoveryWorksBeforeTheAdapterStarts() throws Exception {
        prepareAndShutDown();
        XAResource resource = connection(factory(server.adapter(url))).getXAResource();

        assertThat(resource.recover(TMSTARTRSCAN)).containsExactly(xid);
        assertThat(resource.recover(TMNOFLAGS)).isEmpty();
        assertThat(resource.recover(TMSTARTRSCAN | TMENDRSCAN)).containsExactly(xid);
        resource.commit(xid, false);

        assertCommitted();
    }

    @Test
    void inflowRecoveryReachesTheBranchesAndNamesTheSpace() throws Exception {
        prepareAndShutDown();
        ActivationSpec[] specs = {new ServiceActivationSpec(), new ServiceActivationSpec()};

        XAResource[] resources = server.adapter(url).getXAResources(specs);

        assertThat(resources).hasSize(1);
        assertThat(((XAResourceWrapper) resources[0]).getJndiName()).isEqualTo(url);
        assertThat(resources[0].recover(TMSTARTRSCAN)).containsExactly(xid);
        resources[0].commit(xid, false);
        assertCode(XAException.XAER_NOTA, () -> resources[0].commit(xid, false));
        assertCommitted();
    }

    @Test
    void narayanaIsToldThatTheSpaceIsDown() throws Exception {
        XAResource resource = connection(factory(adapterWithItsVolumeGone())).getXAResource();

        assertCode(XAException.XAER_RMFAIL, () -> resource.recover(TMSTARTRSCAN));
        assertCode(XAException.XAER_RMFAIL, () -> resource.commit(xid, false));
        mountVolume();

        resource.commit(xid, false);
        assertCommitted();
    }

    @Test
    void aRollbackThatFoundTheSpaceDownIsMadeWhenItIsBack() throws Exception {
        XAResource resource = connection(factory(adapterWithItsVolumeGone())).getXAResource();
        assertCode(XAException.XAER_RMFAIL, () -> resource.prepare(xid));
        assertCode(XAException.XAER_RMFAIL, () -> resource.rollback(xid));

        mountVolume();

        Server.await(() -> resource.recover(TMSTARTRSCAN).length == 0);
        outside = connect(url);
        assertThat(outside.depth("OUT")).isZero();
    }

    @Test
    void soIsOneThatASingleRecoveryAskedFor() throws Exception {
        prepareAndShutDown();
        try (Space owner = Space.open(SpaceUrl.parse(url))) {
            AtomicBoolean away = new AtomicBoolean();
            Sessions fickle = (caller, autoCreate) -> {
                if (away.get()) {
                    throw new QSpaceException(Reason.UNAVAILABLE, "away");
                }
                return FileSpaceProvider.guestsOf(owner).open(caller, autoCreate);
            };
            try (var listener = TcpListener.start(new Endpoint(Endpoint.LOOPBACK, 0), fickle)) {
                XAResource resource = waitingResource(server.start(server.adapter("qspace://" + listener.endpoint())));
                assertThat(resource.recover(TMSTARTRSCAN)).containsExactly(xid);
                away.set(true);
                listener.dropConnections();
                assertCode(XAException.XAER_RMFAIL, () -> resource.rollback(xid));

                away.set(false);

                Server.await(() -> resource.recover(TMSTARTRSCAN).length == 0);
            }
        }
        outside = connect(url);
        assertThat(outside.depth("OUT")).isZero();
    }

    @Test
    void otherCoordinatorsWaitInRecoverUntilTheSpaceIsBack() throws Exception {
        XAResource resource = waitingResource(adapterWithItsVolumeGone());
        FutureTask<Xid[]> scan = blocked(() -> resource.recover(TMSTARTRSCAN | TMENDRSCAN));

        mountVolume();

        assertThat(scan.get()).containsExactly(xid);
    }

    @Test
    void otherCoordinatorsWaitInCommitUntilTheSpaceIsBack() throws Exception {
        XAResource resource = waitingResource(adapterWithItsVolumeGone());
        FutureTask<Boolean> commit = blocked(() -> {
            Thread.currentThread().interrupt();
            resource.commit(xid, false);
            return Thread.interrupted();
        });

        mountVolume();

        assertThat(commit.get()).as("interrupt kept").isTrue();
        assertCommitted();
    }

    @Test
    void otherCoordinatorsGetNoAnswerEvenWhenTheAdapterStops() throws Exception {
        Adapter waiting = adapterWithItsVolumeGone();
        XAResource resource = waitingResource(waiting);
        List<Thread> callers = List.of(
                blockedThread(new FutureTask<>(() -> resource.recover(TMSTARTRSCAN))),
                blockedThread(new FutureTask<>(() -> {
                    resource.commit(xid, false);
                    return xid;
                })));

        waiting.stop();

        Server.await(() -> callers.stream().allMatch(caller -> caller.getState() == Thread.State.WAITING));
    }

    @Test
    void resourceWorksOnAServerThatLacksNarayanasInterface() throws Exception {
        URL[] rar = Stream.of(Adapter.class, Link.class, Queues.class, ActivationSpec.class, Synchronization.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .toArray(URL[]::new);
        try (var loader = new URLClassLoader(rar, ClassLoader.getPlatformClassLoader())) {
            Class<?> slot = loader.loadClass(LinkSlot.class.getName());
            Method over = loader.loadClass(ContainerResource.class.getName()).getDeclaredMethod("over", slot);
            over.setAccessible(true);

            assertThat(over.invoke(null, (Object) null).getClass().getSimpleName())
                    .isEqualTo("ContainerResource");
        }
    }

    /** The connection is destroyed before the prepare, which another session must then carry out. */
    private void prepareAndShutDown() throws Exception {
        PooledConnection connection = connection(factory(adapter));
        connection.getXAResource().start(xid, TMNOFLAGS);
        handle(connection).enqueue("OUT", Envelope.text("in doubt"));
        connection.getXAResource().end(xid, TMSUCCESS);
        connection.destroy();
        assertThat(connection.getXAResource().prepare(xid)).isEqualTo(XAResource.XA_OK);
        outside.close();
        adapter.stop();
    }

    private Adapter adapterWithItsVolumeGone() throws Exception {
        prepareAndShutDown();
        Files.move(directory.resolve("space"), directory.resolve("unmounted"));
        return server.start(server.adapter(url + "?mustExist=true"));
    }

    private void mountVolume() throws IOException {
        Files.move(directory.resolve("unmounted"), directory.resolve("space"));
    }

    private void assertCommitted() {
        outside = connect(url);
        assertThat(take("OUT").text()).isEqualTo("in doubt");
        assertThat(outside.depth("OUT")).isZero();
    }

    private static XAResource waitingResource(Adapter owner) {
        return new ContainerResource(new LinkSlot(owner, owner.settings().url(), null), WhenDown.WAIT);
    }

    private static <T> FutureTask<T> blocked(Callable<T> call) {
        FutureTask<T> task = new FutureTask<>(call);
        blockedThread(task);
        return task;
    }

    private static Thread blockedThread(Runnable task) {
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
        Server.await(() -> thread.getState() == Thread.State.TIMED_WAITING);
        return thread;
    }

    private static void assertCode(int code, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        XAException.class, e -> assertThat(e.errorCode).isEqualTo(code));
    }
}
