package io.qspace.internal.client;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Queues;
import io.qspace.api.Reason;
import io.qspace.api.Receipt;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.QueueReader;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The native API over a link. */
public final class NativeQueues implements Queues {
    private final Supplier<Link> links;
    private final Runnable onClose;
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile @Nullable QueueReader waiting;

    /** The link whose local transaction this connection began. A container's own is not ours to end. */
    private volatile @Nullable Link begun;

    /**
     * Creates a connection.
     *
     * @param links asked at every call, since a container may move a handle to another link
     * @param onClose run once, to close the link or return it to its pool
     */
    public NativeQueues(Supplier<Link> links, Runnable onClose) {
        this.links = links;
        this.onClose = onClose;
    }

    @Override
    public Receipt enqueue(String queue, Envelope envelope) {
        return link().put(queue, given(envelope, "envelope"));
    }

    @Override
    public Optional<Delivery> dequeue(String queue, Match match, Duration wait) {
        if (given(wait, "wait").isNegative()) {
            throw new QSpaceException(Reason.INVALID_ARGUMENT, "The wait is " + wait + "; it cannot be negative");
        }
        Link link = link();
        try (QueueReader reader = link.session().openReader(queue, given(match, "match"))) {
            waiting = reader;
            requireOpen();
            Optional<Delivery> delivery = reader.get(link.scope(), wait);
            if (delivery.isEmpty()) {
                requireOpen();
            }
            return delivery;
        } finally {
            waiting = null;
        }
    }

    @Override
    public Optional<Delivery> peek(String queue, Match match) {
        try (QueueReader reader = link().session().openReader(queue, given(match, "match"))) {
            return reader.browse();
        }
    }

    @Override
    public long depth(String queue) {
        return link().session().administer(new Command.DescribeQueue(queue)).depth();
    }

    @Override
    public void define(QueueDefinition definition) {
        link().session().administer(new Command.DefineQueue(given(definition, "definition")));
    }

    @Override
    public void begin() {
        Link link = link();
        link.begin();
        begun = link;
    }

    @Override
    public void commit() {
        finishLocal("commit").commit();
    }

    @Override
    public void rollback() {
        finishLocal("roll back").rollback();
    }

    @Override
    public void close() {
        if (!closed.compareAndSet(false, true)) {
            return;
        }
        try {
            QueueReader reader = waiting;
            if (reader != null) {
                reader.close();
            }
            Link link = begun;
            if (link != null && link.inLocalTransaction() && link.session().isUsable()) {
                link.rollback();
            }
        } finally {
            onClose.run();
        }
    }

    private Link finishLocal(String verb) {
        Link link = link();
        if (begun == null) {
            throw new QSpaceException(
                    Reason.TRANSACTION_STATE,
                    "This connection has no local transaction to " + verb
                            + "; call begin() first, or leave a global transaction to its manager");
        }
        begun = null;
        return link;
    }

    private Link link() {
        requireOpen();
        return links.get();
    }

    private void requireOpen() {
        if (closed.get()) {
            throw new QSpaceException(Reason.CLOSED, "The connection is closed; open another with connect()");
        }
    }

    private static <T> T given(@Nullable T value, String what) {
        if (value == null) {
            throw new QSpaceException(Reason.INVALID_ARGUMENT, "The " + what + " is null; give a value");
        }
        return value;
    }
}
