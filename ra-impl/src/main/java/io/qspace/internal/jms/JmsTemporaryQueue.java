package io.qspace.internal.jms;

import jakarta.jms.JMSException;
import jakarta.jms.TemporaryQueue;
import org.jspecify.annotations.Nullable;

/** The name of a temporary queue, and the connection through which it was obtained. */
final class JmsTemporaryQueue extends JmsQueue implements TemporaryQueue {
    private static final long serialVersionUID = 1L;

    private final transient @Nullable TemporaryQueues owner;

    JmsTemporaryQueue(String name, @Nullable TemporaryQueues owner) {
        super(name);
        this.owner = owner;
    }

    @Override
    public void delete() throws JMSException {
        if (owner == null) {
            throw TemporaryQueues.notOwned(getQueueName());
        }
        owner.delete(getQueueName());
    }
}
