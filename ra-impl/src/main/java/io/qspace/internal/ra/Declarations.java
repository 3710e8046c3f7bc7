package io.qspace.internal.ra;

import static java.lang.System.Logger.Level.ERROR;
import static java.lang.System.Logger.Level.INFO;

import io.qspace.api.QSpaceException;
import io.qspace.internal.delivery.Backoff;
import io.qspace.internal.delivery.Faults;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import jakarta.resource.spi.work.WorkManager;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Opens an adapter's space, applies its script, creates the queues that deployments declare, and serves it over TCP if
 * that is asked for. Thread-safe.
 *
 * <p>A space that will not open does not fail the deployment, because the container could then recover nothing once it
 * does. The fault is logged, and the work is retried in the background.
 */
final class Declarations {
    private final Spaces spaces;
    private final Set<String> pending = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean retrying = new AtomicBoolean();
    private volatile boolean released;
    private @Nullable StartScript script;
    private volatile @Nullable Reception reception;

    Declarations(Spaces spaces) {
        this.spaces = spaces;
    }

    void add(String queue) {
        pending.add(queue);
    }

    synchronized void add(StartScript first) {
        script = first;
    }

    void add(Reception wanted) {
        reception = wanted;
    }

    void stopServing() {
        Optional.ofNullable(reception).ifPresent(Reception::stop);
    }

    /** Creates what is pending, now or else later. Throws only for a deployer's mistake. */
    void apply(SpaceUrl url, WorkManager workManager) {
        try {
            create(url);
        } catch (QSpaceException e) {
            if (Faults.isBadInput(e)) {
                throw e;
            }
            if (retrying.compareAndSet(false, true)) {
                Adapter.LOG.log(ERROR, () -> "Cannot open %s, and will keep trying: %s".formatted(url, e.getMessage()));
                LongWork.schedule(workManager, () -> retry(url), () -> released = true);
            }
        }
    }

    private void retry(SpaceUrl url) {
        for (long tries = 0; !released && spaces.pause(Backoff.RECONNECT.after(tries)); tries++) {
            try {
                create(url);
                retrying.set(false);
                // One declared meanwhile was left to this thread, unless another has taken over since.
                if (pending.isEmpty() || !retrying.compareAndSet(false, true)) {
                    Adapter.LOG.log(INFO, () -> url + " is open now");
                    return;
                }
            } catch (QSpaceException e) {
                if (Faults.isBadInput(e)) {
                    Adapter.LOG.log(ERROR, e.getMessage());
                }
            }
        }
    }

    private synchronized void applyScript(SpaceSession session) {
        if (script != null) {
            script.apply(session);
            script = null;
        }
    }

    private void create(SpaceUrl url) {
        try (SpaceSession session = spaces.openSession(url)) {
            applyScript(session);
            for (String queue : Set.copyOf(pending)) {
                try {
                    session.administer(new Command.DeclareQueue(queue));
                    pending.remove(queue);
                } catch (QSpaceException e) {
                    // A model, an alias of a topic or another space's queue is a good destination, and not ours to
                    // make.
                    boolean needless = Faults.namesSomethingElse(e);
                    if (needless || Faults.isBadInput(e)) {
                        pending.remove(queue);
                    }
                    if (!needless) {
                        throw e;
                    }
                }
            }
        }
        // Last, since the script may add the users that serving needs.
        Optional.ofNullable(reception).ifPresent(Reception::start);
    }
}
