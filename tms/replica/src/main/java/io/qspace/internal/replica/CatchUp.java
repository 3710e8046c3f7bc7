package io.qspace.internal.replica;

import static java.lang.System.Logger.Level.INFO;
import static java.lang.System.Logger.Level.WARNING;

import io.qspace.internal.replica.SnapshotTransfer.Fetched;
import io.qspace.internal.thread.Daemons;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.server.protocol.TermIndex;
import org.jspecify.annotations.Nullable;

/** Fetches the leader's snapshot in the background, for a follower that needs entries which the leader has dropped. */
final class CatchUp {
    private static final System.Logger LOG = System.getLogger(CatchUp.class.getName());

    /** The leader asks again as soon as it is answered. */
    private static final long PAUSE_MILLIS = 100;

    private final PeerNetwork network;
    private final String id;
    private final RaftGroupId group;
    private final SnapshotShelf shelf;
    private final Notices notices = new Notices(LOG);
    private @Nullable CompletableFuture<Optional<Fetched>> fetching;
    private volatile boolean stopped;

    CatchUp(PeerNetwork network, RaftGroupId group, SnapshotShelf shelf) {
        this.network = network;
        this.id = network.settings().id();
        this.group = group;
        this.shelf = shelf;
    }

    /** Starts a fetch or looks in on one. Returns the place of a snapshot after this index, once it is on the shelf. */
    synchronized Optional<TermIndex> poll(Peer leader, long afterIndex) {
        if (stopped) {
            return Optional.empty();
        }
        if (fetching == null) {
            notices.say(INFO, "Member %s is far behind, and fetches a snapshot from %s".formatted(id, leader.id()));
            fetching = CompletableFuture.supplyAsync(
                    () -> fetch(leader),
                    task -> Daemons.create("qspace-catch-up", task).start());
        }
        try {
            Optional<Fetched> fetched = fetching.get(PAUSE_MILLIS, TimeUnit.MILLISECONDS);
            fetching = null;
            if (fetched.isPresent() && fetched.get().place().getIndex() > afterIndex) {
                shelf.add(fetched.get().place(), fetched.get().directory());
                notices.say(
                        INFO,
                        "Member %s has fetched snapshot %s"
                                .formatted(id, fetched.get().place()));
                return Optional.of(fetched.get().place());
            }
        } catch (TimeoutException e) {
            return Optional.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | IOException e) {
            fetching = null;
            complain(e);
        }
        return Optional.empty();
    }

    synchronized void stop() {
        stopped = true;
        if (fetching != null) {
            fetching.join();
        }
    }

    private Optional<Fetched> fetch(Peer leader) {
        try (Colleague lender = new Colleague(network, group, leader)) {
            return Optional.of(SnapshotTransfer.fetch(lender, id, shelf, () -> !stopped));
        } catch (IOException | RuntimeException e) {
            complain(e);
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5 * PAUSE_MILLIS));
            return Optional.empty();
        }
    }

    private void complain(Exception e) {
        notices.say(WARNING, "Member %s cannot fetch a snapshot, and keeps trying: %s".formatted(id, Notices.cause(e)));
    }
}
