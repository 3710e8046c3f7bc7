package io.qspace.internal.jms;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Receipt;
import io.qspace.internal.client.Link;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import jakarta.jms.Session;
import java.time.Duration;
import java.util.Optional;

/**
 * Decides which unit of work a session's sends and receives belong to.
 *
 * <pre>
 * mode                send          receive       listener
 * transacted          local         local         local
 * client acknowledge  link's scope  local         local
 * otherwise           link's scope  link's scope  the link's branch, else local until the listener returns
 * </pre>
 *
 * <p>The local transaction is begun on first need, and behind the link's back so that the link's scope stays
 * auto-commit. The monitor keeps a listener's thread and the application's from racing over it.
 */
final class SessionWork {
    private final Host.Lease lease;
    private final int mode;
    private boolean begun;
    private long rollbacks;

    SessionWork(Host.Lease lease, int mode) {
        this.lease = lease;
        this.mode = mode;
    }

    int mode() {
        return mode;
    }

    SpaceSession space() {
        return link().session();
    }

    Receipt put(String queue, Envelope envelope) {
        if (mode != Session.SESSION_TRANSACTED) {
            return link().put(queue, envelope);
        }
        synchronized (this) {
            return space().put(queue, envelope, local());
        }
    }

    Receipt publish(String topic, Envelope envelope, String origin) {
        if (mode != Session.SESSION_TRANSACTED) {
            return link().publish(topic, envelope, origin);
        }
        synchronized (this) {
            return space().publish(topic, envelope, origin, local());
        }
    }

    /** A local transaction takes the message only once it has come, so another thread may commit during the wait. */
    Optional<Delivery> receive(QueueReader reader, Duration wait) {
        if (!receivesLocally()) {
            return reader.receive(link().scope(), wait);
        }
        synchronized (this) {
            Optional<Delivery> ready = reader.receive(local(), Duration.ZERO);
            if (ready.isPresent() || wait.isZero()) {
                return ready;
            }
        }
        Optional<QueueReader.Claim> claim = reader.claim(wait);
        claim.ifPresent(found -> accept(reader));
        return claim.map(QueueReader.Claim::delivery);
    }

    /** Tells whether receiving a message now would also acknowledge it. */
    boolean acknowledgesAtOnce() {
        return !receivesLocally() && link().scope() == Scope.AUTO_COMMIT;
    }

    /** Receives the message that the reader has claimed. */
    void accept(QueueReader reader) {
        if (!receivesLocally()) {
            accept(reader, link().scope());
            return;
        }
        synchronized (this) {
            accept(reader, local());
        }
    }

    /** Accepts a claim for a listener. Returns true if the caller must commit or roll back when the listener returns. */
    synchronized boolean acceptForListener(QueueReader reader) {
        Scope scope = receivesLocally() ? local() : link().scope();
        boolean automatic = scope == Scope.AUTO_COMMIT;
        accept(reader, automatic ? local() : scope);
        return automatic;
    }

    /** Asks the space even with nothing to commit, or to repeat a commit that failed would look like success. */
    synchronized void commit() {
        local();
        begun = false;
        space().commit();
    }

    synchronized void rollback() {
        if (begun) {
            begun = false;
            rollbacks++;
            space().rollback();
        }
    }

    synchronized long rollbacks() {
        return rollbacks;
    }

    /** Gives up the link. Closing it rolls back the local transaction. */
    void close() {
        lease.release().run();
    }

    private boolean receivesLocally() {
        return mode == Session.SESSION_TRANSACTED || mode == Session.CLIENT_ACKNOWLEDGE;
    }

    private static void accept(QueueReader reader, Scope scope) {
        reader.accept(scope);
        reader.attemptQuietly(scope);
    }

    private synchronized Scope local() {
        if (!begun) {
            space().begin();
            begun = true;
        }
        return Scope.LOCAL;
    }

    private Link link() {
        return lease.link().get();
    }
}
