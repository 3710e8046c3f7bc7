package io.qspace.internal.jms;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.Command;
import jakarta.jms.IllegalStateException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.TemporaryQueue;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The temporary queues of one connection, which alone may read and delete them. Thread-safe. */
final class TemporaryQueues {
    private static final Logger LOG = System.getLogger(TemporaryQueues.class.getName());

    private final JmsConnection connection;
    private final Host host;
    private final Set<String> names = ConcurrentHashMap.newKeySet();

    TemporaryQueues(JmsConnection connection, Host host) {
        this.connection = connection;
        this.host = host;
    }

    static InvalidDestinationException notOwned(String name) {
        return new InvalidDestinationException("Temporary queue " + name
                + " was deleted or belongs to another connection; only the one that created it can read or delete it");
    }

    TemporaryQueue create() throws JMSException {
        String name = connection
                .call(() -> host.control().administer(new Command.CreateTemporaryQueue()))
                .definition()
                .name();
        names.add(name);
        return new JmsTemporaryQueue(name, this);
    }

    void requireReadable(String queue) throws InvalidDestinationException {
        if (Command.QueueStatus.isTemporary(queue) && !names.contains(queue)) {
            throw notOwned(queue);
        }
    }

    void delete(String name) throws JMSException {
        connection.requireOpen();
        requireReadable(name);
        if (connection.hasConsumerOn(name)) {
            throw new IllegalStateException(
                    "Temporary queue " + name + " has a consumer; close that first", Reason.QUEUE_IN_USE.name());
        }
        connection.run(() -> host.control().administer(new Command.DeleteTemporaryQueue(name)));
        names.remove(name);
    }

    /** A pooled link outlives its connection, so its queues cannot be left to end with it. */
    void deleteAll() {
        for (String name : names) {
            try {
                host.control().administer(new Command.DeleteTemporaryQueue(name));
            } catch (QSpaceException e) {
                LOG.log(Level.DEBUG, () -> "Temporary queue " + name + " is left to end with its session", e);
            }
        }
        names.clear();
    }
}
