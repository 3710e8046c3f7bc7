package io.qspace.internal.ra;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.client.Link;
import java.util.IdentityHashMap;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Which pooled connection each open handle of one factory stands for. Its monitor guards every change. */
final class Leases {
    private final IdentityHashMap<Object, Lease> open = new IdentityHashMap<>();

    /** Makes a handle from the source of its link and the action that closes it. */
    Object grant(PooledConnection connection, BiFunction<Supplier<Link>, Runnable, Object> facade) {
        Lease lease = new Lease(connection);
        Object handle = facade.apply(lease::link, () -> close(lease));
        synchronized (this) {
            lease.handle = handle;
            open.put(handle, lease);
        }
        return handle;
    }

    /** Points a handle at another connection; false if it is not an open handle of this factory. */
    synchronized boolean move(Object handle, PooledConnection connection) {
        Lease lease = open.get(handle);
        if (lease != null) {
            lease.connection = connection;
        }
        return lease != null;
    }

    /** Makes a connection's handles stale. Closing one then tells the container nothing. */
    synchronized void revoke(PooledConnection connection) {
        open.values().removeIf(lease -> {
            if (lease.connection == connection) {
                lease.connection = null;
            }
            return lease.connection == null;
        });
    }

    private void close(Lease lease) {
        PooledConnection connection;
        Object handle;
        synchronized (this) {
            connection = lease.connection;
            handle = lease.handle;
            lease.connection = null;
            open.remove(handle);
        }
        if (connection != null && handle != null) {
            connection.handleClosed(handle);
        }
    }

    private static final class Lease {
        volatile @Nullable PooledConnection connection;

        @Nullable
        Object handle;

        Lease(PooledConnection connection) {
            this.connection = connection;
        }

        Link link() {
            PooledConnection current = connection;
            if (current == null) {
                throw new QSpaceException(
                        Reason.CLOSED, "The connection is closed, or the container has taken it back; open another");
            }
            return current.link();
        }
    }
}
