package io.qspace.internal.jms;

import jakarta.jms.Queue;
import javax.naming.Reference;

/** A queue, by its plain name or its URI. */
public sealed class JmsQueue extends JmsDestination implements Queue permits JmsTemporaryQueue {
    private static final long serialVersionUID = 1L;

    public JmsQueue(String name) {
        super(name);
    }

    @Override
    public String getQueueName() {
        return toString();
    }

    @Override
    public Reference getReference() {
        return References.to(Queue.class, References.QUEUE, toString());
    }
}
