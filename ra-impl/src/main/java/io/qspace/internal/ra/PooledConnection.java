package io.qspace.internal.ra;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.client.Link;
import io.qspace.internal.port.SpaceUrl;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ConnectionEvent;
import jakarta.resource.spi.ConnectionEventListener;
import jakarta.resource.spi.ConnectionRequestInfo;
import jakarta.resource.spi.LocalTransaction;
import jakarta.resource.spi.LocalTransactionException;
import jakarta.resource.spi.ManagedConnection;
import jakarta.resource.spi.ManagedConnectionMetaData;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import javax.security.auth.Subject;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/** One session in a container's pool, behind any number of handles. Thread-safe. */
final class PooledConnection implements ManagedConnection {
    private final PooledFactory factory;
    private final LinkSlot slot;
    private final ContainerResource resource;
    private final List<ConnectionEventListener> listeners = new CopyOnWriteArrayList<>();
    private final AtomicBoolean errorReported = new AtomicBoolean();
    private volatile @Nullable PrintWriter logWriter;

    PooledConnection(PooledFactory factory, LinkSlot slot) {
        this.factory = factory;
        this.slot = slot;
        this.resource = ContainerResource.over(slot);
    }

    static ResourceException refusal(QSpaceException cause) {
        return cause.reason() == Reason.NOT_AUTHORIZED
                ? new jakarta.resource.spi.SecurityException(cause.getMessage(), cause)
                : new ResourceException(cause.getMessage(), cause);
    }

    @Override
    public Object getConnection(@Nullable Subject subject, @Nullable ConnectionRequestInfo info)
            throws ResourceException {
        try {
            if (!isFor(factory.urlFor(subject, info))) {
                throw new QSpaceException(
                        Reason.NOT_AUTHORIZED,
                        "The pool offers a connection that has other credentials; use a pool for each user,"
                                + " or in WildFly set its security-application to true");
            }
            slot.get();
            return factory.leases().grant(this, factory::newHandle);
        } catch (QSpaceException e) {
            throw refusal(e);
        }
    }

    @Override
    public void associateConnection(Object handle) throws ResourceException {
        if (!factory.leases().move(handle, this)) {
            throw new ResourceException(handle + " is not an open connection of this factory");
        }
    }

    @Override
    public void cleanup() throws ResourceException {
        factory.leases().revoke(this);
        resource.reset();
        try {
            slot.reset();
        } catch (QSpaceException e) {
            throw new ResourceException(e.getMessage(), e);
        }
    }

    @Override
    public void destroy() {
        factory.leases().revoke(this);
        slot.close();
    }

    @Override
    public XAResource getXAResource() {
        return resource;
    }

    @Override
    public LocalTransaction getLocalTransaction() {
        return new LocalTransaction() {
            @Override
            public void begin() throws ResourceException {
                locally(Link::begin);
            }

            @Override
            public void commit() throws ResourceException {
                locally(Link::commit);
            }

            @Override
            public void rollback() throws ResourceException {
                locally(Link::rollback);
            }
        };
    }

    @Override
    public void addConnectionEventListener(ConnectionEventListener listener) {
        listeners.add(listener);
    }

    @Override
    public void removeConnectionEventListener(ConnectionEventListener listener) {
        listeners.remove(listener);
    }

    @Override
    public ManagedConnectionMetaData getMetaData() {
        return new Product(slot.url().caller().user());
    }

    @Override
    public void setLogWriter(@Nullable PrintWriter logWriter) {
        this.logWriter = logWriter;
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return logWriter;
    }

    boolean belongsTo(PooledFactory other) {
        return factory.equals(other);
    }

    boolean isFor(SpaceUrl url) {
        return slot.url().user().equals(url.user()) && slot.url().password().equals(url.password());
    }

    boolean isBroken() {
        return slot.isBroken();
    }

    /** Returns the link for a handle's call. The first call to find it broken tells the container. */
    Link link() {
        Link link = slot.get();
        if (link.session().isUsable()) {
            return link;
        }
        QSpaceException broken = new QSpaceException(
                Reason.UNAVAILABLE, "This connection has lost " + slot.url() + "; close it and open another");
        if (errorReported.compareAndSet(false, true)) {
            ConnectionEvent event = new ConnectionEvent(this, ConnectionEvent.CONNECTION_ERROR_OCCURRED, broken);
            listeners.forEach(listener -> listener.connectionErrorOccurred(event));
        }
        throw broken;
    }

    void handleClosed(Object handle) {
        ConnectionEvent event = new ConnectionEvent(this, ConnectionEvent.CONNECTION_CLOSED);
        event.setConnectionHandle(handle);
        listeners.forEach(listener -> listener.connectionClosed(event));
    }

    private void locally(Consumer<Link> step) throws LocalTransactionException {
        try {
            step.accept(slot.get());
        } catch (QSpaceException e) {
            throw new LocalTransactionException(e.getMessage(), e);
        }
    }
}
