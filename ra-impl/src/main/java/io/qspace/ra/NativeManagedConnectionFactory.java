package io.qspace.ra;

import io.qspace.internal.client.Link;
import io.qspace.internal.client.NativeQueues;
import io.qspace.internal.ra.BoundQueueSpace;
import io.qspace.internal.ra.PooledFactory;
import jakarta.resource.spi.ConnectionManager;
import java.util.function.Supplier;

/** Defines a pool behind a {@link io.qspace.api.QueueSpace}. Its {@code url} defaults to the adapter's. */
public final class NativeManagedConnectionFactory extends PooledFactory {
    private static final long serialVersionUID = 1L;

    @Override
    public Object createConnectionFactory(ConnectionManager pool) {
        return new BoundQueueSpace(this, pool);
    }

    @Override
    protected Object newHandle(Supplier<Link> link, Runnable onClose) {
        return new NativeQueues(link, onClose);
    }
}
