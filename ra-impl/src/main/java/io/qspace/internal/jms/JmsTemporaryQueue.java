package io.qspace.internal.jms;

import jakarta.jms.JMSException;
import jakarta.jms.TemporaryQueue;
import org.jspecify.annotations.Nullable;

/** The name of a temporary queue, and the connection through which it was obtained. */
final class JmsTemporaryQueue extends JmsQueue implements TemporaryQueue {
    private static final long serialVersionUID = 1L;

    private final transient @Nullable Temporaries owner;

    JmsTemporaryQueue(String name, @Nullable Temporaries owner) {
        super(name);
        this.owner = owner;
    }

    @Override
    public void delete() throws JMSException {
        Temporaries.delete(owner, address());
    }
}
