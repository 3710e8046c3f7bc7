package io.qspace.ra;

import io.qspace.internal.client.Link;
import io.qspace.internal.jms.ContainerJms;
import io.qspace.internal.ra.BoundConnectionFactory;
import io.qspace.internal.ra.PooledFactory;
import jakarta.resource.spi.ConnectionManager;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Defines a pool behind a {@link jakarta.jms.ConnectionFactory}. Its {@code url} defaults to the adapter's. */
public final class JmsManagedConnectionFactory extends PooledFactory {
    private static final long serialVersionUID = 1L;

    private @Nullable String clientId;

    /** Sets the client id that all the pool's connections have, in place of the URL's. */
    public void setClientId(@Nullable String clientId) {
        this.clientId = clientId;
    }

    public @Nullable String getClientId() {
        return clientId;
    }

    @Override
    public Object createConnectionFactory(ConnectionManager pool) {
        return new BoundConnectionFactory(this, pool);
    }

    @Override
    protected Object newHandle(Supplier<Link> link, Runnable onClose) {
        return ContainerJms.connection(link, onClose, clientId().orElse(null));
    }

    @Override
    protected Optional<String> clientId() {
        return clientId == null || clientId.isBlank() ? super.clientId() : Optional.of(clientId.strip());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JmsManagedConnectionFactory that
                && super.equals(that)
                && Objects.equals(clientId, that.clientId);
    }

    @Override
    public int hashCode() {
        return Objects.hash(super.hashCode(), clientId);
    }
}
