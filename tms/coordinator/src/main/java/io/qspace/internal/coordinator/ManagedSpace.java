package io.qspace.internal.coordinator;

import io.qspace.api.QSpaceException;
import io.qspace.api.QueueSpace;
import io.qspace.api.Queues;
import io.qspace.api.Reason;
import io.qspace.internal.client.Link;
import io.qspace.internal.client.NativeQueues;
import io.qspace.internal.client.VisibilityHold;
import io.qspace.internal.delivery.Faults;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import jakarta.transaction.Status;
import org.jspecify.annotations.Nullable;

/**
 * A space whose connections work in the calling thread's transaction. All the connections in one transaction share one
 * link, and so one branch. Thread-safe; its monitor guards its hold on the space, which is taken when it first can be.
 */
final class ManagedSpace implements QueueSpace, Recoverable, AutoCloseable {
    private final String name;
    private final SpaceUrl url;
    private final Transactions transactions;
    private final VisibilityHold hold;
    private final SpareSessions spares = new SpareSessions();
    private @Nullable Space space;
    private boolean closed;

    ManagedSpace(String name, SpaceUrl url, Transactions transactions, VisibilityHold hold) {
        this.name = name;
        this.url = url;
        this.transactions = transactions;
        this.hold = hold;
    }

    /** Throws for a URL that no wait would mend. A space that is merely down is recovery's to report. */
    void refuseIfMistaken() {
        try {
            space();
        } catch (QSpaceException e) {
            if (Faults.isBadInput(e)) {
                throw e;
            }
        }
    }

    @Override
    public Queues connect() {
        Link own = openLink();
        return new NativeQueues(() -> transactions.isInOne() ? linkOfTransaction(own) : own, own::close);
    }

    Link openLink() {
        return linkOver(space().openSession());
    }

    /** Makes a link the one that the thread's transaction uses for this space. */
    void enlist(Link link) {
        transactions.enlist(new NamedResource(logName(link), link.xaResource()));
        transactions.registry().putResource(this, link);
    }

    @Override
    public Visit visit() {
        Link link = openLink();
        return new Visit(logName(link), link.xaResource(), link);
    }

    @Override
    public synchronized void close() {
        closed = true;
        spares.close();
        if (space != null) {
            space.close();
        }
    }

    @Override
    public String toString() {
        return "space " + name;
    }

    private Link linkOfTransaction(Link own) {
        if (own.inLocalTransaction()) {
            throw new QSpaceException(
                    Reason.TRANSACTION_STATE,
                    "This connection to %s has a local transaction; finish that before beginning a global one"
                            .formatted(this));
        }
        try {
            return transactions.registry().getResource(this) instanceof Link link ? link : join();
        } catch (IllegalStateException e) {
            // The transaction has timed out, and its work must not commit on its own.
            throw Transactions.rolledBack(e);
        }
    }

    private Link join() {
        Link link = spares.take().map(this::linkOver).orElseGet(this::openLink);
        try {
            // The visibility hold needs the link until it has been lifted.
            transactions.atTheVeryEnd(status -> leave(link, status));
            enlist(link);
            return link;
        } catch (RuntimeException e) {
            link.close();
            throw e;
        }
    }

    /** After a rollback, which a time-out makes from another thread, the application may still be using the link. */
    private void leave(Link link, int status) {
        if (status == Status.STATUS_COMMITTED) {
            spares.keep(link.session());
        } else {
            link.close();
        }
    }

    private Link linkOver(SpaceSession session) {
        return new Link(session, url.transactionTimeout(), hold);
    }

    private synchronized Space space() {
        if (closed) {
            throw Node.closedError();
        }
        if (space == null) {
            space = Space.open(url);
        }
        return space;
    }

    /** Not the user's name or URL: an empty space that stands in for an unmounted one must not answer for it. */
    private static String logName(Link link) {
        SpaceIdentity identity = link.session().identity();
        return "space %s (%s)".formatted(identity.name(), identity.incarnation());
    }
}
