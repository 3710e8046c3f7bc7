package io.qspace.ra;

import io.qspace.internal.jms.Address;
import io.qspace.internal.ra.Adapter;
import io.qspace.internal.ra.AdministeredDestination;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.resource.ResourceException;

/**
 * A queue as an administered object, whose one property is {@code name}. Deploying one creates the queue in the
 * adapter's space if it is missing.
 */
public final class QSpaceQueue extends AdministeredDestination implements Queue {
    private static final long serialVersionUID = 1L;

    @Override
    public String getQueueName() throws JMSException {
        return requireName();
    }

    @Override
    protected void deploy(Adapter adapter) throws JMSException, ResourceException {
        adapter.declare(Address.ofQueue(requireName()));
    }
}
