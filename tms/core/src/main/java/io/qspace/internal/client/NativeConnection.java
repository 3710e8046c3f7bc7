package io.qspace.internal.client;

import io.qspace.api.Delivery;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.QueueReader;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The life of one native connection: its local transaction, its handles, and a close that any thread may make. */
final class NativeConnection {
    private final Supplier<Link> links;
    private final Runnable onClose;
    private final AtomicBoolean closed = new AtomicBoolean();
    private final Set<QueueHandle> handles = ConcurrentHashMap.newKeySet();
    private volatile @Nullable QueueReader waiting;

    /** The link whose local transaction this connection began. A container's own is not ours to end. */
    private volatile @Nullable Link begun;

    NativeConnection(Supplier<Link> links, Runnable onClose) {
        this.links = links;
        this.onClose = onClose;
    }

    Link link() {
        requireOpen();
        return links.get();
    }

    /** Makes a read that a close ends. */
    List<Delivery> untilClosed(QueueReader reader, Supplier<List<Delivery>> read) {
        waiting = reader;
        try {
            requireOpen();
            List<Delivery> found = read.get();
            if (found.isEmpty()) {
                requireOpen();
            }
            return found;
        } finally {
            waiting = null;
        }
    }

    QueueHandle keep(QueueHandle handle) {
        handles.add(handle);
        return handle;
    }

    void forget(QueueHandle handle) {
        handles.remove(handle);
    }

    void begin() {
        Link link = link();
        link.begin();
        begun = link;
    }

    Link finishLocal(String verb) {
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

    void close() {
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
            handles.forEach(QueueHandle::close);
        } finally {
            onClose.run();
        }
    }

    private void requireOpen() {
        if (closed.get()) {
            throw new QSpaceException(Reason.CLOSED, "The connection is closed; open another with connect()");
        }
    }
}
