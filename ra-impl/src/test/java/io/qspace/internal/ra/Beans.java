package io.qspace.internal.ra;

import io.qspace.api.Delivery;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.endpoint.MessageEndpoint;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import java.lang.reflect.Method;
import java.util.concurrent.atomic.AtomicInteger;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.jboss.as.ejb3.component.EJBComponentUnavailableException;

/** A deployed message-driven bean. As on Payara, an exception from it is wrapped and does not mark the transaction. */
final class Beans implements MessageEndpointFactory {
    final AtomicInteger unreleased = new AtomicInteger();
    final AtomicInteger enlistmentsToFail = new AtomicInteger();
    final AtomicInteger callsToTurnAway = new AtomicInteger();
    boolean transacted = true;

    private final Coordinator coordinator;
    private final Object bean;

    Beans(Coordinator coordinator, Object bean) {
        this.coordinator = coordinator;
        this.bean = bean;
    }

    @Override
    public MessageEndpoint createEndpoint(XAResource resource) {
        unreleased.incrementAndGet();
        return new BeanProxy(resource);
    }

    @Override
    public MessageEndpoint createEndpoint(XAResource resource, long timeout) {
        return createEndpoint(resource);
    }

    @Override
    public boolean isDeliveryTransacted(Method method) {
        return transacted;
    }

    @Override
    public String getActivationName() {
        return "not unique";
    }

    @Override
    public Class<?> getEndpointClass() {
        return bean.getClass();
    }

    private final class BeanProxy implements MessageEndpoint, Service, MessageListener {
        private final XAResource resource;

        BeanProxy(XAResource resource) {
            this.resource = resource;
        }

        @Override
        public void beforeDelivery(Method method) throws ResourceException {
            if (!transacted) {
                return;
            }
            if (coordinator.getTransactionKey() != null) {
                throw new ResourceException("The thread has a transaction already");
            }
            coordinator.begin();
            if (enlistmentsToFail.getAndDecrement() > 0) {
                throw new ResourceException("Could not enlist");
            }
            try {
                coordinator.enlist(resource);
            } catch (XAException e) {
                throw new ResourceException(e);
            }
        }

        @Override
        public Reply call(Delivery request) {
            if (callsToTurnAway.getAndDecrement() > 0) {
                throw new EJBComponentUnavailableException();
            }
            try {
                return ((Service) bean).call(request);
            } catch (RuntimeException e) {
                throw new RuntimeException("EJBException", e);
            }
        }

        @Override
        public void onMessage(Message message) {
            ((MessageListener) bean).onMessage(message);
        }

        @Override
        public void afterDelivery() throws ResourceException {
            try {
                if (transacted) {
                    coordinator.complete();
                }
            } catch (XAException e) {
                throw new ResourceException(e);
            }
        }

        @Override
        public void release() {
            unreleased.decrementAndGet();
        }
    }
}
