package io.qspace.internal.replica;

import static java.lang.System.Logger.Level.DEBUG;
import static java.lang.System.Logger.Level.ERROR;
import static java.lang.System.Logger.Level.WARNING;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.disk.DirectoryLock;
import io.qspace.internal.disk.LocalDisk;
import io.qspace.internal.model.Definition;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.net.LocalListener;
import io.qspace.internal.net.NotLeader;
import io.qspace.internal.net.TcpListener;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.ReplicaCommand;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.space.Engine;
import io.qspace.internal.store.Environment;
import io.qspace.internal.store.ReplicaFiles;
import io.qspace.internal.thread.Daemons;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One member of a replicated space. Thread-safe.
 *
 * <pre>
 *  leader    sessions ──► Engine ──► Shipper ──► Consensus (Ratis) ═══ majority
 *  follower                          Standby ◄── Follower ◄── Consensus ◄══╝
 * </pre>
 *
 * Its own thread takes it through {@link Admission}, and then keeps its {@link Roles} up to date. A failure of its disk,
 * or of an invariant, stops the member and leaves the space to the others.
 */
public final class Member implements Sessions, AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Member.class.getName());

    /** A follower folds what has been committed this often. No commit waits for it. */
    private static final long STEP_NANOS = TimeUnit.MILLISECONDS.toNanos(25);

    private final MemberSettings settings;
    private final Path directory;
    private final Notices notices = new Notices(LOG);
    private final Deque<AutoCloseable> held = new ArrayDeque<>();
    private final CompletableFuture<Optional<QSpaceException>> end = new CompletableFuture<>();
    private final SpaceView view = new SpaceView();
    private final Thread thread;
    private final SnapshotShelf shelf;
    private final Admission admission;
    private final Optional<MemberFile> known;
    private final Optional<TcpListener> clients;
    private volatile @Nullable Roles roles;
    private volatile boolean wanted = true;

    /** Takes the directory and the ports, and returns without waiting for the other members. */
    public Member(MemberSettings settings) {
        this.settings = settings;
        directory = settings.directory();
        thread = Daemons.create("qspace-member-" + settings.id(), this::run);
        try {
            LocalDisk.createDirectory(directory);
            held.push(DirectoryLock.acquire(directory.toRealPath()));
            RatisSettings.requireFree(settings.listening());
            Optional<MemberFile> found = Admission.find(settings);
            clients = settings.clients().map(this::listen);
            shelf = new SnapshotShelf(directory);
            admission = new Admission(settings, environmentOf(directory), shelf, notices);
            known = found.isPresent() ? found : admission.convert();
            held.push(new LocalListener().listen(directory.toRealPath(), this::openForTool));
        } catch (IOException | RuntimeException e) {
            release();
            throw e instanceof QSpaceException reported ? reported : failure(e);
        }
        thread.start();
    }

    /** Returns where it listens for applications, with the port that was chosen. */
    public Optional<Endpoint> clients() {
        return clients.map(TcpListener::endpoint);
    }

    /** Opens a session if this member is the leader. */
    @Override
    public SpaceSession open(Caller caller, boolean autoCreate) {
        return engine().orElseThrow(this::notLeader).openSession(caller, autoCreate, () -> {});
    }

    @Override
    public boolean isReplicated() {
        return true;
    }

    @Override
    public Sessions serving() {
        return engine().map(engine -> engine.attendants().sessions()).orElse(this);
    }

    /** A follower needs these too, to greet a client with TLS and name the leader. */
    @Override
    public Definition settings() {
        return view.settings().orElseThrow(this::notLeader);
    }

    /** Tells whether this member takes sessions. */
    public boolean isServing() {
        return engine().isPresent();
    }

    /** Returns the members as this one sees them, once it has the space. */
    public Optional<ReplicaCommand.Members> status() {
        return Optional.ofNullable(roles).map(current -> new Membership(settings, current.consensus()).status());
    }

    public boolean hasEnded() {
        return end.isDone();
    }

    /** Waits until the member has stopped, and throws why, unless it was closed. */
    public void awaitEnd() {
        Optional<QSpaceException> failure = end.join();
        if (failure.isPresent()) {
            throw failure.get();
        }
    }

    /** Hands over the lead if it has it, and stops. */
    @Override
    public void close() {
        wanted = false;
        wake();
        Daemons.join(thread);
    }

    private void run() {
        Optional<QSpaceException> failure = Optional.empty();
        try {
            Optional<MemberFile> file = known.isPresent()
                    ? known
                    : admission.await(new PeerNetwork(settings, PeerTls.of(settings, view)), () -> wanted);
            if (file.isPresent()) {
                serve(file.get());
            }
        } catch (IOException | RuntimeException | Error e) {
            LOG.log(e instanceof QSpaceException ? DEBUG : ERROR, "Member " + settings.id() + " stops", e);
            failure = Optional.of(e instanceof QSpaceException reported ? reported : failure(e));
        } finally {
            roles = null;
            release();
            end.complete(failure);
        }
    }

    private void serve(MemberFile file) throws IOException {
        Admission.dropSingleSpace(directory);
        String advertised =
                clients().map(settings::advertised).map(Endpoint::toString).orElse("");
        Environment copy = environmentOf(directory.resolve(ReplicaFiles.COPY));
        try (Roles current = new Roles(settings, file, copy, view, shelf, advertised, this::wake);
                Probation probation = new Probation(current.network(), file, current.consensus(), notices)) {
            roles = current;
            while (wanted) {
                if (current.stepDownIfDeposed()) {
                    // Their sessions have ended, which an idle one would never learn, and they hold the old engine.
                    clients.ifPresent(TcpListener::dismissClients);
                }
                current.step(probation.isOver());
                LockSupport.parkNanos(STEP_NANOS);
            }
            current.retire();
        }
    }

    private Optional<Engine> engine() {
        return Optional.ofNullable(roles).flatMap(Roles::engine);
    }

    private SpaceSession openForTool(Caller caller, boolean autoCreate) {
        Roles current = roles;
        if (current == null || current.engine().isPresent()) {
            return open(caller, autoCreate);
        }
        return new FollowerSession(current.identity(), new Membership(settings, current.consensus()), this::notLeader)
                .open();
    }

    private QSpaceException notLeader() {
        Roles current = roles;
        Optional<Endpoint> address = Optional.ofNullable(current).flatMap(Roles::leadersAddress);
        String message;
        if (current == null) {
            message = "Member %s is not ready; try again. %s".formatted(settings.id(), notices.last());
        } else {
            String next = current.consensus()
                    .leader()
                    .map(leader -> leader.equals(settings.id())
                            ? "it has been elected, and serves once it is ready; try again"
                            : "use the leader, member %s%s"
                                    .formatted(
                                            leader,
                                            address.map(at -> ", at qspace://" + at)
                                                    .orElse("")))
                    .orElse("it knows of no leader; try again when a majority of the members are running");
            message = "Member %s does not serve space %s: %s"
                    .formatted(settings.id(), current.identity().name(), next);
        }
        return new QSpaceException(
                Reason.UNAVAILABLE,
                message.strip(),
                NotLeader.refusal("", address).getCause());
    }

    private TcpListener listen(Endpoint address) {
        TcpListener listener = TcpListener.start(address, this);
        held.push(listener);
        return listener;
    }

    private Environment environmentOf(Path files) {
        Environment usual = Environment.on(new LocalDisk(files));
        return new Environment(
                usual.disk(), usual.clock(), usual.random(), settings.segmentBytes(), usual.cacheBytes());
    }

    private void wake() {
        LockSupport.unpark(thread);
    }

    private QSpaceException failure(Throwable cause) {
        return new QSpaceException(
                Reason.UNAVAILABLE,
                "Member %s has stopped: %s. Mend the cause and start it again, or empty %s to have it join afresh"
                        .formatted(settings.id(), Notices.cause(cause), directory),
                cause);
    }

    private void release() {
        while (!held.isEmpty()) {
            try {
                held.pop().close();
            } catch (Exception e) {
                LOG.log(WARNING, "Member " + settings.id() + " did not close cleanly", e);
            }
        }
    }
}
