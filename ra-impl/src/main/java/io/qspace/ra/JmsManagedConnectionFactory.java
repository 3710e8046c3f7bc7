package io.qspace.ra;

import io.qspace.internal.client.Link;
import io.qspace.internal.jms.ContainerJms;
import io.qspace.internal.ra.BoundConnectionFactory;
import io.qspace.internal.ra.PooledFactory;
import jakarta.resource.spi.ConnectionManager;
import java.util.function.Supplier;

/** Defines a pool behind a {@link jakarta.jms.ConnectionFactory}. Its one property, {@code url}, defaults to the adapter's. */
public final class JmsManagedConnectionFactory extends PooledFactory {
    private static final long serialVersionUID = 1L;

    @Override
    public Object createConnectionFactory(ConnectionManager pool) {
        return new BoundConnectionFactory(this, pool);
    }

    @Override
    protected Object newHandle(Supplier<Link> link, Runnable onClose) {
        return ContainerJms.connection(link, onClose);
    }
}
