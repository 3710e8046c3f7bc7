package io.qspace.internal.replica;

import static io.qspace.internal.model.TlsAttributes.CERTLABL;
import static io.qspace.internal.model.TlsAttributes.KEYRPWD;
import static io.qspace.internal.model.TlsAttributes.SSLKEYR;
import static java.lang.System.Logger.Level.INFO;

import io.qspace.internal.model.Definition;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.replica.MemberFile.Stage;
import io.qspace.internal.space.Engine;
import io.qspace.internal.store.Environment;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a member's copy of the space in step with what Ratis says. The member's thread changes it; any may ask.
 *
 * <pre>
 *  snapshot ──► FOLLOWER ── elected, and has folded all before its term ──► LEADER
 *      ▲            │ a later snapshot was fetched                            │ deposed
 *      └────────────┴─────────────────────────────────────────────────────────┘
 * </pre>
 *
 * A leader's state has more than was committed: open units, non-persistent messages, temporary objects. So a deposed one
 * drops it, and folds the log again from its last snapshot.
 */
final class Roles implements Closeable {
    private static final System.Logger LOG = System.getLogger(Roles.class.getName());
    private static final long TIDY_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** Bounds a step, so that a member that is far behind can still be stopped. */
    private static final int FOLD_ENTRIES = 10_000;

    private final MemberSettings settings;
    private final Environment copy;
    private final SpaceView view;
    private final SnapshotShelf shelf;
    private final PeerNetwork network;
    private final Consensus consensus;
    private final String clientAddress;
    private final Runnable wake;
    private volatile Follower follower;
    private volatile @Nullable Leadership leadership;
    private List<Object> securitySnapshotted;
    private long tidiedNanos = System.nanoTime();

    Roles(
            MemberSettings settings,
            MemberFile file,
            Environment copy,
            SpaceView view,
            SnapshotShelf shelf,
            String clientAddress,
            Runnable wake)
            throws IOException {
        this.settings = settings;
        this.copy = copy;
        this.view = view;
        this.shelf = shelf;
        this.clientAddress = clientAddress;
        this.wake = wake;
        // Before Ratis starts, since the copy says which keys to use.
        follower = new Follower(shelf, copy, view);
        securitySnapshotted = security();
        try {
            network = PeerNetwork.of(settings, file, view);
            List<Peer> first = file.stage() == Stage.FOUNDING ? List.of(settings.self()) : List.of();
            consensus = new Consensus(network, file.group(), first, shelf, wake);
        } catch (IOException | RuntimeException e) {
            follower.close();
            throw e;
        }
    }

    SpaceIdentity identity() {
        return follower.identity();
    }

    PeerNetwork network() {
        return network;
    }

    Consensus consensus() {
        return consensus;
    }

    Optional<Engine> engine() {
        return Optional.ofNullable(leadership).flatMap(Leadership::engine);
    }

    /** A client that was sent to a frozen leader would wait for it while another is elected. */
    Optional<Endpoint> leadersAddress() {
        Optional<Duration> silence = consensus.leader().map(consensus.silenceByMember()::get);
        return silence.filter(since -> since.compareTo(RatisSettings.ELECTION_TIMEOUT) < 0)
                .flatMap(recent -> follower.clientAddressIn(consensus.term()));
    }

    /** Ends this member's engine if it no longer leads, and tells whether it did so. */
    boolean stepDownIfDeposed() throws IOException {
        consensus.requireRunning();
        Leadership leading = leadership;
        if (leading == null || leading.lasts()) {
            return false;
        }
        LOG.log(
                INFO,
                "Member %s no longer leads space %s"
                        .formatted(settings.id(), identity().name()));
        leading.resign();
        leading.close();
        leadership = null;
        follower = new Follower(shelf, copy, view);
        return true;
    }

    /** Does what is due. A member that may not serve only follows, even if it has been elected. */
    void step(boolean mayServe) throws IOException {
        if (leadership == null) {
            follow(mayServe);
        }
        snapshotChangedSecurity();
        if (System.nanoTime() - tidiedNanos > TIDY_NANOS) {
            consensus.purge(shelf.tidy(consensus.committedByMember()));
            tidiedNanos = System.nanoTime();
        }
    }

    /** Gives up the lead if another can take it, and leaves a snapshot, from which the next start is quick. */
    void retire() throws IOException {
        if (leadership != null && new Membership(settings, consensus).tryHandOver()) {
            stepDownIfDeposed();
        }
        Leadership leading = leadership;
        if (leading == null) {
            follow(false);
            follower.takeSnapshot();
        } else {
            leading.close();
        }
    }

    @Override
    public void close() throws IOException {
        Leadership leading = leadership;
        try (consensus) {
            if (leading == null) {
                follower.close();
            } else {
                leading.resign();
                leading.close();
            }
        }
    }

    /** A member starts from a snapshot, and learns of nothing later until it has let the leader in. */
    private void snapshotChangedSecurity() throws IOException {
        List<Object> present = security();
        if (present.equals(securitySnapshotted)) {
            return;
        }
        securitySnapshotted = present;
        Leadership leading = leadership;
        if (leading == null) {
            follower.takeSnapshot();
        } else {
            leading.takeSnapshot();
        }
    }

    private List<Object> security() {
        Definition space = view.settings().orElseThrow();
        return List.of(space.get(SSLKEYR), space.get(KEYRPWD), space.get(CERTLABL), view.membersChannel());
    }

    private void follow(boolean mayServe) throws IOException {
        // In this order: Ratis skips to a snapshot only once that is on the shelf.
        long committed = consensus.committed();
        if (isBehindSnapshot()) {
            follower.close();
            follower = new Follower(shelf, copy, view);
        }
        long from = follower.folded().getIndex();
        for (long index = from + 1; index <= Math.min(committed, from + FOLD_ENTRIES); index++) {
            Optional<LogEntryProto> entry = entry(index);
            if (entry.isEmpty()) {
                return;
            }
            follower.fold(entry.get());
        }
        if (follower.folded().getIndex() < committed) {
            wake.run();
        } else if (mayServe && consensus.leads(follower.folded().getTerm())) {
            Shipper shipper = new Shipper(consensus, follower.folded(), clientAddress, shelf);
            leadership = new Leadership(network, consensus, follower, shipper, wake);
            LOG.log(
                    INFO,
                    "Member %s leads space %s in term %d"
                            .formatted(
                                    settings.id(),
                                    identity().name(),
                                    follower.folded().getTerm()));
        }
    }

    /** Empty if a snapshot has just taken the entry's place. */
    private Optional<LogEntryProto> entry(long index) throws IOException {
        try {
            return Optional.of(consensus
                    .entry(index)
                    .orElseThrow(() -> new IOException("Entry " + index + " is missing from the shared log")));
        } catch (IOException e) {
            if (isBehindSnapshot()) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private boolean isBehindSnapshot() {
        return shelf.latest().orElseThrow().getIndex() > follower.folded().getIndex();
    }
}
