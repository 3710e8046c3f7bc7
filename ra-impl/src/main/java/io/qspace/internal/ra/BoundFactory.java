package io.qspace.internal.ra;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.delivery.Faults;
import io.qspace.internal.port.SpaceUrl;
import jakarta.resource.Referenceable;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ConnectionManager;
import java.io.Serializable;
import java.util.Optional;
import javax.naming.Reference;
import org.jspecify.annotations.Nullable;

/** What an application looks up: a way into one of the container's pools. */
abstract class BoundFactory implements Referenceable, Serializable {
    private static final long serialVersionUID = 1L;

    private final PooledFactory factory;
    private final ConnectionManager pool;
    private volatile @Nullable Reference reference;

    BoundFactory(PooledFactory factory, ConnectionManager pool) {
        this.factory = factory;
        this.pool = pool;
    }

    @Override
    public void setReference(Reference reference) {
        this.reference = reference;
    }

    @Override
    public @Nullable Reference getReference() {
        return reference;
    }

    final SpaceUrl spaceUrl() {
        return factory.spaceUrl();
    }

    final Optional<String> clientId() {
        return factory.clientId();
    }

    final Object allocate(SignOn signOn) {
        SpaceUrl url = spaceUrl();
        factory.adapter().spaces().requireOpen(url);
        try {
            return pool.allocateConnection(factory, signOn);
        } catch (ResourceException e) {
            throw explain(e, url);
        }
    }

    private QSpaceException explain(ResourceException refusal, SpaceUrl url) {
        for (Throwable cause : Faults.chain(refusal)) {
            if (cause instanceof QSpaceException ours) {
                return new QSpaceException(
                        ours.reason(), ours.reasonCode(), String.valueOf(ours.getMessage()), refusal);
            }
        }
        boolean doomed = factory.adapter().isTransactionDoomed();
        return new QSpaceException(
                doomed ? Reason.ROLLED_BACK : Reason.UNAVAILABLE,
                "The container gave no connection to %s (%s); %s"
                        .formatted(
                                url,
                                refusal.getMessage(),
                                doomed
                                        ? "the transaction can only roll back, so begin another"
                                        : "check that connections get closed and that the pool is large enough"),
                refusal);
    }
}
