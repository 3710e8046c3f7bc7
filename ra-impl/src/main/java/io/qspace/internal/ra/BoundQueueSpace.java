package io.qspace.internal.ra;

import io.qspace.api.QueueSpace;
import io.qspace.api.Queues;
import jakarta.resource.spi.ConnectionManager;

/** The native API's factory in a container. */
public final class BoundQueueSpace extends BoundFactory implements QueueSpace {
    private static final long serialVersionUID = 1L;

    public BoundQueueSpace(PooledFactory factory, ConnectionManager pool) {
        super(factory, pool);
    }

    @Override
    public Queues connect() {
        return (Queues) allocate(SignOn.NONE);
    }
}
