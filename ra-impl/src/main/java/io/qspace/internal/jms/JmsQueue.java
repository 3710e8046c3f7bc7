package io.qspace.internal.jms;

import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.internal.port.Command;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.Topic;
import java.io.Serializable;
import javax.naming.Reference;
import javax.naming.Referenceable;
import org.jspecify.annotations.Nullable;

/** The name of a queue. Whether the queue exists is checked when it is used. */
public sealed class JmsQueue implements Queue, Serializable, Referenceable permits JmsTemporaryQueue {
    private static final long serialVersionUID = 1L;

    private final String name;

    public JmsQueue(String name) {
        this.name = name;
    }

    /** Returns the queue that a received message names. Only the connection that owns a temporary one can delete it. */
    static JmsQueue named(String name, @Nullable TemporaryQueues owner) {
        return Command.QueueStatus.isTemporary(name) ? new JmsTemporaryQueue(name, owner) : new JmsQueue(name);
    }

    /** Returns the well-formed name of a queue of any provider. */
    static String nameOf(@Nullable Destination destination) throws JMSException {
        if (destination instanceof Queue queue) {
            try {
                return QueueDefinition.named(queue.getQueueName()).name();
            } catch (QSpaceException e) {
                throw Errors.translate(e);
            }
        }
        if (destination instanceof Topic) {
            throw Errors.noTopics();
        }
        throw new InvalidDestinationException("The destination is " + destination + "; give a queue");
    }

    @Override
    public String getQueueName() {
        return name;
    }

    @Override
    public Reference getReference() {
        return References.to(Queue.class, References.QUEUE, name);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof JmsQueue that && name.equals(that.name);
    }

    @Override
    public final int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
