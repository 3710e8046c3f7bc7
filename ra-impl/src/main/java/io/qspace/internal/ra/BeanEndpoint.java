package io.qspace.internal.ra;

import io.qspace.api.Delivery;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.internal.delivery.DeliveryPlan.Role;
import io.qspace.internal.delivery.Endpoint;
import io.qspace.internal.jms.ContainerJms;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.endpoint.MessageEndpoint;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** A message-driven bean behind the container's proxy, which begins and ends its transactions. */
final class BeanEndpoint implements Endpoint {
    private final Adapter adapter;
    private final MessageEndpoint proxy;
    private final Method method;
    private final @Nullable ContainerResource resource;

    /** The resource is the one that the container enlists, or null if delivery is not transacted. */
    BeanEndpoint(Adapter adapter, MessageEndpoint proxy, Method method, @Nullable ContainerResource resource) {
        this.adapter = adapter;
        this.proxy = proxy;
        this.method = method;
        this.resource = resource;
    }

    static Method method(Role role) throws NoSuchMethodException {
        return switch (role) {
            case LISTENER -> MessageListener.class.getMethod("onMessage", Message.class);
            case SERVICE -> Service.class.getMethod("call", Delivery.class);
        };
    }

    @Override
    public boolean isTransacted() {
        return resource != null;
    }

    @Override
    public void begin() throws NoSuchMethodException, ResourceException {
        try {
            proxy.beforeDelivery(method);
        } catch (ResourceException | RuntimeException e) {
            // When enlisting fails, WildFly leaves the transaction that it began on the thread.
            try {
                proxy.afterDelivery();
            } catch (ResourceException | RuntimeException also) {
                e.addSuppressed(also);
            }
            throw e;
        }
    }

    @Override
    public @Nullable Reply call(Delivery request) {
        if (method.getDeclaringClass() == Service.class) {
            return ((Service) proxy).call(request);
        }
        ((MessageListener) proxy).onMessage(ContainerJms.message(request));
        return null;
    }

    /** WildFly closes a bean to calls before it deactivates the bean's endpoint. */
    @Override
    public boolean wasTurnedAway(Throwable thrown) {
        return thrown.getClass().getName().equals("org.jboss.as.ejb3.component.EJBComponentUnavailableException");
    }

    @Override
    public void setRollbackOnly() {
        adapter.registry()
                .orElseThrow(() -> new IllegalStateException("The container has no synchronization registry"))
                .setRollbackOnly();
    }

    /** Only the resource knows the outcome: {@code afterDelivery} returns normally after a rollback too. */
    @Override
    public boolean complete() throws ResourceException {
        proxy.afterDelivery();
        return resource != null && resource.hasCommitted();
    }

    @Override
    public void close() {
        proxy.release();
    }
}
