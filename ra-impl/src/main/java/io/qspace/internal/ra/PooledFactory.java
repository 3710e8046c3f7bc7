package io.qspace.internal.ra;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.client.Link;
import io.qspace.internal.port.SpaceUrl;
import jakarta.resource.NotSupportedException;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ConnectionRequestInfo;
import jakarta.resource.spi.InvalidPropertyException;
import jakarta.resource.spi.ManagedConnection;
import jakarta.resource.spi.ManagedConnectionFactory;
import jakarta.resource.spi.ResourceAdapter;
import jakarta.resource.spi.ResourceAdapterAssociation;
import jakarta.resource.spi.ValidatingManagedConnectionFactory;
import java.io.PrintWriter;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javax.security.auth.Subject;
import org.jspecify.annotations.Nullable;

/** Makes and vets the connections of one pool. A subclass chooses the facade that applications see. */
@SuppressWarnings("rawtypes") // The Connectors API has raw sets.
public abstract class PooledFactory extends SignOnProperties
        implements ManagedConnectionFactory, ValidatingManagedConnectionFactory, ResourceAdapterAssociation {
    private static final long serialVersionUID = 1L;

    private @Nullable String url;
    private transient volatile @Nullable Adapter adapter;
    private transient volatile @Nullable PrintWriter logWriter;
    private transient @Nullable Leases leases;

    /** Makes an application's handle, which asks for its link at every call and runs {@code onClose} once. */
    protected abstract Object newHandle(Supplier<Link> link, Runnable onClose);

    /** Returns the client id of this factory's connections. */
    protected Optional<String> clientId() {
        return spaceUrl().clientId();
    }

    /** Sets the space of this factory, in place of the adapter's. */
    public void setUrl(@Nullable String url) {
        this.url = url;
    }

    public @Nullable String getUrl() {
        return url;
    }

    @Override
    public void setResourceAdapter(ResourceAdapter adapter) throws ResourceException {
        this.adapter = Adapter.of(adapter);
        // So that a bad URL fails the deployment and not the first connection.
        checkedUrl();
    }

    @Override
    public @Nullable ResourceAdapter getResourceAdapter() {
        return adapter;
    }

    @Override
    public Object createConnectionFactory() throws ResourceException {
        throw new NotSupportedException("Outside a container, use QSpaceConnectionFactory or QueueSpaceClient");
    }

    /** Connects at once for an application, which must hear of a refusal. Recovery gives no {@code info}, and waits. */
    @Override
    public ManagedConnection createManagedConnection(@Nullable Subject subject, @Nullable ConnectionRequestInfo info)
            throws ResourceException {
        SpaceUrl wanted = urlFor(subject, info);
        try {
            return new PooledConnection(
                    this,
                    new LinkSlot(
                            adapter(), wanted, info == null ? null : adapter().openLink(wanted)));
        } catch (QSpaceException e) {
            throw PooledConnection.refusal(e);
        }
    }

    @Override
    public @Nullable ManagedConnection matchManagedConnections(
            Set candidates, @Nullable Subject subject, @Nullable ConnectionRequestInfo info) throws ResourceException {
        SpaceUrl wanted = urlFor(subject, info);
        for (Object candidate : candidates) {
            if (candidate instanceof PooledConnection pooled
                    && pooled.belongsTo(this)
                    && pooled.isFor(wanted)
                    && !pooled.isBroken()) {
                return pooled;
            }
        }
        return null;
    }

    @Override
    public Set<ManagedConnection> getInvalidConnections(Set candidates) {
        Set<ManagedConnection> invalid = new HashSet<>();
        for (Object candidate : candidates) {
            if (candidate instanceof PooledConnection pooled && pooled.isBroken()) {
                invalid.add(pooled);
            }
        }
        return invalid;
    }

    @Override
    public void setLogWriter(@Nullable PrintWriter logWriter) {
        this.logWriter = logWriter;
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return logWriter;
    }

    @Override
    @SuppressWarnings("EqualsGetClass") // Factories of different facades must not share a pool.
    public boolean equals(@Nullable Object other) {
        return other != null
                && getClass() == other.getClass()
                && Objects.equals(url, ((PooledFactory) other).url)
                && signOn().equals(((PooledFactory) other).signOn())
                && Objects.equals(adapter, ((PooledFactory) other).adapter);
    }

    @Override
    public int hashCode() {
        return Objects.hash(getClass().getName(), url);
    }

    SpaceUrl spaceUrl() {
        return signOn().applyTo(Values.given(url)
                .map(SpaceUrl::parse)
                .orElseGet(() -> adapter().settings().url()));
    }

    SpaceUrl urlFor(@Nullable Subject subject, @Nullable ConnectionRequestInfo info) throws ResourceException {
        return SignOn.of(this, subject, info).applyTo(checkedUrl());
    }

    Adapter adapter() {
        Adapter current = adapter;
        if (current == null) {
            throw new QSpaceException(
                    Reason.UNAVAILABLE, "This factory is not tied to a resource adapter; look it up in its server");
        }
        return current;
    }

    synchronized Leases leases() {
        if (leases == null) {
            leases = new Leases();
        }
        return leases;
    }

    private SpaceUrl checkedUrl() throws InvalidPropertyException {
        try {
            return spaceUrl();
        } catch (QSpaceException e) {
            throw new InvalidPropertyException(e.getMessage(), e);
        }
    }
}
